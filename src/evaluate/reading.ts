import type { Dungeon, Facing } from "../core/base/dungeon.ts";
import { nearestName } from "../core/base/names.ts";
import { quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";
import { isMapValue, isNamedFact, isTypeFact, MAP_PREFIX, namedFactsOf, nameInFact } from "../core/survey/facts.ts";
import { sum } from "./statistics.ts";
import { factsNeeded, type TableSpec } from "./table-spec.ts";

/** What reading some of a source's maps showed of them, whatever was picked. */
export interface Reading {
  maps: number;
  unusable: number;
  /** The first few only, each with its place. */
  problems: string[];
  /** The rooms' types and values and the maps' values, as facts. Once all that are in use have been seen, no more are looked for. */
  values: string[];
  /** Where asked for: how often each thing was ignored. */
  ignored: Counts;
  /** How many maps have each symbol taken for floor. */
  floor: Counts;
  /** The sides on which the first map of a batch seemed to have walls inside its rooms' rectangles. */
  walls: Facing[];
}

type Counts = ReadonlyMap<string, number>;
const KINDS_COUNTED = 200;

export function addTo(counts: Map<string, number>, name: string, more: number): void {
  if (counts.has(name) || counts.size < KINDS_COUNTED) counts.set(name, (counts.get(name) ?? 0) + more);
}

function joinCounts(all: Counts[]): Counts {
  const joined = new Map<string, number>();
  for (const counts of all) for (const [name, own] of counts) addTo(joined, name, own);
  return joined;
}

const PROBLEMS_NAMED = 5;
const VALUES_NAMED = 100;

export const NOTHING_READ: Reading = {
  maps: 0,
  unusable: 0,
  problems: [],
  values: [],
  ignored: new Map(),
  floor: new Map(),
  walls: [],
};

export function joinReadings(...readings: Reading[]): Reading {
  return {
    maps: sum(readings.map(({ maps }) => maps)),
    unusable: sum(readings.map(({ unusable }) => unusable)),
    problems: readings.flatMap(({ problems }) => problems).slice(0, PROBLEMS_NAMED),
    values: [...new Set(readings.flatMap(({ values }) => values))],
    ignored: joinCounts(readings.map(({ ignored }) => ignored)),
    floor: joinCounts(readings.map(({ floor }) => floor)),
    walls: readings.find(({ walls }) => walls.length > 0)?.walls ?? [],
  };
}

/** The values that a table is made of. */
export const valuesUsed = (spec: TableSpec): string[] => factsNeeded(spec).filter(isNamedFact);

/** Notes what a batch of maps shows, one by one. */
export class Reader {
  readonly reading: Reading = { ...NOTHING_READ, problems: [], values: [] };
  readonly #unseen: Set<string>;

  constructor(spec: TableSpec) {
    this.#unseen = new Set(valuesUsed(spec));
  }

  /** `problem` is why the map is unusable, if it is. */
  see(dungeon: Dungeon | undefined, problem: string | undefined): void {
    const { reading } = this;
    reading.maps++;
    if (problem && ++reading.unusable <= PROBLEMS_NAMED) reading.problems.push(problem);
    if (!dungeon || this.#unseen.size === 0) return;
    const note = (fact: string) => {
      if (this.#unseen.delete(fact) || (reading.values.length < VALUES_NAMED && !reading.values.includes(fact)))
        reading.values.push(fact);
    };
    for (const name of dungeon.values.keys()) note(MAP_PREFIX + name);
    namedFactsOf(dungeon).forEach(note);
  }
}

/**
 * Refuses maps that cannot answer what is asked of them: a source with no usable map, or a value or type that no room has,
 * which would otherwise read as 0 everywhere. `readings` are by source.
 */
export function requireUsable(sources: { place?: string }[], readings: Reading[], spec: TableSpec): void {
  for (const { maps, unusable, problems } of readings) {
    if (maps > 0 && unusable === maps)
      throw new InputError(problems[0] + (maps > 1 ? "\nNo map of this source is usable." : ""));
  }
  const { values, maps } = joinReadings(...readings);
  for (const fact of valuesUsed(spec).filter((own) => !values.includes(own))) {
    const name = nearestName(nameInFact(fact), values.map(nameInFact));
    const meant = values.find((own) => nameInFact(own) === name) ?? "";
    // One map may well be without a value that is rare.
    if (maps === 1 && meant === "") continue;
    const wayOut = meant === "" ? "" : ` Did you mean ${quote(meant)}?`;
    const message = `${isMapValue(fact) ? "none of" : "no room in"} these maps has the ${isTypeFact(fact) ? "type" : "value"} that ${quote(fact)} names.${wayOut}`;
    throw new InputError([sources[0].place, message].filter(Boolean).join(": "));
  }
}
