import { lowestBit } from "./bitmap.ts";
import type { Doorway, Facing } from "./doorway.ts";
import { FACINGS } from "./doorway.ts";
import { type Floor, LOOSE, passageAt, passageCell, roomAt, SOLID, stepToward } from "./floor.ts";
import { scratchBuffer } from "./workspace.ts";

/** 1 for a room's cell or loose floor. */
const isNews = (cell: number) => +(cell > 0) | +(cell === LOOSE);

const frontierBuffer = scratchBuffer();

/**
 * Floods each passage, and notes its doorways as the flood meets rooms. Returns how many passages there are.
 *
 * It gathers the sides of a cell that are worth a look as four bits, and then takes those one by one. Testing each side
 * in turn is plainer, but which way a corridor runs is a branch that the processor cannot guess.
 */
export function findPassages(floor: Floor, doorways: Doorway[]): number {
  const { outlines: cells, loose, width: stride } = floor;
  const frontier = frontierBuffer(loose.length);
  let passages = 0;
  for (let source = 0; source < loose.length; source++) {
    if (cells[loose[source]] !== LOOSE) continue;
    const label = passageCell(passages++);
    const before = doorways.length;
    let size = 0;
    let waiting = 0;
    cells[loose[source]] = label;
    frontier[waiting++] = loose[source];
    for (; waiting > 0; size++) {
      const here = frontier[--waiting];
      let sides = isNews(cells[here - stride]) | (isNews(cells[here + 1]) << 1);
      sides |= (isNews(cells[here + stride]) << 2) | (isNews(cells[here - 1]) << 3);
      for (; sides !== 0; sides &= sides - 1) {
        const side = lowestBit(sides);
        const step = stepToward(side, stride);
        const next = cells[here + step];
        const along = stepToward(1 + (side & 1), stride);
        if (next === LOOSE) {
          // A straight run between two walls has nothing to note.
          let end = here + step;
          for (
            ;
            cells[end + step] === LOOSE && (cells[end - along] | cells[end + along]) === SOLID;
            end += step, size++
          )
            cells[end] = label;
          cells[end] = label;
          frontier[waiting++] = end;
        } else {
          // A doorway is noted at its first cell only.
          if (cells[here - along] < 0 && cells[here - along + step] === next) continue;
          doorways.push(measureDoorway(floor, here, step, along, FACINGS[side]));
        }
      }
    }
    if (doorways.length === before + 2) noteIfDirect(doorways, before, size);
  }
  return passages;
}

/** A passage that has no more cells than the way between its two doorways must be that way. */
function noteIfDirect(doorways: Doorway[], first: number, cells: number): void {
  const a = doorways[first];
  const b = doorways[first + 1];
  if (a.width + b.width > 2 || Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + 1 < cells) return;
  a.opposite = first + 1;
  b.opposite = first;
}

function measureDoorway(floor: Floor, first: number, inward: number, along: number, facing: Facing): Doorway {
  const { outlines: cells } = floor;
  const room = cells[first + inward];
  let width = 0;
  let waysBehind = 0;
  let end = first;
  for (let before = SOLID; cells[end] < 0 && cells[end + inward] === room; end += along, width++) {
    const behind = cells[end - inward];
    const throughWall = behind > 0 && before > 0 && behind !== before;
    if (behind !== SOLID && (before === SOLID || throughWall)) waysBehind++;
    before = behind;
  }
  const row = (first / floor.width) | 0;
  return {
    room: roomAt(room),
    passage: passageAt(cells[first]),
    x: floor.x + first - row * floor.width,
    y: floor.y + row,
    width,
    facing,
    sound: cells[first - along] === SOLID && cells[end] === SOLID,
    thoroughfare: waysBehind > 1,
    inside: first + inward,
    opposite: -1,
  };
}
