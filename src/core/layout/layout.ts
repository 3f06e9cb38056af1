import {
  type Dungeon,
  hasGeometry,
  isGated,
  NONE,
  pairKey,
  positionOf,
  type Rect,
  type Room,
} from "../base/dungeon.ts";
import { type int, sortedWholes, wholes } from "../runtime.ts";
import { type Diagonal, findDiagonals } from "./diagonals.ts";
import { findGates, type Gate, isShut, joinGate } from "./gates.ts";
import { countFor, type Graph, graphOf, type Lists, listFor, listsBothWays } from "./graph.ts";
import { addTouchingRooms, type Grid, isShutGate, nodeAt, type Pair, type Shape } from "./grid.ts";
import { paintGrid } from "./paint.ts";
import { type Doorway, findPassages, positionsOf, type Wiring } from "./passages.ts";

/** A way between two rooms that is taken on trust. */
export interface TrustedLink extends Pair {
  node: int;
}

/**
 * What a map's rooms and corridors come to, wherever play starts.
 *
 * A junction is what a designer would call one passage or one link: ways that only open locks part, or that link the
 * same two rooms. It is known by one of its nodes. A room and a shut gate are each their own.
 */
export interface Layout {
  dungeon: Dungeon;
  geometry: boolean;
  grid: Grid;
  /** Around each room's true cells. */
  boxes: Rect[];
  doorways: Doorway[];
  /** By room: where the chain of its doorways begins. */
  firstDoorway: Int32Array;
  graph: Graph;
  /** The gates of links, and then those on the grid, in reading order. */
  gates: Gate[];
  /** By node. */
  gateAt: Map<int, Gate>;
  /** The nodes of the openings run from the first of these up to the second, where those of the links begin. */
  firstOpening: int;
  firstLink: int;
  links: TrustedLink[];
  /** One link for each pair of rooms that has any which is not shut. */
  openLinks: TrustedLink[];
  /** By node. */
  junctionOf: Int32Array;
  /** The junctions that each room lies on, and the rooms on each junction. */
  meetings: Lists;
  /** The rooms and junctions that hold an exit, and those beside a shut gate. */
  exits: Set<int>;
  besideShutGate: Set<int>;
  /** By node. They connect nothing, but a player may use them to slip past a door. */
  diagonals: Map<int, Diagonal[]>;
}

/** Secret doors are walls, and so are the locks of the `lostKeys`. Every other lock is a door. */
export function layOut(dungeon: Dungeon, lostKeys: Set<string>): Layout {
  const rooms = dungeon.rooms.length;
  const geometry = hasGeometry(dungeon);
  const grid = paintGrid(dungeon);
  const firstDoorway = wholes(rooms, NONE);
  const wiring: Wiring = {
    nodes: rooms,
    joins: [],
    doorways: [],
    firstDoorway,
    lastWay: wholes(rooms, NONE),
    bends: [],
  };
  const gridGates: Gate[] = grid.gated.size > 0 ? findGates(grid, wiring, lostKeys) : [];
  findPassages(grid, wiring);
  for (const gate of gridGates) joinGate(grid, wiring, gate);
  const firstOpening = wiring.nodes;
  for (const opening of grid.openings) addWay(wiring, opening.one, opening.other);
  const firstLink = wiring.nodes;
  const gates: Gate[] = [];
  const links = findLinks(dungeon, grid, wiring, gates);
  for (const gate of gridGates) gates.push(gate);

  const { nodes } = wiring;
  const shut = wholes(nodes, 0);
  for (const gate of gates) if (isShut(gate, lostKeys)) shut[gate.node] = 1;
  const graph = graphOf(rooms, wiring.joins, shut);
  const layout: Layout = {
    dungeon,
    geometry,
    grid,
    boxes: boxesOf(dungeon.rooms, grid),
    doorways: wiring.doorways,
    firstDoorway,
    graph,
    gates,
    gateAt: new Map(),
    firstOpening,
    firstLink,
    links,
    openLinks: links,
    junctionOf: wholes(nodes, 0),
    meetings: graph.onward,
    exits: new Set(),
    besideShutGate: new Set(),
    diagonals: findDiagonals(grid, dungeon, wiring.bends),
  };
  const { junctionOf } = layout;
  for (let node = 0; node < nodes; node++) junctionOf[node] = node;
  for (const gate of gates) layout.gateAt.set(gate.node, gate);
  if (gates.length > 0) {
    mergeJunctions(layout);
    noteMeetings(layout);
  }
  for (const exit of dungeon.exits) layout.exits.add(junctionOf[nodeAt(grid, positionOf(grid, exit.x, exit.y))]);
  if (gridGates.length > 0 || dungeon.exits.length > 0) markThoroughfares(layout);
  return layout;
}

function addWay(wiring: Wiring, one: int, other: int): int {
  const { joins } = wiring;
  const node = wiring.nodes;
  wiring.nodes++;
  joins.push(one);
  joins.push(node);
  joins.push(other);
  joins.push(node);
  return node;
}

/** A link that is simply open counts once, however often it is listed. The others add to the `gates`. */
function findLinks(dungeon: Dungeon, grid: Grid, wiring: Wiring, gates: Gate[]): TrustedLink[] {
  const links: TrustedLink[] = [];
  const seen: Set<int> = new Set();
  // A grid of screens.
  if (hasGeometry(dungeon) && dungeon.corridors.length === 0 && dungeon.tiles.length === 0) {
    const touching: Pair[] = [];
    addTouchingRooms(grid, dungeon.rooms, touching, seen);
    for (const pair of touching)
      links.push({ one: pair.one, other: pair.other, node: addWay(wiring, pair.one, pair.other) });
  }
  for (const corridor of dungeon.corridors) {
    if (corridor.segments.length > 0) continue;
    const { secret, lock, from, to } = corridor;
    if (from === to || (!isGated(corridor) && seen.has(pairKey(from, to)))) continue;
    const node = addWay(wiring, from, to);
    links.push({ one: from, other: to, node });
    if (isGated(corridor)) gates.push({ secret, lock, node, cells: [], sides: [] });
    else seen.add(pairKey(from, to));
  }
  return links;
}

function boxesOf(rooms: Room[], grid: Grid): Rect[] {
  const boxes: Rect[] = [];
  for (const room of rooms) boxes.push(room);
  for (const shaped of grid.shapes.keys()) boxes[shaped] = (grid.shapes.get(shaped) as Shape).box;
  return boxes;
}

function mergeJunctions(layout: Layout): void {
  const { graph, junctionOf } = layout;
  for (let junction = graph.rooms; junction < layout.firstOpening; junction++) {
    if (junctionOf[junction] !== junction || graph.shut[junction] === 1) continue;
    const ways: int[] = [junction];
    let done = 0;
    while (done < ways.length) {
      for (const next of listFor(graph.onward, ways[done])) {
        if (next < graph.rooms || graph.shut[next] === 1 || junctionOf[next] === junction) continue;
        junctionOf[next] = junction;
        ways.push(next);
      }
      done++;
    }
  }
  for (const doorway of layout.doorways) doorway.passage = junctionOf[doorway.passage];

  const firstOfPair: Map<int, int> = new Map();
  layout.openLinks = [];
  for (const link of layout.links) {
    if (graph.shut[link.node] === 1) continue;
    const key = pairKey(link.one, link.other);
    junctionOf[link.node] = firstOfPair.get(key) ?? link.node;
    firstOfPair.set(key, junctionOf[link.node]);
    if (junctionOf[link.node] === link.node) layout.openLinks.push(link);
  }
}

function noteMeetings(layout: Layout): void {
  const { graph, junctionOf } = layout;
  const joins: int[] = [];
  const lastMet = wholes(graph.nodes, NONE);
  for (let room = 0; room < graph.rooms; room++) {
    for (const way of listFor(graph.onward, room)) {
      if (lastMet[junctionOf[way]] === room) continue;
      lastMet[junctionOf[way]] = room;
      joins.push(room);
      joins.push(junctionOf[way]);
    }
  }
  layout.meetings = listsBothWays(graph.nodes, joins);
  for (const gate of layout.gates) {
    for (const next of listFor(graph.onward, gate.node)) {
      const side = junctionOf[next];
      if (lastMet[side] === gate.node) continue;
      lastMet[side] = gate.node;
      gate.sides.push(side);
      if (graph.shut[gate.node] === 1) layout.besideShutGate.add(side);
    }
  }
}

/** Exits and secret doors are ways too. */
function markThoroughfares(layout: Layout): void {
  const { grid } = layout;
  const stairs: Set<int> = new Set();
  for (const exit of layout.dungeon.exits) stairs.add(positionOf(grid, exit.x, exit.y));
  for (const doorway of layout.doorways) {
    const { width, position, along, inward } = doorway;
    let besideGate = isShutGate(grid, position - along) || isShutGate(grid, position + width * along);
    let leadsOn = countFor(layout.meetings, doorway.passage) > 1;
    let hasStairs = false;
    for (const here of positionsOf(doorway)) {
      if (width > 1 && isShutGate(grid, here - inward)) besideGate = true;
      if (nodeAt(grid, here - inward) !== NONE) leadsOn = true;
      if (stairs.has(here)) hasStairs = true;
    }
    if (besideGate || (leadsOn && hasStairs)) doorway.thoroughfare = true;
  }
}

/** Positions in the layout's doorways. */
export function doorwaysOf(layout: Layout, room: int): int[] {
  const own: int[] = [];
  let index = layout.firstDoorway[room];
  while (index !== NONE) {
    own.push(index);
    index = layout.doorways[index].sibling;
  }
  return own;
}

/** One number for a doorway's first cell and its side, which rises in reading order. */
export function placeKey(position: int, side: int): int {
  return 4 * position + side;
}

/** By room, and then from north-west to south-east: an order that does not depend on how the map was written. */
export function inReadingOrder(layout: Layout, some: int[]): int[] {
  if (some.length < 2) return some;
  const { doorways } = layout;
  const keys: int[] = [];
  const byKey: Map<int, int> = new Map();
  // Where each room's doorways will begin.
  const next = wholes(layout.graph.rooms + 1, 0);
  for (const index of some) {
    const doorway = doorways[index];
    const key = placeKey(doorway.position, doorway.side);
    keys.push(key);
    byKey.set(key, index);
    next[doorway.room + 1]++;
  }
  for (let room = 1; room < next.length; room++) next[room] += next[room - 1];
  const ordered = some.slice();
  for (const sorted of sortedWholes(keys)) {
    const own = byKey.get(sorted) as int;
    const owner = doorways[own].room;
    ordered[next[owner]] = own;
    next[owner]++;
  }
  return ordered;
}
