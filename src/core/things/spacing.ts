import { asRead } from "../base/dungeon.ts";
import { stepsTaken } from "../base/geometry.ts";
import { NOT_YET } from "../base/numbers.ts";
import { jumpsOn } from "../facts/jumps.ts";
import { listFor, NO_NODES } from "../layout/graph.ts";
import { areWalledApart, SOLID } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { type int, wholes } from "../runtime.ts";

/** Keeps the things of one kind at a time apart. It takes no notice of one-way doors, or of walls that the sealing adds. */
export interface Spacing {
  layout: Layout;
  isOnCells: boolean;
  steps: int[];
  /** By position: where the links that end there lead. */
  jumps: Map<int, int[]>;
  /**
   * By position, or without cells by node. A thing's own has `own`, and each step from there has one less, down to `far`.
   * What earlier kinds left lies at or below that, so nothing needs clearing.
   */
  closeness: Int32Array;
  own: int;
  far: int;
}

export function spacingOn(layout: Layout, isOnCells: boolean): Spacing {
  const steps = stepsTaken(layout.grid.width, asRead(layout.dungeon).diagonals);
  return { layout, isOnCells, steps, jumps: new Map(), closeness: NOT_YET, own: 0, far: 0 };
}

/** Forgets the things so far, for a kind that keeps so many steps or hops `apart`. */
export function spaceNextKind(spacing: Spacing, apart: int): void {
  const { layout } = spacing;
  if (spacing.closeness.length === 0) {
    spacing.closeness = wholes(spacing.isOnCells ? layout.grid.cells.length : layout.graph.nodes, 0);
    spacing.jumps = jumpsOn(layout, NO_NODES, true, true);
  }
  spacing.far = spacing.own;
  // A hop passes two nodes: a link and a room.
  spacing.own += spacing.isOnCells ? apart : 2 * apart;
}

export function isTooNear(spacing: Spacing, here: int): boolean {
  return spacing.closeness[here] > spacing.far;
}

/** Notes a thing, so that all that lies too near it is passed over. */
export function keepAwayFrom(spacing: Spacing, thing: int): void {
  const { closeness, far, steps, jumps } = spacing;
  const { grid, graph } = spacing.layout;
  const { cells, stride } = grid;
  closeness[thing] = spacing.own;
  const near: int[] = [thing];
  for (const here of near) {
    const nextCloseness = closeness[here] - 1;
    if (nextCloseness === far) break;
    if (spacing.isOnCells) {
      const cell = cells[here];
      for (const step of steps) {
        const next = here + stride * step;
        if (closeness[next] >= nextCloseness || cells[next] === SOLID) continue;
        const crossed = cells[here + step];
        if (crossed !== cell && (crossed === SOLID || areWalledApart(grid, cell, crossed))) continue;
        closeness[next] = nextCloseness;
        near.push(next);
      }
      if (jumps.size === 0 || !jumps.has(here)) continue;
    }
    for (const linked of spacing.isOnCells ? (jumps.get(here) as int[]) : listFor(graph.beside, here)) {
      if (closeness[linked] >= nextCloseness) continue;
      closeness[linked] = nextCloseness;
      near.push(linked);
    }
  }
}
