import { NONE } from "../base/dungeon.ts";
import { lowerCase } from "../base/letter-case.ts";
import { type Lock, nameOfKey } from "../base/lock.ts";
import type { Gate } from "../layout/gates.ts";
import { type Lists, listFor, listsOneWay } from "../layout/graph.ts";
import type { Layout } from "../layout/layout.ts";
import { type int, wholes } from "../runtime.ts";
import { type Explorer, isWalled, lockMet } from "./explore.ts";

/** Something that a player has or has not done: taken a key that lasts, emptied a room of a spent kind, or spent one on a lock. */
export interface Deed {
  /** A position in the board's keys, and how many of that key it adds to the hand. */
  key: int;
  worth: int;
}

/**
 * The graph as one explorer meets it. A place is a gate, a room with a key or a lock, the goal, or all that hangs together
 * between those. The start's is the first.
 */
export interface Board {
  layout: Layout;
  places: int;
  /** By node, where NONE is a secret door that is not found; and by place, one of its nodes. */
  placeOf: Int32Array;
  nodeOf: int[];
  /** A link is passed whole, so one that spends a key may have a place for each direction. By such a place: where it is entered. */
  enteredFrom: Map<int, int>;
  onward: Lists;
  back: Lists;
  /** Those that some lock needs, as they were written, and the position of each by its name in lower case. */
  keys: string[];
  keyNumbers: Map<string, int>;
  isSpent: boolean[];
  /** The first are the taking of each key that lasts. */
  deeds: Deed[];
  /** By place: the keys that it needs, a spent one as often as it is used up, and the deeds that entering it does. */
  needs: int[][];
  does: int[][];
}

const NO_DEEDS: int[] = [];

/** With EVERY_NODE for the `goal`, each node is a place. */
export const EVERY_NODE = -2;

export function boardOf(layout: Layout, start: int, explorer: Explorer, goal: int): Board {
  const { nodes, onward } = layout.graph;
  const placeOf = wholes(nodes, NONE);
  const board: Board = {
    layout,
    places: 0,
    placeOf,
    nodeOf: [],
    enteredFrom: new Map(),
    onward,
    back: onward,
    keys: [],
    keyNumbers: new Map(),
    isSpent: [],
    deeds: [],
    needs: [],
    does: [],
  };
  const apart = wholes(nodes, goal === EVERY_NODE ? 1 : 0);
  if (goal >= 0) apart[goal] = 1;
  for (const gate of layout.gates) apart[gate.node] = 1;
  for (const gate of layout.gates) addKeys(board, gate.lock);
  for (const locked of explorer.needs.keys()) {
    addKeys(board, explorer.needs.get(locked) as Lock);
    apart[locked] = 1;
  }
  for (const holder of explorer.gives.keys()) apart[holder] = 1;
  const { rooms } = layout.dungeon;
  for (let room = 0; room < rooms.length; room++)
    for (const held of rooms[room].keys) if (board.keyNumbers.has(held)) apart[room] = 1;

  addPlace(board, explorer, start, apart);
  const moves: int[] = [];
  let done = 0;
  while (done < board.places) {
    spreadPlace(board, explorer, done, apart, moves);
    done++;
  }
  board.onward = listsOneWay(board.places, moves, 0);
  board.back = listsOneWay(board.places, moves, 1);
  return board;
}

function addKeys(board: Board, lock: Lock): void {
  for (const key of lock.keys) {
    if (board.keyNumbers.has(key)) continue;
    board.keyNumbers.set(key, board.keys.length);
    board.deeds.push({ key: board.keys.length, worth: 1 });
    board.keys.push(nameOfKey(lock, key));
    board.isSpent.push(board.layout.dungeon.spent.includes(key));
  }
}

function addPlace(board: Board, explorer: Explorer, node: int, apart: Int32Array): void {
  const { layout, keyNumbers } = board;
  board.placeOf[node] = board.places;
  board.nodeOf.push(node);
  board.places++;
  const isRoom = node < layout.graph.rooms;
  const { names } = lockMet(layout, explorer, node);
  let needed = NO_DEEDS;
  let does = NO_DEEDS;
  if (names.length > 0) {
    needed = [];
    does = [];
  }
  for (const written of names) {
    const key = keyNumbers.get(lowerCase(written)) as int;
    if (board.isSpent[key]) does.push(deedFor(board, key, -1));
    if (board.isSpent[key] || !needed.includes(key)) needed.push(key);
  }
  board.needs.push(needed);
  if (isRoom && apart[node] === 1) {
    const found = layout.dungeon.rooms[node].keys.slice();
    if (explorer.gives.has(node)) found.push(explorer.gives.get(node) as string);
    does = [];
    for (const name of found) if (keyNumbers.has(name)) does.push(deedFor(board, keyNumbers.get(name) as int, 1));
  }
  board.does.push(does);
}

function deedFor(board: Board, key: int, worth: int): int {
  if (!board.isSpent[key]) return key;
  board.deeds.push({ key, worth });
  return board.deeds.length - 1;
}

/** Gives a place its other nodes, and adds the places that it leads to. */
function spreadPlace(board: Board, explorer: Explorer, place: int, apart: Int32Array, moves: int[]): void {
  const { layout, placeOf } = board;
  const { first, items } = layout.graph.onward;
  const queue: int[] = [board.nodeOf[place]];
  const behind = board.enteredFrom.get(place) ?? NONE;
  let done = 0;
  while (done < queue.length) {
    const node = queue[done];
    done++;
    const end = first[node + 1];
    for (let arc = first[node]; arc < end; arc++) {
      const next = items[arc];
      if (placeOf[next] === place || next === behind || isWalled(explorer, node, next)) continue;
      if (layout.graph.shut[next] === 1 && !explorer.findsSecrets && (layout.gateAt.get(next) as Gate).secret) continue;
      if (placeOf[next] === NONE && apart[node] + apart[next] === 0) {
        placeOf[next] = place;
        queue.push(next);
        continue;
      }
      const isFirst = placeOf[next] === NONE;
      if (isFirst) addPlace(board, explorer, next, apart);
      moves.push(place);
      moves.push(isPassedWhole(board, next) ? directionOver(board, placeOf[next], node, isFirst) : placeOf[next]);
    }
  }
}

function spendsKey(board: Board, place: int): boolean {
  for (const key of board.needs[place]) if (board.isSpent[key]) return true;
  return false;
}

/** Where every move can be undone, it makes no difference. */
function isPassedWhole(board: Board, node: int): boolean {
  const { graph, firstPassageLink } = board.layout;
  if (!graph.isDirected || node < firstPassageLink || !spendsKey(board, board.placeOf[node])) return false;
  const ends = listFor(graph.beside, node);
  return ends[0] !== ends[1];
}

/** The place for passing a link from this end: its own if that `isUnused`, and otherwise a twin. */
function directionOver(board: Board, link: int, end: int, isUnused: boolean): int {
  if (!isUnused) {
    board.nodeOf.push(board.nodeOf[link]);
    board.needs.push(board.needs[link]);
    board.does.push(board.does[link]);
    board.places++;
  }
  board.enteredFrom.set(board.places - 1, end);
  return board.places - 1;
}

// What a player has done is a text, with 1 or 0 for each deed.

const DONE = 49;

export function doneAtStart(board: Board): string {
  const digits: string[] = [];
  while (digits.length < board.deeds.length) digits.push("0");
  return doneAfter(board, digits.join(""), 0);
}

export function doneAfter(board: Board, before: string, place: int): string {
  let done = before;
  for (const deed of board.does[place]) done = `${done.slice(0, deed)}1${done.slice(deed + 1, done.length)}`;
  return done;
}

export function isDone(done: string, deed: int): boolean {
  return done.charCodeAt(deed) === DONE;
}

/** By key, how many are in hand. */
export function handAfter(board: Board, done: string): int[] {
  const { deeds } = board;
  const hand: int[] = [];
  while (hand.length < board.keys.length) hand.push(0);
  for (let deed = 0; deed < deeds.length; deed++) if (isDone(done, deed)) hand[deeds[deed].key] += deeds[deed].worth;
  return hand;
}

// What comes of trying to enter a place.
export const IS_SHUT = 0;
export const IS_CLEAR = 1;
export const DOES_DEED = 2;

export function outcomeAt(board: Board, done: string, hand: int[], place: int): int {
  let outcome = IS_CLEAR;
  for (const deed of board.does[place]) if (!isDone(done, deed)) outcome = DOES_DEED;
  if (board.needs[place].length === 0 || keyShortFor(board, hand, place) === NONE) return outcome;
  return outcome === IS_CLEAR && spendsKey(board, place) ? IS_CLEAR : IS_SHUT;
}

/** The first of a place's keys of which too few are in hand, or NONE. */
export function keyShortFor(board: Board, hand: int[], place: int): int {
  const needed = board.needs[place];
  for (const key of needed) {
    let left = hand[key];
    for (const other of needed) if (other === key) left--;
    if (left < 0) return key;
  }
  return NONE;
}
