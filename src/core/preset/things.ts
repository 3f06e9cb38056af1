import { oneOrMore } from "../base/fields.ts";
import { NONE } from "../base/numbers.ts";
import { CELL_FACTS } from "../facts/facts.ts";
import { type Fields, type int, isAbsent, isObject, type Json, whole } from "../runtime.ts";
import type { Condition } from "./condition.ts";
import { FINAL_ROLE, type Preference, preferencesOf, type Role, type RoleGoal, roleGoalsOf } from "./roles.ts";

// What a thing's `in` may name, beside the start, the final room and the roles.
export const ORDINARY_ROOMS = "rooms";
export const CORRIDORS = "corridors";

/** Most of a map's floor branches off the first half of the way. With so many, `progress: 1` still fills the second half more. */
const DRAWS_BY_WEIGHT = 3;

/** `fact` is a position in CELL_FACTS. */
export interface CellCondition {
  fact: int;
  condition: Condition;
}

export interface CellPreference {
  fact: int;
  weight: number;
}

/** One entry of a preset's `things`, but for its count, which goes by bucket. */
export interface ThingKind {
  name: string;
  isPerRoom: boolean;
  /** The words of its `in`. */
  within: string[];
  /** Its `where` as it is written, and the same parted by what each condition is about. */
  conditions: RoleGoal[];
  roomConditions: RoleGoal[];
  cellConditions: CellCondition[];
  roomPreferences: Preference[];
  cellPreferences: CellPreference[];
  /** How many more cells are drawn for each thing, to take the best. It goes by the summed size of the weights. */
  moreDraws: number;
  /** The least steps between two of them, or without cells the least hops. 0 for any. */
  apart: int;
  isSolid: boolean;
}

/** A fact's position in CELL_FACTS, or NONE if it is a room's. */
export function cellFactNumber(fact: string, about: int): int {
  return about === NONE ? CELL_FACTS.indexOf(fact) : NONE;
}

/** The kinds in the checked `things` of a preset, in the order in which they are placed. */
export function thingKindsOf(definitions: Fields, roles: Role[]): ThingKind[] {
  const kinds: ThingKind[] = [];
  for (const name in definitions) {
    const names: string[] = [FINAL_ROLE];
    for (const role of roles) names.push(role.name);
    kinds.push(thingKindOf(name, definitions[name] as Fields, names));
  }
  return kinds;
}

function thingKindOf(name: string, given: Fields, roleNames: string[]): ThingKind {
  const kind: ThingKind = {
    name,
    isPerRoom: !isAbsent(given.per),
    within: [],
    conditions: roleGoalsOf(oneOrMore(given.where), roleNames),
    roomConditions: [],
    cellConditions: [],
    roomPreferences: [],
    cellPreferences: [],
    moreDraws: 0,
    apart: isAbsent(given.apart) ? 0 : whole(given.apart as number),
    isSolid: !isAbsent(given.solid),
  };
  for (const word of oneOrMore(given.in)) kind.within.push(word as string);
  for (const goal of kind.conditions) {
    const tested = cellFactNumber(goal.fact, goal.about);
    if (tested === NONE) kind.roomConditions.push(goal);
    else kind.cellConditions.push({ fact: tested, condition: goal.condition });
  }
  if (isAbsent(given.prefer)) return kind;
  for (const preference of preferencesOf(given.prefer as Fields, roleNames)) {
    const liked = cellFactNumber(preference.fact, preference.about);
    if (liked === NONE) kind.roomPreferences.push(preference);
    else kind.cellPreferences.push({ fact: liked, weight: preference.weight });
    kind.moreDraws += DRAWS_BY_WEIGHT * Math.abs(preference.weight);
  }
  return kind;
}

/** Each kind's count on the maps of one bucket. */
export function thingCountsIn(definitions: Fields, bucket: string): number[] {
  const counts: number[] = [];
  for (const name in definitions) {
    const count: Json = (definitions[name] as Fields).count;
    counts.push((isObject(count) ? (count as Fields)[bucket] : count) as number);
  }
  return counts;
}

export function anyInCorridors(kinds: ThingKind[]): boolean {
  for (const kind of kinds) if (kind.within.includes(CORRIDORS)) return true;
  return false;
}

/** The facts, of rooms and of cells, that a map must have for some kinds to be placed. */
export function factsOfThings(kinds: ThingKind[]): string[] {
  const facts: string[] = [];
  for (const kind of kinds) {
    for (const goal of kind.conditions) if (goal.about === NONE) facts.push(goal.fact);
    for (const preference of kind.roomPreferences) if (preference.about === NONE) facts.push(preference.fact);
    for (const ofCell of kind.cellPreferences) facts.push(CELL_FACTS[ofCell.fact]);
  }
  return facts;
}
