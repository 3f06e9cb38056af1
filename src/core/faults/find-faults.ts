import { isFloorTile } from "../base/dungeon.ts";
import { cellAt } from "../base/geometry.ts";
import { missingKey, nameOfKey } from "../base/lock.ts";
import { NONE } from "../base/numbers.ts";
import type { Fault, FaultKind } from "../base/output.ts";
import { quote } from "../base/text.ts";
import { reachOf } from "../final-room/breakage.ts";
import type { Choice } from "../final-room/choose.ts";
import { NO_DIAGONALS } from "../layout/diagonals.ts";
import { type Doorway, positionsOf } from "../layout/doorway.ts";
import { unsoundDoorways } from "../layout/doorway-flaws.ts";
import { doorwaysOf, inReadingOrder, type Layout, lockAt } from "../layout/layout.ts";
import { UNCLOSABLE, UNSOLVABLE } from "../preset/broken.ts";
import { softlocksWith } from "../roles/placement.ts";
import type { int } from "../runtime.ts";
import type { Survey } from "../survey/survey.ts";
import { bypassedLocks } from "./bypassed-locks.ts";
import { cellOfNode, cornerOf, faultAt, roomByGate, roomName } from "./locate-fault.ts";
import { softlockFault } from "./softlock-story.ts";
import { unwalkableCorridors } from "./unwalkable-corridors.ts";

/** All of a level's faults, whether or not the preset allows them. */
export function findFaults(choice: Choice, broken: int): Fault[] {
  const { survey, final, placement } = choice;
  const { layout } = survey;
  const faults: Fault[] = [];
  for (const index of inReadingOrder(layout, unsoundDoorways(layout)))
    faults.push(unsoundFault(survey, layout.doorways[index]));
  for (const corridor of unwalkableCorridors(layout)) {
    const { x, y } = corridor.segments[0];
    const ends = `from ${roomName(survey, corridor.from)} to ${roomName(survey, corridor.to)}`;
    faults.push(faultAt(survey, "unwalkable", corridor.from, { x, y }, `the corridor ${ends} cannot be walked`));
  }
  if ((broken & UNCLOSABLE) !== 0) faults.push(unclosableFault(survey, final));
  for (const node of reachOf(survey, placement).unsolvable) faults.push(lockFault(survey, "unsolvable", node));
  if ((broken & UNSOLVABLE) !== 0)
    for (const playthroughs of softlocksWith(survey, placement))
      faults.push(softlockFault(survey, playthroughs, final));
  for (const lock of bypassedLocks(survey, placement)) faults.push(lockFault(survey, "bypassed", lock));
  return faults;
}

function unsoundFault(survey: Survey, doorway: Doorway): Fault {
  const { room, x, y } = doorway;
  const box = survey.layout.boxes[room];
  if (doorway.width === 1 && (doorway.along === 1 ? box.width : box.height) > 1)
    return faultAt(survey, "corner", room, { x, y }, `a corridor takes the corner of ${roomName(survey, room)}`);
  return faultAt(survey, "along-wall", room, { x, y }, `a corridor runs along the wall of ${roomName(survey, room)}`);
}

function unclosableFault(survey: Survey, final: int): Fault {
  const { layout } = survey;
  let gap = cornerOf(survey.dungeon.rooms[final]);
  let why = "";
  // The last, in reading order.
  let leak = NONE;
  for (const step of layout.diagonals.get(final) ?? NO_DIAGONALS) leak = Math.max(leak, step.to);
  if (leak !== NONE) {
    gap = cellAt(layout.grid, leak);
    why = ", as a diagonal step leads into it";
  }
  for (const index of inReadingOrder(layout, doorwaysOf(layout, final))) {
    const { x, y, sound, thoroughfare } = layout.doorways[index];
    if (sound && !thoroughfare) continue;
    gap = { x, y };
    why =
      sound && layout.markedDoorways.has(index)
        ? `, as ${markName(layout, layout.doorways[index])} lies in its doorway`
        : "";
    break;
  }
  return faultAt(survey, "unclosable", final, gap, `the final ${roomName(survey, final)} cannot be closed${why}`);
}

/** The mark in a doorway, with its character if the tiles have one. */
function markName(layout: Layout, doorway: Doorway): string {
  const { tiles, origin } = layout.dungeon;
  for (const here of positionsOf(doorway)) {
    const { x, y } = cellAt(layout.grid, here);
    if (tiles.length === 0 || layout.grid.stride > 1 || !layout.marks.has(here) || !isFloorTile(layout.dungeon, x, y))
      continue;
    const tile = tiles[y - origin.y].charAt(x - origin.x);
    if (tile !== "." && tile !== layout.dungeon.tileset.floor) return `the mark ${quote(tile)}`;
  }
  return "a mark";
}

function lockFault(survey: Survey, kind: FaultKind, node: int): Fault {
  const room = roomByGate(survey, node);
  const lock = lockAt(survey.layout, node);
  const missing = missingKey(lock, survey.access.secretKeys);
  const quoted: string[] = [];
  for (const name of lock.names) quoted.push(quote(name));
  const keys = quoted.join(" and ");
  const isOne = quoted.length === 1;
  const where = `a lock by ${roomName(survey, room)}`;
  let what = `the key ${quote(nameOfKey(lock, missing))} to ${where} cannot be fetched`;
  if (kind === "bypassed")
    what = `${where} shuts nothing off, as a way round it ${isOne ? "needs no key" : "does not need all of"} ${keys}`;
  else if (missing === "") what = `no play brings ${isOne ? "a key" : "the keys"} ${keys} to ${where}`;
  return faultAt(survey, kind, room, cellOfNode(survey, node, room), what);
}
