import type { Facing } from "../core/base/geometry.ts";
import { nearestName } from "../core/base/names.ts";
import { quote } from "../core/base/text.ts";
import {
  isMapValue,
  isNamedFact,
  isTypeFact,
  MAP_PREFIX,
  namedFactsOf,
  nameInFact,
  SKIPPABLE,
} from "../core/facts/facts.ts";
import { junctionsOfExits } from "../core/facts/skippable.ts";
import { factsBehind, type Goal } from "../core/preset/goals.ts";
import { InputError } from "../core/runtime.ts";
import type { Survey } from "../core/survey/survey.ts";
import { sum } from "../stats/averages.ts";
import { factsNeeded, type TableSpec } from "./table-spec.ts";

/** What reading some of a source's maps showed of them, whatever was picked. */
export interface ReadingNotes {
  maps: number;
  unusable: number;
  /** Why the first few unusable maps are so, each with its place. */
  problems: string[];
  /** The rooms' types and values and the maps' values, as facts. Once all that are in use have been seen, no more are looked for. */
  values: string[];
  /** Where asked for: how often each thing was ignored. */
  ignored: Counts;
  /** How many maps have each symbol taken for floor. */
  floor: Counts;
  /** The sides on which the first map of a batch seemed to have walls inside its rooms' rectangles. */
  walls: Facing[];
  /** Whether some map has exits. They are looked for only where a goal is about them. */
  hasExits: boolean;
}

type Counts = ReadonlyMap<string, number>;
const KINDS_COUNTED = 200;

export function addTo(counts: Map<string, number>, name: string, more: number): void {
  if (counts.has(name) || counts.size < KINDS_COUNTED) counts.set(name, (counts.get(name) ?? 0) + more);
}

function joinCounts(all: Counts[]): Counts {
  const joined = new Map<string, number>();
  for (const counts of all) for (const [name, count] of counts) addTo(joined, name, count);
  return joined;
}

const PROBLEMS_NAMED = 5;
const VALUES_NAMED = 100;

export const NOTHING_READ: ReadingNotes = {
  maps: 0,
  unusable: 0,
  problems: [],
  values: [],
  ignored: new Map(),
  floor: new Map(),
  walls: [],
  hasExits: false,
};

export function joinReadings(...readings: ReadingNotes[]): ReadingNotes {
  return {
    maps: sum(readings.map(({ maps }) => maps)),
    unusable: sum(readings.map(({ unusable }) => unusable)),
    problems: readings.flatMap(({ problems }) => problems).slice(0, PROBLEMS_NAMED),
    values: [...new Set(readings.flatMap(({ values }) => values))],
    ignored: joinCounts(readings.map(({ ignored }) => ignored)),
    floor: joinCounts(readings.map(({ floor }) => floor)),
    walls: readings.find(({ walls }) => walls.length > 0)?.walls ?? [],
    hasExits: readings.some(({ hasExits }) => hasExits),
  };
}

/** Whether some goal is about exits that these maps lack, and so means nothing. */
export const missesExits = ({ maps, hasExits }: ReadingNotes, goals: Goal[]): boolean =>
  maps > 0 && !hasExits && goals.flatMap(factsBehind).includes(SKIPPABLE);

/** The rooms' types and values, and the maps' values, that a table needs. */
export const valuesUsed = (spec: TableSpec): string[] => factsNeeded(spec).filter(isNamedFact);

/** Notes what a batch of maps shows, one by one. */
export class Reader {
  readonly reading: ReadingNotes = { ...NOTHING_READ, problems: [], values: [] };
  readonly #unseen: Set<string>;
  readonly #wantsExits: boolean;

  constructor(spec: TableSpec) {
    this.#unseen = new Set(valuesUsed(spec));
    this.#wantsExits = factsNeeded(spec).includes(SKIPPABLE);
  }

  /** `problem` is why the map is unusable, if it is. */
  see(map: Survey | undefined, problem: string | undefined): void {
    const { reading } = this;
    reading.maps++;
    if (problem && ++reading.unusable <= PROBLEMS_NAMED) reading.problems.push(problem);
    reading.hasExits ||= this.#wantsExits && map !== undefined && junctionsOfExits(map.layout).length > 0;
    const dungeon = map?.dungeon;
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
export function requireUsable(sources: { place?: string }[], readings: ReadingNotes[], spec: TableSpec): void {
  for (const { maps, unusable, problems } of readings) {
    if (maps > 0 && unusable === maps)
      throw new InputError(problems[0] + (maps > 1 ? "\nNo map of this source is usable." : ""));
  }
  const { values, maps } = joinReadings(...readings);
  for (const fact of valuesUsed(spec).filter((used) => !values.includes(used))) {
    const name = nearestName(nameInFact(fact), values.map(nameInFact));
    const meant = values.find((value) => nameInFact(value) === name) ?? "";
    // One map may well be without a value that is rare.
    if (maps === 1 && meant === "") continue;
    const wayOut = meant === "" ? "" : ` Did you mean ${quote(meant)}?`;
    const message = `${isMapValue(fact) ? "none of" : "no room in"} these maps has the ${isTypeFact(fact) ? "type" : "value"} that ${quote(fact)} names.${wayOut}`;
    throw new InputError([sources[0].place, message].filter(Boolean).join(": "));
  }
}
