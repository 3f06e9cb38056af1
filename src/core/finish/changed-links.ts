import { pairKey } from "../base/dungeon.ts";
import { type Lock, NO_LOCK } from "../base/lock.ts";
import type { LevelCell, Link } from "../base/output.ts";
import { ownCellAt } from "../base/own-cells.ts";
import type { Choice } from "../final-room/choose.ts";
import { linksOf } from "../layout/layout.ts";
import { lockedRooms, lockOnRoom } from "../roles/placement.ts";
import { waysInto } from "../roles/ways-in.ts";
import type { int } from "../runtime.ts";
import type { Sealing } from "../sealing/sealing.ts";
import { idOf, type Survey } from "../survey/survey.ts";

/** The trusted links that are sealed or locked, each from the room outside. */
export function changedLinks(choice: Choice, sealing: Sealing): Link[] {
  const { survey, final } = choice;
  const links: Link[] = [];
  if (survey.layout.links.length === 0) return links;
  for (const pair of sealing.links) links.push(linkBetween(survey, pair.one, pair.other, NO_LOCK));
  // Two rooms with the same lock may be linked to each other.
  const listed: Set<int> = new Set();
  for (const room of lockedRooms(choice.placement)) {
    for (const from of waysInto(survey, final, room).linked) {
      if (listed.has(pairKey(from, room))) continue;
      listed.add(pairKey(from, room));
      links.push(linkBetween(survey, from, room, lockOnRoom(choice.placement, room)));
    }
  }
  return links;
}

/** A link as the game gets it. With NO_LOCK it is sealed. */
function linkBetween(survey: Survey, from: int, to: int, lock: Lock): Link {
  const { layout } = survey;
  const changed: Link = { from: idOf(survey, from), to: idOf(survey, to), state: lock.id === "" ? "sealed" : "door" };
  if (lock.id !== "") {
    changed.lock = lock.names[0];
    changed.needs = lock.names;
  }
  const cells: LevelCell[] = [];
  for (const link of linksOf(layout, to)) {
    if (link.one !== from && link.other !== from) continue;
    for (const end of link.cells) cells.push(ownCellAt(layout.dungeon, layout.grid, end));
  }
  if (cells.length > 0) changed.cells = cells;
  return changed;
}
