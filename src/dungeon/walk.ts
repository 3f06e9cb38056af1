import { type Dungeon, perRoom } from "./dungeon.ts";
import { type Floor, positionOf, roomAt, SOLID, scratchCells } from "./floor.ts";
import { type Doorway, runsEastward } from "./layout.ts";

const blankSteps = scratchCells();
const blankQueue = scratchCells();

/**
 * For each room, the fewest steps from the start's centre cell to its entrance, on the floor as generated.
 * A room that is entered through an opening counts to its nearest cell.
 */
export function measureWalks(dungeon: Dungeon, floor: Floor, entrances: (Doorway | undefined)[]): number[] {
  const { cells, width: stride } = floor;
  const { rooms } = dungeon;
  const walks = perRoom(rooms.length, 0);
  const opened = new Set(floor.openings.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  // One more than the steps taken, so that zero can mean "not reached".
  const steps = blankSteps(floor.width * floor.height);
  const queue = blankQueue(rooms.reduce((sum, room) => sum + room.width * room.height, floor.loose.length));
  let queued = 0;
  const visit = (here: number, next: number) => {
    const cell = cells[next];
    if (cell === SOLID || steps[next] !== 0) return;
    if (cell > 0 && cell !== cells[here]) {
      if (cells[here] > 0 && !opened.has(`${roomAt(cell)} ${roomAt(cells[here])}`)) return;
      walks[roomAt(cell)] ||= steps[here];
    }
    steps[next] = steps[here] + 1;
    queue[queued++] = next;
  };
  const start = rooms[dungeon.start];
  queue[queued++] = positionOf(floor, start.x + (start.width >> 1), start.y + (start.height >> 1));
  steps[queue[0]] = 1;
  for (let next = 0; next < queued; next++) {
    const here = queue[next];
    visit(here, here - stride);
    visit(here, here + 1);
    visit(here, here + stride);
    visit(here, here - 1);
  }
  walks[dungeon.start] = 0;
  for (const entrance of entrances) {
    if (!entrance) continue;
    const first = positionOf(floor, entrance.x, entrance.y);
    const along = runsEastward(entrance) ? 1 : stride;
    let nearest = steps[first];
    for (let cell = 1; cell < entrance.width; cell++) nearest = Math.min(nearest, steps[first + cell * along]);
    walks[entrance.room] = nearest - 1;
  }
  return walks;
}
