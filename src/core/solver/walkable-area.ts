import { NONE } from "../base/numbers.ts";
import { floodNodes } from "../layout/graph.ts";
import { type int, wholes } from "../runtime.ts";
import { handAfter, IS_KEY_EVENT, IS_SHUT, type KeyGraph, outcomeAt } from "./key-graph.ts";

/** Where a player can walk on a key graph without a further key event. Each `findWalkableFrom` replaces the last. */
export interface WalkableArea {
  keyGraph: KeyGraph;
  /** A region that ends the game, or NONE. */
  goal: int;
  /** Counts the searches. By region, the next three have the last search in which it was met, could be walked, and led back. */
  stamp: int;
  met: Int32Array;
  walked: Int32Array;
  leadsBack: Int32Array;
  /** By region: the one that it was met from. */
  metFrom: Int32Array;
  /** The regions that can be walked, nearest first, and the lowest in number of those that lead back. */
  order: int[];
  home: int;
  /** The regions at the area's edge: those whose entry is a key event or the goal, and those that are shut. */
  moves: int[];
  shut: int[];
  hand: int[];
}

export function walkableAreaOn(keyGraph: KeyGraph, goal: int): WalkableArea {
  const { regions } = keyGraph;
  return {
    keyGraph,
    goal,
    stamp: 0,
    met: wholes(regions, 0),
    walked: wholes(regions, 0),
    leadsBack: wholes(regions, 0),
    metFrom: wholes(regions, NONE),
    order: [],
    home: 0,
    moves: [],
    shut: [],
    hand: [],
  };
}

export function findWalkableFrom(walkable: WalkableArea, origin: int, done: string): void {
  const { keyGraph, met, walked, metFrom } = walkable;
  const { first, items } = keyGraph.onward;
  walkable.stamp++;
  const { stamp } = walkable;
  const hand = handAfter(keyGraph, done);
  const order: int[] = [origin];
  walkable.order = order;
  walkable.hand = hand;
  walkable.moves = [];
  walkable.shut = [];
  met[origin] = stamp;
  walked[origin] = stamp;
  metFrom[origin] = NONE;
  for (const region of order) {
    const end = first[region + 1];
    for (let arc = first[region]; arc < end; arc++) {
      const next = items[arc];
      if (met[next] === stamp) continue;
      met[next] = stamp;
      metFrom[next] = region;
      const outcome = outcomeAt(keyGraph, done, hand, next);
      if (outcome === IS_SHUT) walkable.shut.push(next);
      else if (outcome === IS_KEY_EVENT || next === walkable.goal) walkable.moves.push(next);
      else {
        walked[next] = stamp;
        order.push(next);
      }
    }
  }
  walkable.home = origin;
  for (const returning of leadingTo(walkable, [origin], walkable.leadsBack))
    walkable.home = Math.min(walkable.home, returning);
}

/** The `ends`, and the regions that can be walked and lead to one. Each gets this search's stamp in `stamps`. */
export function leadingTo(walkable: WalkableArea, ends: int[], stamps: Int32Array): int[] {
  const { walked, stamp } = walkable;
  const { first, items } = walkable.keyGraph.back;
  const found = ends.slice();
  for (const end of ends) stamps[end] = stamp;
  for (const region of found) {
    const end = first[region + 1];
    for (let arc = first[region]; arc < end; arc++) {
      const from = items[arc];
      if (walked[from] !== stamp || stamps[from] === stamp) continue;
      stamps[from] = stamp;
      found.push(from);
    }
  }
  return found;
}

/** Whether the player can make one of the moves and come back. */
export function comesBackFrom(walkable: WalkableArea, move: int): boolean {
  const { first, items } = walkable.keyGraph.onward;
  for (let arc = first[move]; arc < first[move + 1]; arc++)
    if (walkable.leadsBack[items[arc]] === walkable.stamp) return true;
  return false;
}

/** The regions from which the goal could be reached if every lock were open, nearest first. */
export function leadingToGoal(walkable: WalkableArea): int[] {
  const { keyGraph, goal } = walkable;
  if (goal === NONE) return [];
  return floodNodes(keyGraph.back, wholes(keyGraph.regions, 0), goal, 1);
}
