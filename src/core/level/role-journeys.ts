import { NONE } from "../base/dungeon.ts";
import type { Role } from "../preset/roles.ts";
import type { Term } from "../preset/rules.ts";
import type { int } from "../runtime.ts";
import { factOf, JOURNEY } from "../survey/facts.ts";
import { measureJourneys, shortestPlays } from "../survey/journeys.ts";
import { UNREACHED } from "../survey/routes.ts";
import type { Survey } from "../survey/survey.ts";
import { fillRoles } from "./fill-roles.ts";
import { sealingOf } from "./placement.ts";

/**
 * Gives each of the `finals` the `journey` of the level in which it is final, where that has a role's key to fetch.
 * Each takes a search, so the other rooms are left with the map's own keys.
 */
export function addRolesToJourneys(survey: Survey, roles: Role[], finals: int[]): void {
  const column = factOf(survey, JOURNEY);
  const plain = measureJourneys(survey);
  for (const room of survey.routes.order) column[room] = plain[room];
  for (const final of finals) addRolesToJourney(survey, roles, final);
}

/** One more room, after those. */
export function addRolesToJourney(survey: Survey, roles: Role[], final: int): void {
  const column = factOf(survey, JOURNEY);
  let hasKey = false;
  for (const role of roles) if (role.opens !== NONE) hasKey = true;
  if (!hasKey || final === survey.start || column[final] === UNREACHED) return;
  const placement = fillRoles(survey, roles, final);
  if (placement.locks.length === 0) return;
  const hops = shortestPlays(survey, sealingOf(survey, placement).player, final);
  if (hops.length > 0) column[final] = hops[final];
}

/** A term is scaled by its largest value, and so needs every room's. */
export function scoresJourneys(terms: Term[]): boolean {
  for (const term of terms) if (term.fact === JOURNEY) return true;
  return false;
}
