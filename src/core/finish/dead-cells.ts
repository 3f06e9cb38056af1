import { stepsTaken } from "../base/geometry.ts";
import { missingKey } from "../base/lock.ts";
import type { LevelCell } from "../base/output.ts";
import { ownCellAt } from "../base/own-cells.ts";
import { positionsOf } from "../layout/doorway.ts";
import { cellsOfStorey, isOwnCell, nodeIn, SOLID } from "../layout/grid.ts";
import { cellsOfRoom, type Layout } from "../layout/layout.ts";
import { exploreFinished } from "../roles/placement.ts";
import { type int, sortedWholes, wholes } from "../runtime.ts";
import type { Sealing } from "../sealing/sealing.ts";
import type { Survey } from "../survey/survey.ts";

/** The positions of the floor that nobody can reach in the finished level, in reading order. A mark is left as it is. */
export function findDeadCells(survey: Survey, sealing: Sealing): int[] {
  const { layout } = survey;
  const { grid, graph } = layout;
  const found: int[] = [];
  if (!layout.geometry) return found;
  const reached = reachedNodes(survey, sealing);
  const { walls } = sealing;
  const dead: int[] = [];
  for (let room = 0; room < graph.rooms; room++) {
    if (reached[room] === 1) continue;
    for (const here of cellsOfRoom(layout, room)) dead.push(here);
  }
  for (const upper of layout.dungeon.upperStoreys)
    if (reached[upper.room] === 0) for (const here of cellsOfStorey(grid, upper)) dead.push(here);
  const sealed: Set<int> = new Set();
  for (const secret of sealing.secretDoors) sealed.add(secret.position);
  for (const gate of layout.shutGates) {
    if (reached[gate.node] === 1) continue;
    // One that is walled up on its inner side may still be entered from the other.
    if (
      sealing.player.barred.has(gate.node) &&
      (gate.lock.id === "" || missingKey(gate.lock, exploreFinished(survey, sealing).keys) === "")
    )
      continue;
    for (const here of gate.cells) if (!sealed.has(here)) dead.push(here);
  }
  const seen: Set<int> = new Set();
  for (const first of doubtfulCells(layout, sealing, reached)) {
    if (grid.cells[first] >= SOLID || walls.has(first) || seen.has(first)) continue;
    const piece: int[] = [first];
    if (!floodPiece(layout, piece, reached, walls, seen)) for (const here of piece) dead.push(here);
  }
  for (const position of sortedWholes(dead)) if (!layout.marks.has(position)) found.push(position);
  return found;
}

/** Those of some positions that are the map's own cells, as the game gets them. */
export function ownCellsAmong(layout: Layout, positions: int[]): LevelCell[] {
  const cells: LevelCell[] = [];
  for (const here of positions)
    if (isOwnCell(layout.grid, here)) cells.push(ownCellAt(layout.dungeon, layout.grid, here));
  return cells;
}

/** By node, 1 if a player reaches it. A passage that the sealing abandons may have 1 or 0. */
function reachedNodes(survey: Survey, sealing: Sealing): Int32Array {
  const { graph, gates, firstOpening, passageLinks } = survey.layout;
  if (
    gates.length > 0 ||
    survey.dungeon.diagonals ||
    passageLinks.length > 0 ||
    survey.routes.order.length < graph.rooms
  )
    return exploreFinished(survey, sealing).reached;
  const { first } = graph.beside;
  const reached = wholes(graph.nodes, 1);
  for (let way = graph.rooms; way < firstOpening; way++) if (first[way] === first[way + 1]) reached[way] = 0;
  return reached;
}

/** At least one cell in each piece of passage that may be dead. */
function doubtfulCells(layout: Layout, sealing: Sealing, reached: Int32Array): int[] {
  const { grid, graph } = layout;
  const doubtful: int[] = [];
  for (const index of sealing.doorways) {
    const doorway = layout.doorways[index];
    for (const here of positionsOf(doorway)) {
      const aside = layout.dungeon.diagonals ? 1 : 0;
      for (let step = 0 - aside; step <= aside; step++) {
        const behind = here - doorway.inward + step * doorway.along;
        if (grid.cells[behind] >= SOLID) continue;
        if (sealing.abandoned.has(doorway.passage) || reached[nodeIn(grid.cells[behind])] === 0) doubtful.push(behind);
      }
    }
  }
  let isAllReached = true;
  for (let way = graph.rooms; way < layout.firstOpening; way++) if (reached[way] === 0) isAllReached = false;
  if (isAllReached) return doubtful;
  for (const seed of grid.seeds)
    if (grid.cells[seed] < SOLID && reached[nodeIn(grid.cells[seed])] === 0) doubtful.push(seed);
  for (const gate of layout.gates) if (reached[gate.node] === 0) for (const here of gate.cells) doubtful.push(here);
  return doubtful;
}

/** Spreads a `piece` of one cell over its passage, up to the walls. Returns whether a player gets there. */
function floodPiece(layout: Layout, piece: int[], reached: Int32Array, walls: Set<int>, seen: Set<int>): boolean {
  const { cells, width } = layout.grid;
  const steps = stepsTaken(width, layout.dungeon.diagonals);
  const reachedHere = reached[nodeIn(cells[piece[0]])];
  let isEntered = false;
  seen.add(piece[0]);
  for (const here of piece) {
    for (const step of steps) {
      const next = here + step;
      const cell = cells[next];
      if (cell === SOLID || reached[nodeIn(cell)] !== reachedHere || walls.has(next) || seen.has(next)) continue;
      if (cell > 0) isEntered = reachedHere === 1;
      else {
        seen.add(next);
        piece.push(next);
      }
    }
  }
  return isEntered;
}
