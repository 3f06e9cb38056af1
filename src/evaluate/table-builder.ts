import { passes, type Test, testOf } from "../level/condition.ts";
import { factNamed } from "../level/facts.ts";
import type { Goal } from "../level/goals.ts";
import { missedCosts } from "../level/goals.ts";
import { factsWithin, isRolesFact } from "../level/roles.ts";
import { neededByTerms, type Term, termColumn } from "../level/score.ts";
import { Survey } from "../level/survey.ts";
import { SHAPE_FACTS } from "./drift.ts";
import { lossOf } from "./loss.ts";
import type { GoalsStep } from "./picker.ts";
import type { Table } from "./table.ts";
import type { Target } from "./targets.ts";
import { measureOf } from "./targets.ts";

/** What to keep of each candidate. */
export interface TableSpec {
  special: string[];
  terms: Term[];
  /** The facts that a rule may test or a report may chart. */
  facts: string[];
  /** The sets of goals that a rule may enforce. */
  enforced: GoalsStep[];
  /** The goals that the pick is judged by. */
  goals: Goal[];
  /** The special room types by which the goals judge, where a preset picks by others. */
  goalsSpecial?: string[];
  /** For a search: the targets to measure each candidate for, and the goals that it must meet to count. */
  aims?: { targets: Target[]; kept: Goal[] };
  shapes?: boolean;
  /** Whether some rule lets a room that guards others be final. */
  guarding?: boolean;
}

/** The facts that a map must have for a table to be made of it. */
export const factsNeeded = ({ facts, goals, enforced, terms, aims }: TableSpec): string[] => [
  ...new Set(
    [
      ...facts,
      ...[...goals, ...(aims?.targets ?? []), ...enforced.flatMap((step) => step.goals)].map(({ fact }) => fact),
      ...neededByTerms(terms),
    ].flatMap((fact) => (isRolesFact(fact) ? [fact, ...factsWithin(fact)] : fact)),
  ),
];

/** A term that is its fact unchanged also serves conditions on that fact; a penalty or a scaled value does not. */
const columnName = ({ fact, sign }: Term) => (sign > 0 && factNamed(fact).bounded ? fact : `term:${fact}`);

export class TableBuilder {
  readonly #spec: TableSpec;
  /** By column. */
  readonly #measures: ((map: Survey, rooms: number[]) => Float64Array)[];
  readonly #signs: number[];
  readonly #columns: string[];
  readonly #tests: Test[];
  readonly #ids: number[] = [];
  readonly #rooms: number[] = [];
  readonly #keys: number[] = [];
  readonly #first = [0];
  readonly #misses: number[] = [];
  readonly #measured: number[] = [];
  readonly #shapes: number[] = [];
  #values = new Float64Array(4096);
  #unusable = 0;

  constructor(spec: TableSpec) {
    const measures = new Map<string, (map: Survey, rooms: number[]) => Float64Array>();
    for (const term of spec.terms) measures.set(columnName(term), (map) => termColumn(map, term));
    for (const fact of spec.guarding ? [...spec.facts, "guards"] : spec.facts)
      measures.set(fact, (map, rooms) => map.fact(fact, rooms));
    for (const { fact, goals } of spec.enforced) measures.set(fact, (map, rooms) => missedCosts(map, goals, rooms));
    this.#spec = spec;
    this.#tests = spec.goals.map(testOf);
    this.#columns = [...measures.keys()];
    this.#measures = [...measures.values()];
    this.#signs = this.#columns.map((_, column) => spec.terms[column]?.sign ?? 1);
  }

  /** Adds a map; an undefined one is unusable. So is one that has `strayed` from its bucket, but its shape counts. */
  add(id: number, rooms: number, key: number | undefined, map: Survey | undefined, strayed = false): void {
    if (map && !strayed) this.#addRows(map);
    else this.#unusable++;
    if (this.#spec.shapes) for (const fact of SHAPE_FACTS) this.#shapes.push(map ? map.fact(fact)[0] : Number.NaN);
    this.#ids.push(id);
    this.#rooms.push(rooms);
    if (key !== undefined) this.#keys.push(key);
    this.#first.push(this.#misses.length);
  }

  #addRows(map: Survey): void {
    const { goals, goalsSpecial } = this.#spec;
    const judged = goalsSpecial ? new Survey(map.dungeon, goalsSpecial, map.workspace) : map;
    const candidates = map.candidates(this.#spec.guarding);
    const misses = this.#misses;
    const width = this.#columns.length;
    const top = misses.length;
    const needed = (top + candidates.length) * width;
    if (needed > this.#values.length) {
      const larger = new Float64Array(needed * 2);
      larger.set(this.#values);
      this.#values = larger;
    }
    const values = this.#values;
    for (let column = 0; column < width; column++) {
      const byRoom = this.#measures[column](map, candidates);
      const sign = this.#signs[column];
      for (let row = 0; row < candidates.length; row++)
        values[(top + row) * width + column] = sign * byRoom[candidates[row]];
    }
    for (let row = 0; row < candidates.length; row++) misses.push(0);
    for (let goal = 0; goal < goals.length; goal++) {
      const byRoom = judged.fact(goals[goal].fact, candidates);
      const test = this.#tests[goal];
      for (let row = 0; row < candidates.length; row++) {
        misses[top + row] |= (1 - passes(byRoom[candidates[row]], test)) << goal;
      }
    }
    if (this.#spec.aims) this.#measure(map, this.#spec.aims);
  }

  #measure(map: Survey, { targets, kept }: NonNullable<TableSpec["aims"]>): void {
    const candidates = map.candidates(this.#spec.guarding);
    const costs = missedCosts(map, kept, candidates);
    const measures = targets.map((target) => ({ of: measureOf(target), values: map.fact(target.fact) }));
    for (const room of candidates) {
      for (const { of, values } of measures) this.#measured.push(costs[room] > 0 ? Number.NaN : of(values[room]));
    }
  }

  /** The table in this thread's own memory; see `inSharedMemory`. */
  build(): Table {
    const { terms, goals } = this.#spec;
    const misses = new Int32Array(this.#misses);
    return {
      columns: this.#columns,
      terms: terms.map(({ fact }) => fact),
      guarding: this.#spec.guarding ?? false,
      unusable: this.#unusable,
      ids: new Float64Array(this.#ids),
      rooms: new Int32Array(this.#rooms),
      keys: new Float64Array(this.#keys),
      shapes: new Float32Array(this.#shapes),
      targets: this.#spec.aims?.targets.length ?? 0,
      measured: new Float64Array(this.#measured),
      first: new Int32Array(this.#first),
      values: this.#values.slice(0, misses.length * this.#columns.length),
      eligible: new Uint8Array(0),
      misses,
      loss: misses.map((missed) => lossOf(missed, goals)),
    };
  }
}
