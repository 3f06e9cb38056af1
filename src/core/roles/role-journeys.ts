import { lowerCase } from "../base/letter-case.ts";
import { factOf, JOURNEY } from "../facts/facts.ts";
import { journeyByOneKey, shortestJourneys } from "../facts/journey.ts";
import { type Role, someHoldKeys } from "../preset/roles.ts";
import { type int, numbers } from "../runtime.ts";
import { UNREACHED } from "../survey/routes.ts";
import type { Survey } from "../survey/survey.ts";
import { fillRoles } from "./fill-roles.ts";
import { sealingOf } from "./placement.ts";

/**
 * The fact `journey`, in which each of the `finals` has that of the level in which it is final, with the roles' keys to fetch.
 * Each takes a search, so the other rooms have only the map's own keys. `known` caches by room, for one survey and one list of roles.
 */
export function journeysAsFinal(survey: Survey, roles: Role[], finals: int[], known: Map<int, number>): Float64Array {
  const plain = factOf(survey, JOURNEY);
  if (!someHoldKeys(roles) || plain[survey.start] === UNREACHED) return plain;
  const column = numbers(plain.length, 0);
  for (let room = 0; room < plain.length; room++) column[room] = plain[room];
  for (const final of finals) {
    if (survey.routes.hops[final] <= 0) continue;
    column[final] = known.has(final) ? (known.get(final) as number) : journeyAsFinal(survey, roles, final);
    known.set(final, column[final]);
  }
  return column;
}

function journeyAsFinal(survey: Survey, roles: Role[], final: int): number {
  const placement = fillRoles(survey, roles, final);
  const plain = factOf(survey, JOURNEY);
  const { locks } = placement;
  if (locks.length === 0) return plain[final];
  const { player } = sealingOf(survey, placement);
  const { gates, graph } = survey.layout;
  if (gates.length === 0 && !graph.isDirected && locks.length === 1 && locks[0].rooms[0] === final)
    return journeyByOneKey(survey, player, lowerCase(locks[0].key), final);
  const hops = shortestJourneys(survey, player, final);
  return hops.length > 0 ? hops[final] : plain[final];
}
