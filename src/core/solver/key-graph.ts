import { lowerCase } from "../base/letter-case.ts";
import { type Lock, nameOfKey } from "../base/lock.ts";
import { NONE } from "../base/numbers.ts";
import type { Gate } from "../layout/gates.ts";
import { type Adjacency, listFor, listsOneWay } from "../layout/graph.ts";
import type { Layout } from "../layout/layout.ts";
import { type int, wholes } from "../runtime.ts";
import { type Explorer, isWalled, lockMet } from "./explore.ts";

/** Something that happens at most once in a game: a key that lasts is taken, a room's key of a spent kind is taken, or one is spent on a lock. */
export interface KeyEvent {
  /** A position in the key graph's keys, and how many of that key the event adds to the hand. */
  key: int;
  change: int;
}

/**
 * The graph as one explorer meets it, shrunk to what matters for keys. A region is a gate, a room with a key or a lock,
 * the goal, or all that hangs together between those. The start's is the first.
 */
export interface KeyGraph {
  layout: Layout;
  regions: int;
  /** By node, where NONE is a secret door that is not found; and by region, one of its nodes. */
  regionOf: Int32Array;
  nodeOf: int[];
  /** A link is passed whole, so one that spends a key may have a region for each direction. By such a region: where it is entered. */
  enteredFrom: Map<int, int>;
  onward: Adjacency;
  back: Adjacency;
  /** The keys that some lock needs, as they were written, and the position of each by its name in lower case. */
  keys: string[];
  keyNumbers: Map<string, int>;
  isSpent: boolean[];
  /** The first events are the taking of each key that lasts. */
  events: KeyEvent[];
  /** By region: the keys that it needs, a spent one as often as it is used up, and the events of entering it. */
  needs: int[][];
  eventsOf: int[][];
}

const NO_EVENTS: int[] = [];

/** With EVERY_NODE for the `goal`, each node is a region. */
export const EVERY_NODE = -2;

export function keyGraphOf(layout: Layout, start: int, explorer: Explorer, goal: int): KeyGraph {
  const { nodes, onward } = layout.graph;
  const regionOf = wholes(nodes, NONE);
  const keyGraph: KeyGraph = {
    layout,
    regions: 0,
    regionOf,
    nodeOf: [],
    enteredFrom: new Map(),
    onward,
    back: onward,
    keys: [],
    keyNumbers: new Map(),
    isSpent: [],
    events: [],
    needs: [],
    eventsOf: [],
  };
  const apart = wholes(nodes, goal === EVERY_NODE ? 1 : 0);
  if (goal >= 0) apart[goal] = 1;
  for (const gate of layout.gates) apart[gate.node] = 1;
  for (const gate of layout.gates) addKeys(keyGraph, gate.lock);
  for (const locked of explorer.needs.keys()) {
    addKeys(keyGraph, explorer.needs.get(locked) as Lock);
    apart[locked] = 1;
  }
  for (const holder of explorer.gives.keys()) apart[holder] = 1;
  const { rooms } = layout.dungeon;
  for (let room = 0; room < rooms.length; room++)
    for (const held of rooms[room].keys) if (keyGraph.keyNumbers.has(held)) apart[room] = 1;

  addRegion(keyGraph, explorer, start, apart);
  const moves: int[] = [];
  // Spreading a region adds those that it leads to.
  let region = 0;
  while (region < keyGraph.regions) {
    spreadRegion(keyGraph, explorer, region, apart, moves);
    region++;
  }
  keyGraph.onward = listsOneWay(keyGraph.regions, moves, 0);
  keyGraph.back = listsOneWay(keyGraph.regions, moves, 1);
  return keyGraph;
}

function addKeys(keyGraph: KeyGraph, lock: Lock): void {
  for (const key of lock.keys) {
    if (keyGraph.keyNumbers.has(key)) continue;
    keyGraph.keyNumbers.set(key, keyGraph.keys.length);
    keyGraph.events.push({ key: keyGraph.keys.length, change: 1 });
    keyGraph.keys.push(nameOfKey(lock, key));
    keyGraph.isSpent.push(keyGraph.layout.dungeon.spent.includes(key));
  }
}

function addRegion(keyGraph: KeyGraph, explorer: Explorer, node: int, apart: Int32Array): void {
  const { layout, keyNumbers } = keyGraph;
  keyGraph.regionOf[node] = keyGraph.regions;
  keyGraph.nodeOf.push(node);
  keyGraph.regions++;
  const isRoom = node < layout.graph.rooms;
  const { names } = lockMet(layout, explorer, node);
  let needed = NO_EVENTS;
  let eventsOf = NO_EVENTS;
  if (names.length > 0) {
    needed = [];
    eventsOf = [];
  }
  for (const written of names) {
    const key = keyNumbers.get(lowerCase(written)) as int;
    if (keyGraph.isSpent[key]) eventsOf.push(eventFor(keyGraph, key, -1));
    if (keyGraph.isSpent[key] || !needed.includes(key)) needed.push(key);
  }
  keyGraph.needs.push(needed);
  if (isRoom && apart[node] === 1) {
    const found = layout.dungeon.rooms[node].keys.slice();
    if (explorer.gives.has(node)) found.push(explorer.gives.get(node) as string);
    eventsOf = [];
    for (const name of found)
      if (keyNumbers.has(name)) eventsOf.push(eventFor(keyGraph, keyNumbers.get(name) as int, 1));
  }
  keyGraph.eventsOf.push(eventsOf);
}

function eventFor(keyGraph: KeyGraph, key: int, change: int): int {
  if (!keyGraph.isSpent[key]) return key;
  keyGraph.events.push({ key, change });
  return keyGraph.events.length - 1;
}

/** Gives a region its other nodes, and adds the regions that it leads to. */
function spreadRegion(keyGraph: KeyGraph, explorer: Explorer, region: int, apart: Int32Array, moves: int[]): void {
  const { layout, regionOf } = keyGraph;
  const { first, items } = layout.graph.onward;
  const queue: int[] = [keyGraph.nodeOf[region]];
  const behind = keyGraph.enteredFrom.get(region) ?? NONE;
  for (const node of queue) {
    const end = first[node + 1];
    for (let arc = first[node]; arc < end; arc++) {
      const next = items[arc];
      if (regionOf[next] === region || next === behind || isWalled(explorer, node, next)) continue;
      if (layout.graph.shut[next] === 1 && !explorer.findsSecrets && (layout.gateAt.get(next) as Gate).secret) continue;
      if (regionOf[next] === NONE && apart[node] + apart[next] === 0) {
        regionOf[next] = region;
        queue.push(next);
        continue;
      }
      const isFirst = regionOf[next] === NONE;
      if (isFirst) addRegion(keyGraph, explorer, next, apart);
      moves.push(region);
      moves.push(
        isPassedWhole(keyGraph, next) ? directionOver(keyGraph, regionOf[next], node, isFirst) : regionOf[next],
      );
    }
  }
}

function spendsKey(keyGraph: KeyGraph, region: int): boolean {
  for (const key of keyGraph.needs[region]) if (keyGraph.isSpent[key]) return true;
  return false;
}

/** Whether a node is a link that spends a key, and so needs a region for each direction. Where every move can be undone, none does. */
function isPassedWhole(keyGraph: KeyGraph, node: int): boolean {
  const { graph, firstPassageLink } = keyGraph.layout;
  if (!graph.isDirected || node < firstPassageLink || !spendsKey(keyGraph, keyGraph.regionOf[node])) return false;
  const ends = listFor(graph.beside, node);
  return ends[0] !== ends[1];
}

/** The region for passing a link from this end: its own if that `isUnused`, and otherwise a twin. */
function directionOver(keyGraph: KeyGraph, link: int, end: int, isUnused: boolean): int {
  if (!isUnused) {
    keyGraph.nodeOf.push(keyGraph.nodeOf[link]);
    keyGraph.needs.push(keyGraph.needs[link]);
    keyGraph.eventsOf.push(keyGraph.eventsOf[link]);
    keyGraph.regions++;
  }
  keyGraph.enteredFrom.set(keyGraph.regions - 1, end);
  return keyGraph.regions - 1;
}

// What a player has done is a text, with 1 or 0 for each key event.

const DONE = 49;

export function doneAtStart(keyGraph: KeyGraph): string {
  const digits: string[] = [];
  while (digits.length < keyGraph.events.length) digits.push("0");
  return doneAfter(keyGraph, digits.join(""), 0);
}

export function doneAfter(keyGraph: KeyGraph, before: string, region: int): string {
  let done = before;
  for (const event of keyGraph.eventsOf[region]) done = `${done.slice(0, event)}1${done.slice(event + 1, done.length)}`;
  return done;
}

export function isDone(done: string, event: int): boolean {
  return done.charCodeAt(event) === DONE;
}

/** By key: how many are in hand after the events that are `done`. */
export function handAfter(keyGraph: KeyGraph, done: string): int[] {
  const { events } = keyGraph;
  const hand: int[] = [];
  while (hand.length < keyGraph.keys.length) hand.push(0);
  for (let event = 0; event < events.length; event++)
    if (isDone(done, event)) hand[events[event].key] += events[event].change;
  return hand;
}

// What comes of trying to enter a region.
export const IS_SHUT = 0;
export const IS_CLEAR = 1;
export const IS_KEY_EVENT = 2;

export function outcomeAt(keyGraph: KeyGraph, done: string, hand: int[], region: int): int {
  let outcome = IS_CLEAR;
  for (const event of keyGraph.eventsOf[region]) if (!isDone(done, event)) outcome = IS_KEY_EVENT;
  if (keyGraph.needs[region].length === 0 || keyShortFor(keyGraph, hand, region) === NONE) return outcome;
  return outcome === IS_CLEAR && spendsKey(keyGraph, region) ? IS_CLEAR : IS_SHUT;
}

/** The first of a region's keys of which too few are in hand, or NONE. */
export function keyShortFor(keyGraph: KeyGraph, hand: int[], region: int): int {
  const needed = keyGraph.needs[region];
  for (const key of needed) {
    let left = hand[key];
    for (const other of needed) if (other === key) left--;
    if (left < 0) return key;
  }
  return NONE;
}
