import { stepsAround } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { divide, type int } from "../runtime.ts";
import type { Doorway } from "./doorway.ts";
import type { GraphBuilder } from "./graph-builder.ts";
import { type Grid, LOOSE, nodeIn, SOLID, wayCell } from "./grid.ts";

/** Makes a node of each stretch of loose floor, and notes its doorways as the flood meets rooms. */
export function findPassages(grid: Grid, builder: GraphBuilder): void {
  const { cells } = grid;
  const { doorways, bends } = builder;
  const rowStep = grid.width;
  const steps = stepsAround(rowStep);
  const isUngated = grid.gated.size === 0;
  // One queue serves all passages, so it has a cursor.
  let done = 0;
  for (const source of grid.seeds) {
    if (cells[source] !== LOOSE) continue;
    const passage = builder.nodes;
    const label = wayCell(passage);
    builder.nodes++;
    const before = doorways.length;
    cells[source] = label;
    bends.push(source);
    let size = 1;
    while (done < bends.length) {
      const here = bends[done];
      done++;
      for (let side = 0; side < 4; side++) {
        const step = steps[side];
        let end = here + step;
        if (cells[end] <= SOLID && cells[end] !== LOOSE) continue;
        // A straight run between two walls has nothing to note but what it ends at.
        const across = steps[1 + (side & 1)];
        while (cells[end] === LOOSE && cells[end - across] === SOLID && cells[end + across] === SOLID) {
          cells[end] = label;
          end += step;
          size++;
        }
        if (cells[end] > 0) meetRoom(grid, builder, passage, end - step, side, steps);
        else if (cells[end] === SOLID) bends.push(end - step);
        if (cells[end] !== LOOSE) continue;
        cells[end] = label;
        size++;
        bends.push(end);
      }
    }
    if (isUngated && doorways.length === before + 2) noteIfDirect(doorways, before, size);
  }
}

/** A passage that has no more cells than the way between its two doorways must be that way. */
function noteIfDirect(doorways: Doorway[], first: int, size: int): void {
  const one = doorways[first];
  const other = doorways[first + 1];
  if (one.width + other.width > 2 || Math.abs(one.x - other.x) + Math.abs(one.y - other.y) + 1 < size) return;
  one.opposite = first + 1;
  other.opposite = first;
}

/** Joins the `passage` at `position` to the room on that `side`, and notes the doorway if it begins there. */
export function meetRoom(
  grid: Grid,
  builder: GraphBuilder,
  passage: int,
  position: int,
  side: int,
  steps: int[],
): void {
  const { cells } = grid;
  const rowStep = grid.width;
  const inward = steps[side];
  const inside = cells[position + inward];
  const room = nodeIn(inside);
  const { joins, doorways, firstDoorway, lastWay } = builder;
  if (lastWay[room] !== passage) {
    lastWay[room] = passage;
    joins.push(room);
    joins.push(passage);
  }
  const along = steps[1 + (side & 1)];
  if (cells[position - along] < 0 && cells[position - along + inward] === inside) return;

  let width = 1;
  let before = cells[position - inward];
  let waysBehind = before === SOLID ? 0 : 1;
  let end = position + along;
  while (cells[end] < 0 && cells[end + inward] === inside) {
    const behind = cells[end - inward];
    if (behind !== SOLID && (before === SOLID || (behind > 0 && before > 0 && behind !== before))) waysBehind++;
    before = behind;
    end += along;
    width++;
  }
  const row = divide(position, rowStep);
  const sibling = firstDoorway[room];
  firstDoorway[room] = doorways.length;
  doorways.push({
    room,
    passage,
    x: grid.x + position - row * rowStep,
    y: grid.y + row,
    width,
    side,
    sound: cells[position - along] === SOLID && cells[end] === SOLID,
    thoroughfare: waysBehind > 1,
    position,
    along,
    inward,
    opposite: NONE,
    sibling,
  });
}
