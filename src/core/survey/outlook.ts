import { NONE } from "../base/dungeon.ts";
import { listFor } from "../layout/graph.ts";
import { type int, wholes } from "../runtime.ts";
import { type Board, DOES_DEED, handAfter, IS_SHUT, outcomeAt } from "./board.ts";

/** Where a player can walk on a board without a further deed. Each look replaces the last. */
export interface Outlook {
  board: Board;
  /** A place that ends the game, or NONE. */
  goal: int;
  /** Counts the looks. By place, each of these has the last in which it was met, could be walked, and led back. */
  look: int;
  met: Int32Array;
  walked: Int32Array;
  leadsBack: Int32Array;
  /** By place: the one that it was met from. */
  metFrom: Int32Array;
  /** The places that can be walked, nearest first, and the first on the board of those that lead back. */
  order: int[];
  home: int;
  /** The places beyond those that do a deed, and that are shut. */
  moves: int[];
  shut: int[];
  hand: int[];
}

export function outlookOn(board: Board, goal: int): Outlook {
  const { places } = board;
  return {
    board,
    goal,
    look: 0,
    met: wholes(places, 0),
    walked: wholes(places, 0),
    leadsBack: wholes(places, 0),
    metFrom: wholes(places, NONE),
    order: [],
    home: 0,
    moves: [],
    shut: [],
    hand: [],
  };
}

export function lookFrom(outlook: Outlook, origin: int, done: string): void {
  const { board, met, walked, metFrom } = outlook;
  const { first, items } = board.onward;
  outlook.look++;
  const { look } = outlook;
  const hand = handAfter(board, done);
  const order: int[] = [origin];
  outlook.order = order;
  outlook.hand = hand;
  outlook.moves = [];
  outlook.shut = [];
  met[origin] = look;
  walked[origin] = look;
  metFrom[origin] = NONE;
  let left = 0;
  while (left < order.length) {
    const place = order[left];
    left++;
    const end = first[place + 1];
    for (let arc = first[place]; arc < end; arc++) {
      const next = items[arc];
      if (met[next] === look) continue;
      met[next] = look;
      metFrom[next] = place;
      const outcome = outcomeAt(board, done, hand, next);
      if (outcome === IS_SHUT) outlook.shut.push(next);
      else if (outcome === DOES_DEED || next === outlook.goal) outlook.moves.push(next);
      else {
        walked[next] = look;
        order.push(next);
      }
    }
  }
  outlook.home = origin;
  for (const own of leadingTo(outlook, [origin], outlook.leadsBack)) outlook.home = Math.min(outlook.home, own);
}

/** Those `ends`, and the places that can be walked and lead to one. Each gets the look in `stamps`. */
export function leadingTo(outlook: Outlook, ends: int[], stamps: Int32Array): int[] {
  const { walked, look } = outlook;
  const { first, items } = outlook.board.back;
  const found = ends.slice();
  for (const end of ends) stamps[end] = look;
  let left = 0;
  while (left < found.length) {
    const place = found[left];
    left++;
    const end = first[place + 1];
    for (let arc = first[place]; arc < end; arc++) {
      const from = items[arc];
      if (walked[from] !== look || stamps[from] === look) continue;
      stamps[from] = look;
      found.push(from);
    }
  }
  return found;
}

/** Whether the player can make one of the moves and come back. */
export function comesBackFrom(outlook: Outlook, move: int): boolean {
  const { first, items } = outlook.board.onward;
  for (let arc = first[move]; arc < first[move + 1]; arc++)
    if (outlook.leadsBack[items[arc]] === outlook.look) return true;
  return false;
}

/** The places from which the goal could be reached if every lock were open, nearest first. */
export function leadingToGoal(outlook: Outlook): int[] {
  const { board, goal } = outlook;
  if (goal === NONE) return [];
  const seen = wholes(board.places, 0);
  const found: int[] = [goal];
  seen[goal] = 1;
  let done = 0;
  while (done < found.length) {
    for (const from of listFor(board.back, found[done])) {
      if (seen[from] === 0) found.push(from);
      seen[from] = 1;
    }
    done++;
  }
  return found;
}
