import { type Column, levelColumns } from "../aims/level-facts.ts";
import { levelValueOf } from "../aims/statistic.ts";
import { NONE } from "../core/base/numbers.ts";
import { factNumber, factOf, JOURNEY, kindOfFact, numberedFact, scaledFact } from "../core/facts/facts.ts";

import { costOf, type Goal } from "../core/preset/goals.ts";
import { bucketIndex, type Rules, rulesOf, type Term } from "../core/preset/parsed-preset.ts";
import type { Role } from "../core/preset/roles.ts";
import { numbers } from "../core/runtime.ts";
import { candidateRoomsOf } from "../core/sealing/candidate-rooms.ts";
import type { Survey } from "../core/survey/survey.ts";
import { goalKey, isRolesGoal } from "../level/goal-words.ts";
import { brokenWith, surveyUnder, withRoleJourneys } from "../level/survey-for-tuning.ts";
import { sum } from "../stats/averages.ts";
import { isInSample, letdownsOn, type WhatIf, whatIfLoss } from "./advice-columns.ts";
import { type ConditionTest, passes, testOf } from "./condition-test.ts";
import { lossOf } from "./loss.ts";
import { ShapesBuilder } from "./map-shapes.ts";
import { conditionOf, ROLES_COLUMN, rolesColumn } from "./roles-column.ts";
import type { Table } from "./table.ts";
import { factsNeeded, goalsIn, type TableSpec } from "./table-spec.ts";

function factColumn(fact: string): Column {
  const known = factNumber(fact);
  return known === NONE ? (map) => factOf(map, fact) : (map) => numberedFact(map, known);
}

interface GoalTest {
  column: Column;
  test: ConditionTest;
  cost: number;
}

/** For each candidate, the summed cost of the goals that it misses. */
function missedCosts(map: Survey, goals: GoalTest[], candidates: number[]): Float64Array {
  const costs = numbers(map.dungeon.rooms.length, 0);
  for (const { column, test, cost } of goals) {
    const values = column(map, candidates);
    for (const room of candidates) costs[room] += (1 - passes(values[room], test)) * cost;
  }
  return costs;
}

/** A term that is its fact unchanged also serves conditions on that fact; a penalty or a scaled value does not. */
const columnName = ({ fact, sign }: Term) => (sign > 0 && kindOfFact(fact) === "share" ? fact : `term:${fact}`);

const termColumn = ({ fact }: Term): Column =>
  kindOfFact(fact) === "share" ? factColumn(fact) : (map) => scaledFact(map, fact);

const FIRST_ROWS = 512;

export class TableBuilder {
  readonly #spec: TableSpec;
  /** What fills each column. */
  readonly #fillers: Column[];
  readonly #signs: number[];
  readonly #columns: string[];
  readonly #goals: GoalTest[];
  /** The goals that a level must meet to count in the statistics. */
  readonly #kept: GoalTest[];
  readonly #statistics: { of(value: number): number; column: Column }[];
  readonly #roles: Role[];
  /** The rules behind each way to choose the start, by its key. */
  readonly #starts = new Map<string, Rules>();
  readonly #whatIfs: { name: WhatIf; rules: Rules; losses: number[] }[];
  readonly #ids: number[] = [];
  readonly #rooms: number[] = [];
  readonly #keys: number[] = [];
  readonly #first = [0];
  readonly #startedBy: number[] = [];
  readonly #aimValues: number[] = [];
  readonly #shapes: ShapesBuilder | undefined;
  /** The rooms whose `journey` is read, if any. */
  readonly #journeys: "all" | "candidates" | undefined;
  #rows = 0;
  /** These have an entry for each row, and spare capacity at their end. */
  #values = new Float64Array(0);
  #misses = new Int32Array(0);
  #broken = new Uint8Array(0);
  #charged = new Uint8Array(0);
  #letdowns = new Uint8Array(0);
  #unusable = 0;

  constructor(spec: TableSpec) {
    // Goals with the same roles share a column, so that those are tried once for each candidate.
    const byRoles = new Map<string, Column>();
    const columnFor = (goal: Goal): Column => {
      if (goal.kind === "fact") return factColumn(goal.fact);
      const column = byRoles.get(goalKey(goal)) ?? rolesColumn(goal.roles);
      byRoles.set(goalKey(goal), column);
      return column;
    };
    const testsOf = (goals: Goal[]) =>
      goals.map((goal) => ({ column: columnFor(goal), test: testOf(conditionOf(goal)), cost: costOf(goal) }));
    const fillers = new Map<string, Column>();
    for (const term of spec.terms) fillers.set(columnName(term), termColumn(term));
    this.#roles = goalsIn(spec).find(isRolesGoal)?.roles ?? [];
    const ofLevel = levelColumns(this.#roles);
    const columnOf = (fact: string) => ofLevel(fact) ?? factColumn(fact);
    for (const fact of [...spec.facts, ...(spec.clues ?? []), ...(spec.guarding ? ["guards"] : [])]) {
      const roles = fact === ROLES_COLUMN && spec.goals.find(isRolesGoal);
      fillers.set(fact, roles ? columnFor(roles) : columnOf(fact));
    }
    for (const { fact, goals, start } of spec.enforced) {
      if (start) this.#starts.set(start.key, rulesOf(start.preset));
      const tests = testsOf(goals);
      fillers.set(fact, (map, candidates) => missedCosts(map, tests, candidates));
    }
    this.#spec = spec;
    this.#shapes = spec.shapes ? new ShapesBuilder() : undefined;
    const ofRoles = [...spec.facts, ...(spec.aims?.statistics ?? []).map(({ fact }) => fact)].some((fact) =>
      fact.endsWith(`.${JOURNEY}`),
    );
    if (factsNeeded(spec).includes(JOURNEY))
      this.#journeys = ofRoles || spec.terms.some(({ fact }) => fact === JOURNEY) ? "all" : "candidates";
    this.#statistics = (spec.aims?.statistics ?? []).map((statistic) => ({
      of: levelValueOf(statistic),
      column: columnOf(statistic.fact),
    }));
    this.#whatIfs = Object.entries(spec.adviceSample?.whatIfs ?? {}).map(([name, preset]) => ({
      name: name as WhatIf,
      rules: rulesOf(preset),
      losses: [],
    }));
    this.#goals = testsOf(spec.goals);
    this.#kept = testsOf(spec.aims?.kept ?? []);
    this.#columns = [...fillers.keys()];
    this.#fillers = [...fillers.values()];
    this.#signs = this.#columns.map((_, column) => spec.terms[column]?.sign ?? 1);
  }

  /** Adds a map; an undefined one is unusable. */
  add(id: number, rooms: number, key: number | undefined, map: Survey | undefined): void {
    const surveys = map ? [map] : [];
    if (map) for (const rules of this.#starts.values()) surveys.push(surveyUnder(map, rules));
    const { adviceSample } = this.#spec;
    const isSampled = adviceSample !== undefined && isInSample(adviceSample, id, key !== undefined, map);
    if (map) this.#addStarts(surveys, isSampled);
    else this.#unusable++;
    for (const { name, rules, losses } of this.#whatIfs)
      losses.push(isSampled ? whatIfLoss(name, rules, map) : Number.NaN);
    this.#shapes?.add(surveys.find(({ dungeon }) => dungeon.edits.length > 0) ?? map);
    this.#ids.push(id);
    this.#rooms.push(rooms);
    if (key !== undefined) this.#keys.push(key);
    this.#first.push(this.#rows);
  }

  /** Each start and each mending that some rule goes by has its own rows. */
  #addStarts(surveys: Survey[], isSampled: boolean): void {
    if (this.#starts.size === 0) {
      this.#addRows(surveys[0], isSampled);
      return;
    }
    const areAlike = (a: Survey, b: Survey) =>
      a.open === b.open && a.start === b.start && a.isMakeshift === b.isMakeshift;
    for (const map of surveys.filter((survey, at) => surveys.findIndex((other) => areAlike(survey, other)) === at)) {
      this.#addRows(map, isSampled);
      const bits = sum(surveys.map((other, at) => (areAlike(map, other) ? 1 << at : 0)));
      while (this.#startedBy.length < this.#rows) this.#startedBy.push(bits);
    }
  }

  #addRows(survey: Survey, isSampled: boolean): void {
    const { goalsSpecial, guarding = false, aims, counting } = this.#spec;
    const candidates = candidateRoomsOf(survey, guarding);
    const finals = this.#journeys === "all" ? survey.routes.order : candidates;
    const withJourneys = (given: Survey) => (this.#journeys ? withRoleJourneys(given, this.#roles, finals) : given);
    const map = withJourneys(survey);
    const judged = goalsSpecial ? withJourneys({ ...survey, special: goalsSpecial, facts: [] }) : map;
    const width = this.#columns.length;
    const top = this.#rows;
    this.#rows += candidates.length;
    if (this.#rows > this.#misses.length) this.#makeRoom(Math.max(FIRST_ROWS, 2 * this.#rows));
    const values = this.#values;
    const misses = this.#misses;
    for (let column = 0; column < width; column++) {
      const byRoom = this.#fillers[column](map, candidates);
      const sign = this.#signs[column];
      for (let row = 0; row < candidates.length; row++)
        values[(top + row) * width + column] = sign * byRoom[candidates[row]];
    }
    for (let goal = 0; goal < this.#goals.length; goal++) {
      const { column, test } = this.#goals[goal];
      const byRoom = column(judged, candidates);
      for (let row = 0; row < candidates.length; row++) {
        misses[top + row] |= (1 - passes(byRoom[candidates[row]], test)) << goal;
      }
    }
    const { counted } = counting[bucketIndex(counting, map.dungeon.rooms.length)];
    const broken = brokenWith(map, this.#roles, candidates);
    const charged = judged === map ? broken : brokenWith(judged, this.#roles, candidates);
    for (let row = 0; row < candidates.length; row++) {
      this.#broken[top + row] = broken[candidates[row]];
      this.#charged[top + row] = charged[candidates[row]] & counted;
    }
    if (isSampled) this.#letdowns.set(letdownsOn(map, candidates), top);
    if (aims) this.#addAimValues(map, candidates, top);
  }

  #makeRoom(rows: number): void {
    const grown = <Items extends { set(items: Items): void }>(larger: Items, items: Items) => {
      larger.set(items);
      return larger;
    };
    this.#values = grown(new Float64Array(rows * this.#columns.length), this.#values);
    this.#misses = grown(new Int32Array(rows), this.#misses);
    this.#broken = grown(new Uint8Array(rows), this.#broken);
    this.#charged = grown(new Uint8Array(rows), this.#charged);
    this.#letdowns = grown(new Uint8Array(rows), this.#letdowns);
  }

  #addAimValues(map: Survey, candidates: number[], top: number): void {
    const costs = missedCosts(map, this.#kept, candidates);
    for (const [row, room] of candidates.entries()) costs[room] += this.#charged[top + row];
    const measures = this.#statistics.map(({ of, column }) => ({ of, values: column(map, candidates) }));
    for (const room of candidates) {
      for (const { of, values } of measures) this.#aimValues.push(costs[room] > 0 ? Number.NaN : of(values[room]));
      this.#aimValues.push(costs[room] > 0 ? Number.NaN : 1);
    }
  }

  /** The table in this thread's own memory; see `inSharedMemory`. */
  build(): Table {
    const { terms, goals } = this.#spec;
    const [misses, charged] = [this.#misses.slice(0, this.#rows), this.#charged.slice(0, this.#rows)];
    const loss = new Int32Array(this.#rows);
    for (let row = 0; row < loss.length; row++) loss[row] = lossOf(misses[row], charged[row], goals);
    return {
      columns: this.#columns,
      terms: terms.map(({ fact }) => fact),
      guarding: this.#spec.guarding ?? false,
      starts: this.#starts.size > 0 ? ["", ...this.#starts.keys()] : [],
      unusable: this.#unusable,
      ids: new Float64Array(this.#ids),
      rooms: new Int32Array(this.#rooms),
      keys: new Float64Array(this.#keys),
      shapes: this.#shapes?.build() ?? {},
      whatIfs: Object.fromEntries(this.#whatIfs.map(({ name, losses }) => [name, new Float32Array(losses)])),
      letdowns: this.#letdowns.slice(0, this.#spec.adviceSample ? this.#rows : 0),
      edges: this.#spec.aims ? [...this.#statistics.map(() => []), []] : [],
      aimValues: new Float64Array(this.#aimValues),
      first: new Int32Array(this.#first),
      values: this.#values.slice(0, misses.length * this.#columns.length),
      eligible: new Uint8Array(0),
      startedBy: new Uint8Array(this.#startedBy),
      misses,
      broken: this.#broken.slice(0, this.#rows),
      charged,
      loss,
    };
  }
}
