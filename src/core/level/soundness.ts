import { NONE } from "../base/dungeon.ts";
import type { Role } from "../preset/roles.ts";
import { NO_START_ROOM, SPECIAL_FINAL, UNCLOSABLE, UNREACHABLE, UNSOLVABLE } from "../preset/soundness.ts";
import type { int } from "../runtime.ts";
import { wholes } from "../runtime.ts";
import { hasOtherWayIn } from "../survey/enclosure.ts";
import { locksInTheWay, plainExplorer, reachesExits } from "../survey/explore.ts";
import { factOf } from "../survey/facts.ts";
import { kindsOfRooms } from "../survey/kinds.ts";
import { countUnreachable } from "../survey/measures.ts";
import { exploreByPlays } from "../survey/plays.ts";
import type { Survey } from "../survey/survey.ts";
import { fillRoles } from "./fill-roles.ts";
import { exploreFinished, lossesWith, type Placement, roleKeysFor, sealingOf } from "./placement.ts";

/** How far a player gets in a finished level. */
export interface Reach {
  /** Every exit, and every room that is not hidden. */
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
  for (const hidden of survey.access.hidden) reached[hidden] = 1;
  let isAll = reachesExits(layout, reached);
  for (let room = 0; room < layout.graph.rooms; room++) if (reached[room] === 0) isAll = false;
  // A lock is not to blame for floor that a seal shuts off.
  const unsealed = plainExplorer();
  unsealed.findsSecrets = true;
  unsealed.gives = sealing.player.gives;
  return {
    reachesAll: isAll,
    unsolvable: locksInTheWay(layout, exploreByPlays(layout, survey.start, unsealed).reached),
  };
}

/** Every room is kept for some play, but a way to an exit may cost the last key. */
function reachMayDiffer(survey: Survey, roleKeys: string[]): boolean {
  const { hasHazards, exits } = survey.layout;
  return roleKeys.length > 0 || (hasHazards && exits.size > 0);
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

/** By room: all that would be broken, allowed or not, if it were final. Only the `finals` are looked at. */
export function brokenWith(survey: Survey, roles: Role[], finals: int[]): Int32Array {
  const keys = roleKeysFor(survey, roles);
  const special = factOf(survey, "special");
  const broken = wholes(special.length, brokenThroughout(survey));
  const locking: Role[] = [];
  for (const role of roles) if (role.opens !== NONE) locking.push(role);
  // By kind of room, where no role's lock tells those of one kind apart.
  const known: Map<int, int> = new Map();
  for (const final of finals) {
    if (keys.length > 0 || survey.layout.hasHazards) {
      const kind = locking.length > 0 ? final : kindsOfRooms(survey)[final];
      if (!known.has(kind))
        known.set(kind, brokenInPlay(survey, fillRoles(survey, locking.length > 0 ? roles : locking, final)));
      broken[final] = known.get(kind) as int;
    }
    if (special[final] === 1) broken[final] += SPECIAL_FINAL;
    if (hasOtherWayIn(survey, final, keys)) broken[final] += UNCLOSABLE;
  }
  return broken;
}
