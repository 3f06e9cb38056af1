import { NONE } from "../base/dungeon.ts";
import { type int, numbers, real, wholes } from "../runtime.ts";
import {
  type Board,
  boardOf,
  doneAfter,
  doneAtStart,
  EVERY_NODE,
  handAfter,
  IS_CLEAR,
  IS_SHUT,
  outcomeAt,
} from "./board.ts";
import { type Explorer, plainExplorer } from "./explore.ts";
import { byRoom, columnOf } from "./measures.ts";
import { UNREACHED } from "./routes.ts";
import type { Survey } from "./survey.ts";

/** A visit is a place with a set of keys. */
const MOST_VISITS = 8_000_000;

/** A search by hops, over places and what has been done. */
interface Tour {
  board: Board;
  /** By the text of what has been done: its position in these three. */
  known: Map<string, int>;
  done: string[];
  hands: int[][];
  seen: Int32Array[];
}

/**
 * For each room, the hops of the shortest play that gets there. With a `goal`, only that one is sure to be measured.
 * Empty if there are too many sets of keys to try.
 */
export function shortestPlays(survey: Survey, explorer: Explorer, goal: int): Float64Array {
  const { rooms } = survey.layout.graph;
  const board = boardOf(survey.layout, survey.start, explorer, EVERY_NODE);
  const { first, items } = board.onward;
  const tour: Tour = { board, known: new Map(), done: [], hands: [], seen: [] };
  const column = numbers(rooms, Infinity);
  let missing = survey.routes.order.length;
  // Each entry is a place and a position in the tour.
  let queue: int[] = [0, turnFor(tour, doneAtStart(board))];
  let hops = 0;
  while (queue.length > 0) {
    const later: int[] = [];
    let left = 0;
    while (left < queue.length) {
      const place = queue[left];
      const turn = queue[left + 1];
      const node = board.nodeOf[place];
      left += 2;
      if (node < rooms && column[node] === Infinity) {
        column[node] = hops;
        missing--;
        if (node === goal || (goal === NONE && missing === 0)) return column;
      }
      const end = first[place + 1];
      for (let arc = first[place]; arc < end; arc++) {
        const next = items[arc];
        const outcome = outcomeAt(board, tour.done[turn], tour.hands[turn], next);
        if (outcome === IS_SHUT) continue;
        const after = outcome === IS_CLEAR ? turn : turnFor(tour, doneAfter(board, tour.done[turn], next));
        if (tour.seen[after][next] === 1) continue;
        tour.seen[after][next] = 1;
        const waiting = board.nodeOf[next] < rooms ? later : queue;
        waiting.push(next);
        waiting.push(after);
      }
      if (real(tour.done.length) * board.places > MOST_VISITS) return numbers(0, 0);
    }
    queue = later;
    hops++;
  }
  return column;
}

function turnFor(tour: Tour, done: string): int {
  if (!tour.known.has(done)) {
    tour.board.layout.work.keySets++;
    tour.known.set(done, tour.done.length);
    tour.done.push(done);
    tour.hands.push(handAfter(tour.board, done));
    tour.seen.push(wholes(tour.board.places, 0));
  }
  return tour.known.get(done) as int;
}

/** With the map's own locks. UNREACHED throughout if there are too many sets of keys to try. */
export function measureJourneys(survey: Survey): Float64Array {
  if (survey.layout.locksOf.size === 0) return byRoom(survey, survey.routes.hops, 1);
  const column = shortestPlays(survey, plainExplorer(), NONE);
  return column.length > 0 ? column : columnOf(survey, UNREACHED);
}
