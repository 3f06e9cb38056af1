import { NONE } from "../base/dungeon.ts";
import { listFor } from "../layout/graph.ts";
import { isOneWay, type Layout, MOST_SITUATIONS } from "../layout/layout.ts";
import { type int, wholes } from "../runtime.ts";
import { type Board, boardOf, doneAfter, doneAtStart, isDone } from "./board.ts";
import { type Explored, type Explorer, explore, explorerText } from "./explore.ts";
import { comesBackFrom, leadingTo, leadingToGoal, lookFrom, type Outlook, outlookOn } from "./outlook.ts";

// Every way to play a map on which a move may be past undoing. A play has only so many deeds, so it fails just if it comes
// to a place from which neither the goal nor any further deed can be reached.

/** Where a player stands after a deed, and what has been done. */
export interface Situation {
  place: int;
  done: string;
  /** The same without the deeds that are free. */
  chosen: string;
  /** The situation before it, and the place that was entered from there. NONE at the start. */
  before: int;
  move: int;
}

export interface Plays {
  outlook: Outlook;
  /** Those with the fewest deeds first. */
  situations: Situation[];
  /** By place: 1 if some play gets there. */
  visited: Int32Array;
  /** The situation from which a player can get stuck, and where. NONE if there is none. */
  losing: int;
  stuckAt: int;
  /** The pick has come to its limit of situations. */
  gaveUp: boolean;
}

/** The searches from one start on one layout that came to an end, by their goal and their explorer. */
export interface Searches {
  layout: Layout;
  start: int;
  finished: Map<string, Plays>;
}

export function searchesFrom(layout: Layout, start: int): Searches {
  return { layout, start, finished: new Map() };
}

/** What has been proved once stays so, however little is left of the limit. */
function playsFor(searches: Searches, explorer: Explorer, goal: int): Plays {
  const { layout, start, finished } = searches;
  const key = `${goal} ${explorerText(explorer, layout.graph.nodes)}`;
  if (finished.has(key)) return finished.get(key) as Plays;
  const plays = tryPlays(layout, start, explorer, goal);
  if (!plays.gaveUp) finished.set(key, plays);
  return plays;
}

/** With a `goal`, which is a node, it ends at the first play that fails. Without one, it ends once every place is visited. */
function tryPlays(layout: Layout, start: int, explorer: Explorer, goal: int): Plays {
  const board = boardOf(layout, start, explorer, goal);
  const outlook = outlookOn(board, goal === NONE ? NONE : board.placeOf[goal]);
  const atStart = doneAtStart(board);
  const situations: Situation[] = [{ place: 0, done: atStart, chosen: atStart, before: NONE, move: NONE }];
  const plays: Plays = {
    outlook,
    situations,
    visited: wholes(board.places, 0),
    losing: NONE,
    stuckAt: NONE,
    gaveUp: false,
  };
  const beyond = pastReturn(board, outlook.goal);
  const isWanted = wholes(board.keys.length, 0);
  for (const place of beyond) for (const wanted of board.needs[place]) isWanted[wanted] = 1;
  if (beyond.length > 0 && outlook.goal !== NONE) for (const last of board.needs[outlook.goal]) isWanted[last] = 1;
  const hopeful = wholes(board.places, 0);
  for (const near of leadingToGoal(outlook)) hopeful[near] = 1;
  const goesOn = wholes(board.places, 0);
  const known: Set<string> = new Set();
  let unvisited = 0;
  for (let at = 0; at < board.places; at++) if (board.placeOf[board.nodeOf[at]] === at) unvisited++;
  const { work } = layout;
  let tried = 0;
  while (tried < situations.length) {
    const situation = situations[tried];
    tried++;
    doWhatIsFree(outlook, situation, isWanted);
    for (const walked of outlook.order) {
      const visited = board.placeOf[board.nodeOf[walked]];
      unvisited -= 1 - plays.visited[visited];
      plays.visited[visited] = 1;
    }
    if (goal === NONE && unvisited === 0) break;
    if (goal !== NONE) {
      plays.stuckAt = firstDeadEnd(outlook, hopeful, goesOn);
      if (plays.stuckAt !== NONE) {
        plays.losing = tried - 1;
        break;
      }
      if (beyond.length === 0 && outlook.moves.includes(outlook.goal)) continue;
    }
    for (const move of outlook.moves) {
      if (move === outlook.goal) continue;
      const chosen = doneAfter(board, situation.chosen, move);
      const place = comesBackFrom(outlook, move) ? outlook.home : move;
      // Where every step can be walked back, all the rest follows from the locks on which keys were spent.
      const key = layout.graph.isDirected ? `${place} ${doneAfter(board, situation.done, move)}` : chosen;
      if (known.has(key)) continue;
      plays.gaveUp = work.situations >= MOST_SITUATIONS;
      if (plays.gaveUp) return plays;
      work.situations++;
      known.add(key);
      situations.push({ place, done: doneAfter(board, situation.done, move), chosen, before: tried - 1, move });
    }
  }
  return plays;
}

function firstDeadEnd(outlook: Outlook, hopeful: Int32Array, goesOn: Int32Array): int {
  leadingTo(outlook, outlook.moves, goesOn);
  for (const place of outlook.order) if (hopeful[place] === 0 || goesOn[place] !== outlook.look) return place;
  return NONE;
}

/**
 * Does the deeds that no play is the worse for leaving out: taking a key that is not `wanted` past a point of no return,
 * and opening locks for all of which there are keys in hand. It leaves the outlook from there.
 */
function doWhatIsFree(outlook: Outlook, situation: Situation, isWanted: Int32Array): void {
  const { board } = outlook;
  let before = "-";
  while (situation.done !== before) {
    before = situation.done;
    lookFrom(outlook, situation.place, before);
    for (const move of outlook.moves) {
      if (move !== outlook.goal && comesBackFrom(outlook, move) && isFree(outlook, before, move, isWanted))
        situation.done = doneAfter(board, situation.done, move);
    }
  }
}

function isFree(outlook: Outlook, done: string, move: int, isWanted: Int32Array): boolean {
  const { deeds, does } = outlook.board;
  for (const own of does[move]) {
    const { key, worth } = deeds[own];
    if (worth > 0 && isWanted[key] === 1) return false;
    if (worth > 0) continue;
    let spare = outlook.hand[key];
    for (let deed = 0; deed < deeds.length; deed++)
      if (deeds[deed].key === key && deeds[deed].worth < 0 && !isDone(done, deed)) spare--;
    if (spare < 0) return false;
  }
  return true;
}

/** The places from which a player may be unable to get back, with every lock open. Without keys it is of no account. */
function pastReturn(board: Board, goal: int): int[] {
  const beyond: int[] = [];
  if (!board.layout.graph.isDirected || board.keys.length === 0) return beyond;
  const isBeyond = wholes(board.places, 0);
  const searched = wholes(board.places, 0);
  if (goal !== NONE) isBeyond[goal] = 1;
  let done = 0;
  for (let place = 0; place < board.places; place++) {
    const node = board.nodeOf[place];
    if (isBeyond[place] === 1 || !isOneWay(board.layout, node) || loopsBack(board, place, isBeyond, searched)) continue;
    isBeyond[place] = 1;
    beyond.push(place);
    while (done < beyond.length) {
      for (const next of listFor(board.onward, beyond[done])) {
        if (isBeyond[next] === 0) beyond.push(next);
        isBeyond[next] = 1;
      }
      done++;
    }
  }
  return beyond;
}

/** Whether a one-way gate has just two sides, and a way past no lock leads from the far one back to the near. */
function loopsBack(board: Board, gate: int, isBeyond: Int32Array, searched: Int32Array): boolean {
  const entries = listFor(board.back, gate);
  const sides = listFor(board.onward, gate);
  if (entries.length !== 1 || sides.length !== 1 || board.needs[gate].length > 0) return false;
  const queue: int[] = [gate];
  let done = 0;
  while (done < queue.length) {
    for (const next of listFor(board.onward, queue[done])) {
      if (searched[next] === gate + 1 || isBeyond[next] === 1 || board.needs[next].length > 0) continue;
      if (next === entries[0]) return true;
      searched[next] = gate + 1;
      queue.push(next);
    }
    done++;
  }
  return false;
}

/** How far some play gets. */
export function exploreByPlays(searches: Searches, explorer: Explorer): Explored {
  const { layout, start } = searches;
  const explored = explore(layout, start, explorer);
  if (!layout.hasHazards || layout.locksOf.size + explorer.needs.size === 0) return explored;
  const plays = playsFor(searches, explorer, NONE);
  const { placeOf } = plays.outlook.board;
  explored.isSure = !plays.gaveUp;
  if (explored.isSure) for (const node of explored.queue) explored.reached[node] = plays.visited[placeOf[node]];
  return explored;
}

/** The plays of which one fails to reach the final room, if there are such: for a player who finds no secret door, or all. */
export function losingPlays(searches: Searches, player: Explorer, final: int): Plays[] {
  const lost: Plays[] = [];
  let hasSecrets = false;
  for (const gate of searches.layout.shutGates) if (gate.secret) hasSecrets = true;
  const { findsSecrets } = player;
  for (let finds = 0; finds <= (hasSecrets ? 1 : 0); finds++) {
    player.findsSecrets = finds === 1;
    const plays = playsFor(searches, player, final);
    if (plays.losing === NONE && !plays.gaveUp) continue;
    lost.push(plays);
    break;
  }
  player.findsSecrets = findsSecrets;
  return lost;
}
