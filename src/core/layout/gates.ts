import { FORWARD, type Gated, isGatedAlike } from "../base/dungeon.ts";
import { stepsAround } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { type int, sortedWholes } from "../runtime.ts";
import { addWay, allowSteps, type GraphBuilder, joinNodes } from "./graph-builder.ts";
import { type Grid, nodeAt, SOLID, wayCell } from "./grid.ts";
import { meetRoom } from "./passages.ts";

/** A way that is secret, locked or one-way: cells side by side that open alike, or a trusted link, which has none. */
export interface Gate extends Gated {
  node: int;
  /** The positions of its cells, in reading order. */
  cells: int[];
  /** The rooms and junctions that it lies between. */
  sides: int[];
}

/** Whether a gate counts as a wall. `lost` are the nodes of the locks that cannot be opened. */
export function isShut(gate: Gate, lost: Set<int>): boolean {
  return gate.secret || lost.has(gate.node);
}

/** Makes a node of each gate on the grid. A shut one's cells become solid, and an open one's its own floor. */
export function findGates(grid: Grid, builder: GraphBuilder, lost: Set<int>): Gate[] {
  const { cells, gated, gateNodes } = grid;
  const gates: Gate[] = [];
  const outsideRooms: int[] = [];
  for (const here of gated.keys()) if (cells[here] <= 0) outsideRooms.push(here);
  const steps = stepsAround(grid.width);
  for (const first of sortedWholes(outsideRooms)) {
    if (gateNodes.has(first)) continue;
    const { secret, lock, oneWay } = gated.get(first) as Gated;
    const node = addWay(builder, oneWay !== NONE);
    gateNodes.set(first, node);
    const gateCells: int[] = [first];
    for (const member of gateCells) {
      for (const step of steps) {
        const next = member + step;
        if (!gated.has(next) || cells[next] > 0 || gateNodes.has(next)) continue;
        if (!isGatedAlike(gated.get(next) as Gated, gated.get(first) as Gated)) continue;
        // One-way doors in a row stay apart, since a way may branch off between them.
        if (oneWay !== NONE && oneWay !== FORWARD && Math.abs(step) === Math.abs(steps[oneWay])) continue;
        gateNodes.set(next, node);
        gateCells.push(next);
      }
    }
    const gate: Gate = { secret, lock, oneWay, node, cells: sortedWholes(gateCells), sides: [] };
    for (const here of gateCells) {
      // A gate may part the floor around it.
      for (const step of steps) grid.seeds.push(here + step);
      cells[here] = isShut(gate, lost) ? SOLID : wayCell(node);
    }
    gates.push(gate);
  }
  return gates;
}

/** Joins a gate to what lies beside it, once the passages are known. An open one may be a doorway. */
export function joinGate(grid: Grid, builder: GraphBuilder, gate: Gate): void {
  const steps = stepsAround(grid.width);
  const joined: Set<int> = new Set();
  for (const here of gate.cells) {
    for (let side = 0; side < 4; side++) {
      const next = here + steps[side];
      const node = nodeAt(grid, next);
      // Of two gates, the later joins the earlier.
      if (node === NONE || (grid.gateNodes.has(next) && node >= gate.node)) continue;
      allowSteps(builder, grid, here, next);
      if (grid.cells[next] > 0 && grid.cells[here] !== SOLID) meetRoom(grid, builder, gate.node, here, side, steps);
      else if (!joined.has(node)) {
        joined.add(node);
        joinNodes(builder, node, gate.node);
      }
    }
  }
}

export function nodesOfGates(gates: Gate[]): int[] {
  const nodes: int[] = [];
  for (const gate of gates) nodes.push(gate.node);
  return nodes;
}
