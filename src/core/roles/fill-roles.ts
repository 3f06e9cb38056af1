import { NONE } from "../base/numbers.ts";
import type { Role } from "../preset/roles.ts";
import { divide, type int } from "../runtime.ts";
import type { Survey } from "../survey/survey.ts";
import { fillWith } from "./place-roles.ts";
import type { Placement } from "./placement.ts";

/** Fills every role that can be, in order. One with a range gets as many rooms as leave enough for the others. */
export function fillRoles(survey: Survey, roles: Role[], final: int): Placement {
  const counts = countsFor(roles, AT_MOST);
  const full = fillWith(survey, roles, final, counts, false);
  if (full.vacant === NONE) return full;
  for (let amount = AT_LEAST_ONE; amount <= lastAmount(roles); amount++) {
    const fewer = countsFor(roles, amount);
    if (fillWith(survey, roles, final, fewer, true).vacant !== NONE) continue;
    for (let at = 0; at < roles.length; at++) raiseCount(survey, roles, final, fewer, at);
    return fillWith(survey, roles, final, fewer, false);
  }
  return full;
}

/** As `fillRoles`, but it goes only as far as it must to tell the placement's `vacant` and `reason`. */
export function tryRoles(survey: Survey, roles: Role[], final: int): Placement {
  const full = fillWith(survey, roles, final, countsFor(roles, AT_MOST), true);
  if (full.vacant === NONE) return full;
  for (let amount = AT_LEAST_ONE; amount <= lastAmount(roles); amount++) {
    const fewer = fillWith(survey, roles, final, countsFor(roles, amount), true);
    if (fewer.vacant === NONE) return fewer;
  }
  return full;
}

// How many rooms the roles with a range are given, in the order in which that is tried.
const AT_MOST = 0;
const AT_LEAST_ONE = 1;
const AT_LEAST = 2;

function lastAmount(roles: Role[]): int {
  let last = AT_MOST;
  for (const role of roles)
    if (role.least < role.most) last = Math.max(last, role.least === 0 ? AT_LEAST : AT_LEAST_ONE);
  return last;
}

function countsFor(roles: Role[], amount: int): int[] {
  const counts: int[] = [];
  for (const role of roles) counts.push(amount === AT_MOST ? role.most : Math.max(role.least, AT_LEAST - amount));
  return counts;
}

/** Raises one role's count, by binary search, as far as every role can still be filled. */
function raiseCount(survey: Survey, roles: Role[], final: int, counts: int[], role: int): void {
  let fits = counts[role];
  let most = roles[role].most;
  while (fits < most) {
    counts[role] = divide(fits + most + 1, 2);
    if (fillWith(survey, roles, final, counts, true).vacant === NONE) fits = counts[role];
    else most = counts[role] - 1;
  }
  counts[role] = fits;
}
