import { NONE } from "../base/numbers.ts";
import type { Layout } from "../layout/layout.ts";
import { type int, numbers, real, wholes } from "../runtime.ts";
import { type Explorer, isWalled, plainExplorer } from "../solver/explore.ts";
import {
  doneAfter,
  doneAtStart,
  EVERY_NODE,
  handAfter,
  IS_CLEAR,
  IS_SHUT,
  type KeyGraph,
  keyGraphOf,
  outcomeAt,
} from "../solver/key-graph.ts";
import { UNREACHED } from "../survey/routes.ts";
import { byRoom, columnOf, type Survey } from "../survey/survey.ts";

/** A visit is a region with a set of keys. */
const MOST_VISITS = 8_000_000;

/** A breadth-first search over the regions and the key events that are done. */
interface JourneySearch {
  keyGraph: KeyGraph;
  /** By the text of what has been done: its position in these three. */
  known: Map<string, int>;
  done: string[];
  hands: int[][];
  seen: Int32Array[];
}

/**
 * For each room, the hops of the shortest playthrough that gets there. With a `goal`, only that one is sure to be
 * measured. Empty if there are too many sets of keys to try.
 */
export function shortestJourneys(survey: Survey, explorer: Explorer, goal: int): Float64Array {
  const { rooms } = survey.layout.graph;
  const keyGraph = keyGraphOf(survey.layout, survey.start, explorer, EVERY_NODE);
  const { first, items } = keyGraph.onward;
  const search: JourneySearch = { keyGraph, known: new Map(), done: [], hands: [], seen: [] };
  const column = numbers(rooms, Infinity);
  let missing = survey.routes.order.length;
  // Each entry is a region and a position in the search.
  let queue: int[] = [0, keySetFor(search, doneAtStart(keyGraph))];
  let hops = 0;
  while (queue.length > 0) {
    const later: int[] = [];
    let left = 0;
    while (left < queue.length) {
      const region = queue[left];
      const keySet = queue[left + 1];
      const node = keyGraph.nodeOf[region];
      left += 2;
      if (node < rooms && column[node] === Infinity) {
        column[node] = hops;
        missing--;
        if (node === goal || (goal === NONE && missing === 0)) return column;
      }
      const end = first[region + 1];
      for (let arc = first[region]; arc < end; arc++) {
        const next = items[arc];
        const outcome = outcomeAt(keyGraph, search.done[keySet], search.hands[keySet], next);
        if (outcome === IS_SHUT) continue;
        const after = outcome === IS_CLEAR ? keySet : keySetFor(search, doneAfter(keyGraph, search.done[keySet], next));
        if (search.seen[after][next] === 1) continue;
        search.seen[after][next] = 1;
        const waiting = keyGraph.nodeOf[next] < rooms ? later : queue;
        waiting.push(next);
        waiting.push(after);
      }
      if (real(search.done.length) * keyGraph.regions > MOST_VISITS) return numbers(0, 0);
    }
    queue = later;
    hops++;
  }
  return column;
}

function keySetFor(search: JourneySearch, done: string): int {
  if (!search.known.has(done)) {
    search.keyGraph.layout.effort.keySets++;
    search.known.set(done, search.done.length);
    search.done.push(done);
    search.hands.push(handAfter(search.keyGraph, done));
    search.seen.push(wholes(search.keyGraph.regions, 0));
  }
  return search.known.get(done) as int;
}

/**
 * The fast path of `shortestJourneys`, for a map with no gate and nothing one-way, where only the `goal` is locked and takes one `key`.
 * The journey then leads to a room with that key, and from there to the goal.
 */
export function journeyByOneKey(survey: Survey, explorer: Explorer, key: string, goal: int): number {
  const { layout } = survey;
  const fromStart = hopsFrom(layout, explorer, survey.start, goal);
  const fromGoal = hopsFrom(layout, explorer, goal, NONE);
  let shortest: number = Infinity;
  for (let room = 0; room < layout.graph.rooms; room++) {
    if (fromStart[room] === UNREACHED || fromGoal[room] === UNREACHED) continue;
    if (explorer.gives.has(room) || layout.dungeon.rooms[room].keys.includes(key))
      shortest = Math.min(shortest, real(fromStart[room] + fromGoal[room]));
  }
  return shortest;
}

/** The hops to each node, for an explorer who never enters the `avoided` room. */
function hopsFrom(layout: Layout, explorer: Explorer, origin: int, avoided: int): Int32Array {
  const { rooms, nodes } = layout.graph;
  const { first, items } = layout.graph.onward;
  const hops = wholes(nodes, UNREACHED);
  hops[origin] = 0;
  const roomQueue: int[] = [origin];
  const wayQueue: int[] = [];
  let roomsDone = 0;
  let waysDone = 0;
  // A way costs no hop, so all ways go before the next room.
  while (roomsDone < roomQueue.length || waysDone < wayQueue.length) {
    const node = waysDone < wayQueue.length ? wayQueue[waysDone] : roomQueue[roomsDone];
    if (node < rooms) roomsDone++;
    else waysDone++;
    const end = first[node + 1];
    for (let arc = first[node]; arc < end; arc++) {
      const next = items[arc];
      if (hops[next] !== UNREACHED || next === avoided || isWalled(explorer, node, next)) continue;
      hops[next] = next < rooms ? hops[node] + 1 : hops[node];
      if (next < rooms) roomQueue.push(next);
      else wayQueue.push(next);
    }
  }
  return hops;
}

/** The fact `journey` with the map's own locks, and none of the roles'. UNREACHED throughout if there are too many sets of keys to try. */
export function measureJourneys(survey: Survey): Float64Array {
  if (survey.layout.locksOf.size === 0) return byRoom(survey, survey.routes.hops, 1);
  const column = shortestJourneys(survey, plainExplorer(), NONE);
  return column.length > 0 ? column : columnOf(survey, UNREACHED);
}
