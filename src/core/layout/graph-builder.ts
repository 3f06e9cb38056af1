import { NONE } from "../base/numbers.ts";
import { type int, wholes } from "../runtime.ts";
import type { Doorway } from "./doorway.ts";
import { type Grid, nodeAt } from "./grid.ts";
import { mayStep } from "./one-way.ts";

/** A graph in the making. */
export interface GraphBuilder {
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

export function graphBuilderFor(rooms: int): GraphBuilder {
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
export function addWay(builder: GraphBuilder, goesOneWay: boolean): int {
  if (goesOneWay) builder.oneWays.set(builder.nodes, { from: new Set(), to: new Set() });
  builder.nodes++;
  return builder.nodes - 1;
}

export function joinNodes(builder: GraphBuilder, one: int, other: int): void {
  builder.joins.push(one);
  builder.joins.push(other);
}

/** Joined nodes lead to each other, but a one-way gate only as far as this allows. */
export function allowMove(builder: GraphBuilder, from: int, to: int): void {
  const { oneWays } = builder;
  if (oneWays.has(from)) (oneWays.get(from) as OneWay).to.add(to);
  if (oneWays.has(to)) (oneWays.get(to) as OneWay).from.add(from);
}

/** The moves that a step between two cells makes, in either direction. */
export function allowSteps(builder: GraphBuilder, grid: Grid, here: int, there: int): void {
  if (builder.oneWays.size === 0) return;
  if (mayStep(grid, here, there)) allowMove(builder, nodeAt(grid, here), nodeAt(grid, there));
  if (mayStep(grid, there, here)) allowMove(builder, nodeAt(grid, there), nodeAt(grid, here));
}

/** Pairs of nodes, of which the first leads to the second. */
export function movesIn(builder: GraphBuilder): int[] {
  const { joins, oneWays } = builder;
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
