import { NONE } from "../base/numbers.ts";
import { factOf, isTypeFact, nameInFact } from "../facts/facts.ts";
import { holds } from "../preset/condition.ts";
import type { Role } from "../preset/roles.ts";
import type { int } from "../runtime.ts";
import { CLOSET, drawbacksOf, FLOODED, NO_FREE_CELL } from "../survey/room-drawbacks.ts";
import type { Survey } from "../survey/survey.ts";

/**
 * Those of some rooms that a role, or the start, may take if they meet its goals. It takes a special room only if it asks
 * for that type, and a closet only if its goals name a size.
 */
export function roomsAllowedFor(survey: Survey, role: Role, rooms: int[]): int[] {
  let barring = CLOSET | FLOODED | NO_FREE_CELL;
  const types: string[] = [];
  for (const goal of role.goals) {
    if (goal.about !== NONE) continue;
    if (goal.fact === "area" || goal.fact === "narrowSide") barring = FLOODED | NO_FREE_CELL;
    if (isTypeFact(goal.fact) && holds(1, goal.condition)) types.push(nameInFact(goal.fact));
  }
  for (const preference of role.prefer)
    if (preference.weight > 0 && isTypeFact(preference.fact)) types.push(nameInFact(preference.fact));
  const special = factOf(survey, "special");
  const drawbacks = drawbacksOf(survey.layout);
  const open: int[] = [];
  for (const room of rooms)
    if ((drawbacks[room] & barring) === 0 && (special[room] === 0 || types.includes(survey.dungeon.rooms[room].type)))
      open.push(room);
  return open;
}
