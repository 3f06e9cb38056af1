import { FORWARD, type Gated, NONE, stepsAround } from "../base/dungeon.ts";
import { type int, sortedWholes } from "../runtime.ts";
import { type Grid, nodeAt, SOLID, wayCell } from "./grid.ts";
import { meetRoom } from "./passages.ts";
import { addWay, allowSteps, joinNodes, type Wiring } from "./wiring.ts";

/** A way that is secret, locked or one-way: cells side by side that open alike, or a trusted link, which has none. */
export interface Gate extends Gated {
  node: int;
  /** In reading order. */
  cells: int[];
  /** The rooms and junctions that it lies between. */
  sides: int[];
}

/** `lost` are the nodes of the locks that cannot be opened. */
export function isShut(gate: Gate, lost: Set<int>): boolean {
  return gate.secret || lost.has(gate.node);
}

/** Makes a node of each gate on the grid. A shut one's cells become solid, and an open one's its own floor. */
export function findGates(grid: Grid, wiring: Wiring, lost: Set<int>): Gate[] {
  const { cells, gated, gateNodes } = grid;
  const gates: Gate[] = [];
  const outsideRooms: int[] = [];
  for (const here of gated.keys()) if (cells[here] <= 0) outsideRooms.push(here);
  const steps = stepsAround(grid.width);
  for (const first of sortedWholes(outsideRooms)) {
    if (gateNodes.has(first)) continue;
    const { secret, lock, oneWay } = gated.get(first) as Gated;
    const node = addWay(wiring, oneWay !== NONE);
    gateNodes.set(first, node);
    const own: int[] = [first];
    let done = 0;
    while (done < own.length) {
      for (const step of steps) {
        const next = own[done] + step;
        if (!gated.has(next) || cells[next] > 0 || gateNodes.has(next)) continue;
        const other = gated.get(next) as Gated;
        if (other.secret !== secret || other.lock.id !== lock.id || other.oneWay !== oneWay) continue;
        // One-way doors in a row stay apart, since a way may branch off between them.
        if (oneWay !== NONE && oneWay !== FORWARD && Math.abs(step) === Math.abs(steps[oneWay])) continue;
        gateNodes.set(next, node);
        own.push(next);
      }
      done++;
    }
    const gate: Gate = { secret, lock, oneWay, node, cells: sortedWholes(own), sides: [] };
    for (const here of own) {
      // A gate may part the floor around it.
      for (const step of steps) grid.seeds.push(here + step);
      cells[here] = isShut(gate, lost) ? SOLID : wayCell(node);
    }
    gates.push(gate);
  }
  return gates;
}

/** Joins a gate to what lies beside it, once the passages are known. An open one may be a doorway. */
export function joinGate(grid: Grid, wiring: Wiring, gate: Gate): void {
  const steps = stepsAround(grid.width);
  const joined: Set<int> = new Set();
  for (const here of gate.cells) {
    for (let side = 0; side < 4; side++) {
      const next = here + steps[side];
      const node = nodeAt(grid, next);
      // Of two gates, the later joins the earlier.
      if (node === NONE || (grid.gateNodes.has(next) && node >= gate.node)) continue;
      allowSteps(wiring, grid, here, next);
      if (grid.cells[next] > 0 && grid.cells[here] !== SOLID) meetRoom(grid, wiring, gate.node, here, side, steps);
      else if (!joined.has(node)) {
        joined.add(node);
        joinNodes(wiring, node, gate.node);
      }
    }
  }
}
