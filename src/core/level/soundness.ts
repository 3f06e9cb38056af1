import { NONE } from "../base/dungeon.ts";
import type { Role } from "../preset/roles.ts";
import { NO_START_ROOM, SPECIAL_FINAL, UNCLOSABLE, UNREACHABLE, UNSOLVABLE } from "../preset/soundness.ts";
import type { int } from "../runtime.ts";
import { hasOtherWayIn } from "../survey/enclosure.ts";
import { locksInTheWay, plainExplorer, reachesExits } from "../survey/explore.ts";
import { factOf } from "../survey/facts.ts";
import { kindsOfRooms } from "../survey/kinds.ts";
import { countUnreachable } from "../survey/measures.ts";
import { exploreByPlays } from "../survey/plays.ts";
import { UNREACHED } from "../survey/routes.ts";
import type { Survey } from "../survey/survey.ts";
import { fillRoles } from "./fill-roles.ts";
import { exploreFinished, lossesWith, type Placement, roleKeysFor, sealingOf } from "./placement.ts";

/** How far a player gets in a finished level. */
export interface Reach {
  /** Every exit, every room that is not hidden, and every mark that the map itself has within reach. */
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
    unsolvable: locksInTheWay(layout, exploreByPlays(survey.searches, unsealed).reached),
  };
}

/** Every room is kept for some play, but a way to an exit or another mark may cost the last key. */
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

function brokenInPlay(survey: Survey, placement: Placement): int {
  return brokenBy(survey, reachOf(survey, placement)) | (lossesWith(survey, placement).length > 0 ? UNSOLVABLE : 0);
}

/** What is broken whichever room is final, unless a role opens one of the map's own locks. */
export function brokenThroughout(survey: Survey): int {
  return brokenBy(survey, reachOfMap(survey));
}

/** Finds what would be broken, allowed or not, with one room or another as the final one. */
export interface Inspection {
  survey: Survey;
  /** None, unless one of them holds a key. */
  roles: Role[];
  roleKeys: string[];
  throughout: int;
  /** What its plays break: by room or, where no role's lock tells the rooms of one kind apart, by kind. */
  known: Map<int, int>;
}

const NO_ROLES: Role[] = [];

export function inspectionOf(survey: Survey, roles: Role[]): Inspection {
  let locking = NO_ROLES;
  for (const role of roles) if (role.opens !== NONE) locking = roles;
  return {
    survey,
    roles: locking,
    roleKeys: roleKeysFor(survey, roles),
    throughout: brokenThroughout(survey),
    known: new Map(),
  };
}

/** Whichever room is final. */
export function brokenAtLeast(inspection: Inspection): int {
  const { survey, roleKeys, throughout } = inspection;
  return reachMayDiffer(survey, roleKeys) ? throughout & NO_START_ROOM : throughout;
}

export function brokenIfFinal(inspection: Inspection, final: int): int {
  const { survey, roles, roleKeys, known } = inspection;
  let broken = inspection.throughout;
  if (roleKeys.length > 0 || survey.layout.hasHazards) {
    const kind = roles.length > 0 || reachMayDiffer(survey, roleKeys) ? final : kindsOfRooms(survey)[final];
    if (!known.has(kind)) {
      const inPlay = brokenInPlay(survey, fillRoles(survey, roles, final));
      known.set(kind, inPlay);
    }
    broken = known.get(kind) as int;
  }
  if (factOf(survey, "special")[final] === 1) broken += SPECIAL_FINAL;
  return hasOtherWayIn(survey, final, roleKeys) ? broken + UNCLOSABLE : broken;
}
