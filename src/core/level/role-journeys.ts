import { NONE } from "../base/dungeon.ts";
import type { Role } from "../preset/roles.ts";
import { factOf, JOURNEY } from "../survey/facts.ts";
import { measureJourneys, shortestPlays } from "../survey/journeys.ts";
import { UNREACHED } from "../survey/routes.ts";
import type { Survey } from "../survey/survey.ts";
import { fillRoles } from "./fill-roles.ts";
import { sealingOf } from "./placement.ts";

/** Gives each room the `journey` of the level in which it is final, where that has a role's key to fetch. */
export function addRolesToJourneys(survey: Survey, roles: Role[]): void {
  const column = factOf(survey, JOURNEY);
  const plain = measureJourneys(survey);
  let hasKey = false;
  for (const role of roles) if (role.opens !== NONE) hasKey = true;
  for (const room of survey.routes.order) {
    column[room] = plain[room];
    if (!hasKey || room === survey.start || plain[room] === UNREACHED) continue;
    const placement = fillRoles(survey, roles, room);
    if (placement.locks.length === 0) continue;
    const hops = shortestPlays(survey, sealingOf(survey, placement).player, room);
    if (hops.length > 0) column[room] = hops[room];
  }
}
