import { NONE } from "../base/dungeon.ts";
import { type int, wholes } from "../runtime.ts";
import { type Grid, nodeAt } from "./grid.ts";
import { mayStep } from "./one-way.ts";

/** A longest straight run of passage cells along one side of a room, from its north-west cell. */
export interface Doorway {
  room: int;
  /** The junction that it opens onto. */
  passage: int;
  x: int;
  y: int;
  width: int;
  /** Into the room, as a position in FACINGS. */
  side: int;
  /** Solid beyond both ends. */
  sound: boolean;
  /** Two ways meet in its cells, or a mark lies there with more floor beyond, so a wall could cut something off. */
  thoroughfare: boolean;
  /** The position of its first cell, and how a position changes along the doorway and into the room. */
  position: int;
  along: int;
  inward: int;
  /** Where its passage is just the shortest way to one other doorway: that one. Otherwise NONE. */
  opposite: int;
  /** Another doorway of the same room. NONE ends the chain. */
  sibling: int;
}

/** A graph in the making. */
export interface Wiring {
  nodes: int;
  /** Pairs of nodes that lie side by side. */
  joins: int[];
  /** For each one-way gate: the nodes that lead into it, and those that it leads to. */
  oneWays: Map<int, OneWay>;
  doorways: Doorway[];
  /** By room: where the chain of its doorways begins, and the last way that it was joined to. */
  firstDoorway: Int32Array;
  lastWay: Int32Array;
  /** The passages' cells, but for those that only carry a straight run on. */
  bends: int[];
}

export interface OneWay {
  from: Set<int>;
  to: Set<int>;
}

export function wiringFor(rooms: int): Wiring {
  return {
    nodes: rooms,
    joins: [],
    oneWays: new Map(),
    doorways: [],
    firstDoorway: wholes(rooms, NONE),
    lastWay: wholes(rooms, NONE),
    bends: [],
  };
}

/** A node for a way, which is joined to nothing yet. */
export function addWay(wiring: Wiring, goesOneWay: boolean): int {
  if (goesOneWay) wiring.oneWays.set(wiring.nodes, { from: new Set(), to: new Set() });
  wiring.nodes++;
  return wiring.nodes - 1;
}

export function joinNodes(wiring: Wiring, one: int, other: int): void {
  wiring.joins.push(one);
  wiring.joins.push(other);
}

/** Joined nodes lead to each other, but a one-way gate only as far as this allows. */
export function allowMove(wiring: Wiring, from: int, to: int): void {
  const { oneWays } = wiring;
  if (oneWays.has(from)) (oneWays.get(from) as OneWay).to.add(to);
  if (oneWays.has(to)) (oneWays.get(to) as OneWay).from.add(from);
}

/** The moves that a step between two cells makes, in either direction. */
export function allowSteps(wiring: Wiring, grid: Grid, here: int, there: int): void {
  if (wiring.oneWays.size === 0) return;
  if (mayStep(grid, here, there)) allowMove(wiring, nodeAt(grid, here), nodeAt(grid, there));
  if (mayStep(grid, there, here)) allowMove(wiring, nodeAt(grid, there), nodeAt(grid, here));
}

/** Pairs of nodes, of which the first leads to the second. */
export function movesIn(wiring: Wiring): int[] {
  const { joins, oneWays } = wiring;
  const moves: int[] = [];
  for (let at = 0; at < joins.length; at++) {
    const from = joins[at];
    const to = joins[at ^ 1];
    if (oneWays.has(from) && !(oneWays.get(from) as OneWay).to.has(to)) continue;
    if (oneWays.has(to) && !(oneWays.get(to) as OneWay).from.has(from)) continue;
    moves.push(from);
    moves.push(to);
  }
  return moves;
}
