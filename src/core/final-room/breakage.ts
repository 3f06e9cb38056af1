import { factOf } from "../facts/facts.ts";
import { NO_START_ROOM, SPECIAL_FINAL, UNCLOSABLE, UNREACHABLE, UNSOLVABLE } from "../preset/broken.ts";
import { type Role, someHoldKeys } from "../preset/roles.ts";
import { fillRoles } from "../roles/fill-roles.ts";
import { exploreFinished, type Placement, roleKeysFor, sealingOf, softlocksWith } from "../roles/placement.ts";
import type { int } from "../runtime.ts";
import { hasOtherWayIn } from "../sealing/other-way-in.ts";
import { sealingGroupsOf } from "../sealing/rooms-that-seal-alike.ts";
import { locksInTheWay, plainExplorer, reachesExits } from "../solver/explore.ts";
import { exploreEveryOrder } from "../solver/playthroughs.ts";
import { UNREACHED } from "../survey/routes.ts";
import { countUnreachable, type Survey } from "../survey/survey.ts";

/** How far a player gets in a finished level. */
export interface Reach {
  /** Whether that takes in every exit, every room that is not hidden, and every mark that the map itself has within reach. */
  reachesAll: boolean;
  /** The nodes of the locks that shut something off for good. */
  unsolvable: int[];
}

/** Sealing and roles cut nothing off, so this holds for every level of the map in which no role opens one of its locks. */
function reachOfMap(survey: Survey): Reach {
  const { access } = survey;
  return { reachesAll: countUnreachable(survey) === 0 && access.reachesExits, unsolvable: access.unsolvable };
}

export function reachOf(survey: Survey, placement: Placement): Reach {
  if (!reachMayDiffer(survey, placement.keys)) return reachOfMap(survey);
  const { layout } = survey;
  const sealing = sealingOf(survey, placement);
  const { reached } = exploreFinished(survey, sealing);
  let isAll = true;
  for (const marked of survey.access.marksInReach) if (reached[marked] === 0) isAll = false;
  for (const hidden of survey.access.hidden) reached[hidden] = 1;
  if (!reachesExits(layout, reached)) isAll = false;
  for (let room = 0; room < layout.graph.rooms; room++) if (reached[room] === 0) isAll = false;
  // A lock is not to blame for floor that a seal shuts off.
  const unsealed = plainExplorer();
  unsealed.findsSecrets = true;
  unsealed.gives = sealing.player.gives;
  return {
    reachesAll: isAll,
    unsolvable: locksInTheWay(layout, exploreEveryOrder(survey.solverCache, unsealed).reached),
  };
}

/** Whether the reach may depend on which room is final. Every room is kept for some playthrough, but a way to an exit or another mark may cost the last key. */
function reachMayDiffer(survey: Survey, roleKeys: string[]): boolean {
  if (roleKeys.length > 0) return true;
  const { hasHazards, exits, graph } = survey.layout;
  if (!hasHazards) return false;
  for (const marked of survey.access.marksInReach)
    if (marked >= graph.rooms || survey.routes.hops[marked] === UNREACHED) return true;
  return exits.size > 0;
}

function brokenBy(survey: Survey, reach: Reach): int {
  const start = survey.isMakeshift ? NO_START_ROOM : 0;
  return (
    start |
    (reach.reachesAll ? 0 : UNREACHABLE) |
    (reach.unsolvable.length > 0 || !survey.access.isSure ? UNSOLVABLE : 0)
  );
}

function brokenWhenPlayed(survey: Survey, placement: Placement): int {
  return brokenBy(survey, reachOf(survey, placement)) | (softlocksWith(survey, placement).length > 0 ? UNSOLVABLE : 0);
}

/** What is broken whichever room is final, unless a role opens one of the map's own locks. */
export function brokenThroughout(survey: Survey): int {
  return brokenBy(survey, reachOfMap(survey));
}

/** Finds what would be broken, allowed or not, with one room or another as the final one. */
export interface BreakageCheck {
  survey: Survey;
  /** The roles, or an empty list if none of them holds a key. */
  roles: Role[];
  roleKeys: string[];
  throughout: int;
  /** What is broken when it is played: by final room or, where no role's lock tells its rooms apart, by sealing group. */
  known: Map<int, int>;
}

const NO_ROLES: Role[] = [];

export function breakageCheckFor(survey: Survey, roles: Role[]): BreakageCheck {
  const locking = someHoldKeys(roles) ? roles : NO_ROLES;
  const roleKeys = roleKeysFor(survey, roles);
  return { survey, roles: locking, roleKeys, throughout: brokenThroughout(survey), known: new Map() };
}

/** What is broken whichever room is final. */
export function brokenAtLeast(breakage: BreakageCheck): int {
  const { survey, roleKeys, throughout } = breakage;
  return reachMayDiffer(survey, roleKeys) ? throughout & NO_START_ROOM : throughout;
}

export function brokenIfFinal(breakage: BreakageCheck, final: int): int {
  const { survey, roles, roleKeys, known } = breakage;
  let broken = breakage.throughout;
  if (roleKeys.length > 0 || survey.layout.hasHazards) {
    const group = roles.length > 0 || reachMayDiffer(survey, roleKeys) ? final : sealingGroupsOf(survey)[final];
    if (!known.has(group)) {
      const whenPlayed = brokenWhenPlayed(survey, fillRoles(survey, roles, final));
      known.set(group, whenPlayed);
    }
    broken = known.get(group) as int;
  }
  if (factOf(survey, "special")[final] === 1) broken += SPECIAL_FINAL;
  return hasOtherWayIn(survey, final, roleKeys) ? broken + UNCLOSABLE : broken;
}
