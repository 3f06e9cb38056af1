import type { Rect } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { type Doorway, positionsOf } from "../layout/doorway.ts";
import { nodeAt } from "../layout/grid.ts";
import { hasOpenGates, placeKey } from "../layout/layout.ts";
import { mayStep } from "../layout/one-way.ts";
import { rankOfWay, type WayRanks, wayRanksOn } from "../layout/way-ranks.ts";
import { type int, wholes } from "../runtime.ts";
import type { Survey } from "./survey.ts";

/** For each room, the doorway that it would keep as the final room. NONE where no passage leads to its parent. */
export function entrancesOf(survey: Survey): Int32Array {
  if (survey.entrances.length > 0) return survey.entrances;
  const { doorways, boxes } = survey.layout;
  const { first, items } = survey.layout.meetings;
  const { parent } = survey.routes;
  const entrances = wholes(boxes.length, NONE);
  const ranks = wayRanksOn(survey.layout);
  const isGatedMap = hasOpenGates(survey.layout);
  for (let index = 0; index < doorways.length; index++) {
    const doorway = doorways[index];
    const { room, passage } = doorway;
    const from = parent[room];
    if (from === NONE) continue;
    const at = first[passage];
    const beyond = first[passage + 1] === at + 2 ? items[at] + items[at + 1] - room : parent[passage];
    if (isGatedMap ? !isOnRoute(survey, doorway) : beyond !== from) continue;
    const rival = entrances[room];
    if (rival === NONE || isBetterEntrance(ranks, index, rival, from)) entrances[room] = index;
  }
  survey.entrances = entrances;
  return entrances;
}

/** Whether a room's parent leads in by this doorway as early as by any, with the keys that it takes. */
function isOnRoute(survey: Survey, doorway: Doorway): boolean {
  const { grid } = survey.layout;
  const { hops, parent } = survey.routes;
  const { room, inward } = doorway;
  for (const here of positionsOf(doorway)) {
    const way = nodeAt(grid, here);
    if (parent[way] === parent[room] && hops[way] + 1 === hops[room] && mayStep(grid, here, here + inward)) return true;
  }
  return false;
}

/** Of two doorways, the better way wins, then the one nearest the parent's centre, then the northern, then the western. */
function isBetterEntrance(ranks: WayRanks, index: int, rivalIndex: int, parent: int): boolean {
  const rank = rankOfWay(ranks, index, parent);
  const rivalRank = rankOfWay(ranks, rivalIndex, parent);
  if (rank !== rivalRank) return rank > rivalRank;
  const { doorways, boxes } = ranks.layout;
  const doorway = doorways[index];
  const rival = doorways[rivalIndex];
  const lead = remoteness(rival, boxes[parent]) - remoteness(doorway, boxes[parent]);
  return lead === 0 ? placeKey(doorway.position, doorway.side) < placeKey(rival.position, rival.side) : lead > 0;
}

/** The squared distance from a doorway's centre to a room's. */
function remoteness(doorway: Doorway, room: Rect): number {
  const isEastward = doorway.along === 1;
  const east = doorway.x - room.x + ((isEastward ? doorway.width : 1) - room.width) / 2;
  const south = doorway.y - room.y + ((isEastward ? 1 : doorway.width) - room.height) / 2;
  return east * east + south * south;
}
