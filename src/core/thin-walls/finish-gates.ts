import type { Dungeon, Gated } from "../base/dungeon.ts";
import { FORWARD, isGatedAlike, UNGATED } from "../base/dungeon.ts";
import { cellAt, stepsAround } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { isOwnCell, SOLID } from "../layout/grid.ts";
import { forbidStep, mayStep, noteOneWays } from "../layout/one-way.ts";
import type { int } from "../runtime.ts";
import type { Doubling } from "./doubling.ts";
import { doubledPosition } from "./doubling.ts";

/** Spreads the gates that are whole cells over their edges, and notes what is one-way, once all doors are open. */
export function finishGates(doubling: Doubling, dungeon: Dungeon): void {
  const { own, grid } = doubling;
  const positions: int[] = [];
  for (const position of grid.gated.keys()) positions.push(position);
  for (const here of positions) {
    const gate = grid.gated.get(here) as Gated;
    if (isOwnCell(grid, here)) spreadGate(doubling, here, gate);
    if (doubling.corridorGates.has(here)) continue;
    const { x, y } = cellAt(grid, here);
    dungeon.gates.push({ secret: gate.secret, lock: gate.lock, oneWay: gate.oneWay, x, y });
  }
  noteOneWays(grid, dungeon);
  if (own.forbidden.size > 0) for (const inCorridor of doubling.ownGates) copyForbiddenSteps(doubling, inCorridor);
}

/** The gate takes the edges to rooms and to cells that open alike. Its posts become solid, so that no way leads round it. */
function spreadGate(doubling: Doubling, here: int, gate: Gated): void {
  const { grid, steps } = doubling;
  const { cells, gated } = grid;
  for (let side = 0; side < 4; side++) {
    const edge = here + steps[side];
    const beyond = edge + steps[side];
    const post = edge + steps[(side + 1) & 3];
    if (!gated.has(post)) cells[post] = SOLID;
    if (cells[edge] === SOLID || gated.has(edge)) continue;
    // One-way doors in a row stay apart.
    if (gate.oneWay !== NONE && gate.oneWay !== FORWARD && (gate.oneWay & 1) === (side & 1)) continue;
    if (cells[beyond] > 0 || isGatedAlike(gate, gated.get(beyond) ?? UNGATED)) gated.set(edge, gate);
  }
}

/** A step that a one-way corridor forbids between two own cells is forbidden onto their edge and off it. */
function copyForbiddenSteps(doubling: Doubling, inCorridor: int): void {
  const { own, grid, steps } = doubling;
  const ownSteps = stepsAround(own.width);
  const here = doubledPosition(doubling, inCorridor);
  for (let side = 0; side < 4; side++) {
    const edge = here + steps[side];
    const beyond = edge + steps[side];
    if (!mayStep(own, inCorridor, inCorridor + ownSteps[side])) {
      forbidStep(grid, here, edge);
      forbidStep(grid, edge, beyond);
    }
    if (!mayStep(own, inCorridor + ownSteps[side], inCorridor)) {
      forbidStep(grid, beyond, edge);
      forbidStep(grid, edge, here);
    }
  }
}
