import { NONE } from "../core/base/numbers.ts";
import type { Condition } from "../core/preset/condition.ts";
import type { Goal } from "../core/preset/goals.ts";
import type { Role } from "../core/preset/roles.ts";
import { tryRoles } from "../core/roles/fill-roles.ts";
import {
  CANNOT_SHUT,
  KEY_IS_SPENT,
  KEY_LOCKED_IN,
  KEY_MAY_BE_LEFT,
  NAMES_EMPTY_ROLE,
  NO_FREE_ROOM,
  TOO_CLOSE,
} from "../core/roles/place-roles.ts";
import { numbers } from "../core/runtime.ts";
import type { Survey } from "../core/survey/survey.ts";

// A table holds only numbers, so there the roles are a column: 0 where all can be filled, and otherwise a vacancy,
// counted from 1.

export const ROLES_COLUMN = "roles";

/** The column by which a goal is judged, and the condition on it. */
export const conditionOf = (goal: Goal): Condition =>
  goal.kind === "roles" ? { fact: ROLES_COLUMN, op: "==", value: 0 } : goal;

/** A role that stays empty, and the goal or other reason that left it too few rooms. */
interface Vacancy {
  role: string;
  on: string;
}

export const REASONS = [
  NO_FREE_ROOM,
  CANNOT_SHUT,
  KEY_LOCKED_IN,
  KEY_MAY_BE_LEFT,
  KEY_IS_SPENT,
  TOO_CLOSE,
  NAMES_EMPTY_ROLE,
];

export const vacanciesOf = (roles: Role[]): Vacancy[] =>
  roles.flatMap(({ name, goals }) => [...REASONS, ...goals.map(({ text }) => text)].map((on) => ({ role: name, on })));

/** Returns the function that gives the column of a map, for those of its rooms that could be final. */
export function rolesColumn(roles: Role[]): (map: Survey, candidates: number[]) => Float64Array {
  const vacancies = vacanciesOf(roles);
  let last: { map: Survey; candidates: number[]; column: Float64Array } | undefined;
  return (map, candidates) => {
    if (last?.map === map && last.candidates === candidates) return last.column;
    last = { map, candidates, column: numbers(map.dungeon.rooms.length, 0) };
    for (const final of candidates) {
      const { vacant, reason } = tryRoles(map, roles, final);
      if (vacant !== NONE)
        last.column[final] = 1 + vacancies.findIndex(({ role, on }) => role === roles[vacant].name && on === reason);
    }
    return last.column;
  };
}
