import { roomFactsBehind } from "../aims/level-facts.ts";
import type { Statistic } from "../aims/statistic.ts";
import { lackOf } from "../core/facts/facts.ts";
import { factsBehind, type Goal } from "../core/preset/goals.ts";
import { neededByTerms, rulesOf, type Term } from "../core/preset/parsed-preset.ts";
import { factsWithin, tooLargeForRoles } from "../core/preset/roles.ts";
import type { Survey } from "../core/survey/survey.ts";
import { isRolesGoal } from "../level/goal-words.ts";
import type { AdviceSample } from "./advice-columns.ts";
import type { GoalsStep } from "./picker.ts";
import { ROLES_COLUMN } from "./roles-column.ts";

/** What a table keeps of each room that could be final. */
export interface TableSpec {
  special: string[];
  terms: Term[];
  /** The facts that a rule may test or a report may chart. */
  facts: string[];
  /** Further facts that help to foresee a bot's answers. A map need not have them. */
  clues?: string[];
  /** The facts, of rooms and of cells, that a map must have for its things. They get no column. */
  thingFacts?: string[];
  /** The sets of goals that a rule may enforce. */
  enforced: GoalsStep[];
  /** The goals that the pick is judged by. */
  goals: Goal[];
  /** By map size, a bit for each way of being broken that adds to the loss. */
  counting: { minRooms: number; counted: number }[];
  /** Whether a map may give no start. */
  startless?: boolean;
  adviceSample?: AdviceSample;
  /** The special room types by which the goals judge, where a preset picks by others. */
  goalsSpecial?: string[];
  /** For a search: the statistics to take each room's value of, and the goals that it must meet to count. */
  aims?: { statistics: Statistic[]; kept: Goal[] };
  shapes?: boolean;
  /** Whether some rule lets a room that guards others be final. */
  guarding?: boolean;
}

export const goalsIn = ({ goals, enforced }: TableSpec): Goal[] => [
  ...goals,
  ...enforced.flatMap((step) => step.goals),
];

/** The facts that a map must have for a table to be made of it. */
export const factsNeeded = (spec: TableSpec): string[] => [
  ...new Set([
    ...spec.facts.filter((fact) => fact !== ROLES_COLUMN).flatMap(roomFactsBehind),
    ...goalsIn(spec).flatMap(factsBehind),
    ...(spec.aims?.statistics ?? []).flatMap(({ fact }) => roomFactsBehind(fact)),
    ...neededByTerms(spec.terms),
    ...(spec.thingFacts ?? []),
    ...spec.enforced.flatMap(({ start }) => (start ? factsWithin(rulesOf(start.preset).starts) : [])),
  ]),
];

/** Returns the function that says why no table can be made of a map. It gives "" if one can. */
export function lacksFor(spec: TableSpec): (map: Survey) => string {
  const [facts, hasRoles] = [factsNeeded(spec), goalsIn(spec).some(isRolesGoal)];
  return (map) => (hasRoles && tooLargeForRoles(map.dungeon.rooms.length)) || lackOf(map, facts);
}
