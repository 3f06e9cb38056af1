import { type Dungeon, perRoom } from "./dungeon.ts";
import { type Floor, lowestBit, positionOf, roomAt, SOLID, scratchCells, stepsAround } from "./floor.ts";
import { type Doorway, type Layout, runsEastward } from "./layout.ts";
import { middleCell } from "./shapes.ts";

/** Crossing a room in one stride costs the square of its doorways, so one with more is walked cell by cell. */
const MOST_DOORWAYS = 12;

const blankSteps = scratchCells();
const blankChains = scratchCells();
const firstWaitingList: Int32Array = new Int32Array(1 << 14);

/**
 * For each room, the fewest steps from the start's centre cell to its entrance, on the floor as generated.
 * A room that is entered through an opening counts to its nearest cell.
 */
export function measureWalks(
  dungeon: Dungeon,
  floor: Floor,
  layout: Layout,
  entrances: (Doorway | undefined)[],
): number[] {
  const walker = new Walker(dungeon.rooms.length, floor, layout.doorways);
  const { x, y } = middleCell(dungeon.start, layout.boxes[dungeon.start], floor);
  walker.setOut(dungeon.start, x, y);
  const walks = walker.entered;
  walks[dungeon.start] = 0;
  for (const entrance of entrances) if (entrance) walks[entrance.room] = walker.stepsTo(entrance);
  return walks;
}

/**
 * Dijkstra's search over the floor. Most of the floor is in rooms, and most rooms are empty rectangles, so the search
 * strides from one of its doorways to the others instead of visiting its cells.
 */
class Walker {
  /** The steps to the nearest cell of each room that is walked cell by cell. */
  readonly entered: number[];
  /** One more than the steps to each cell, so that zero can mean "not reached". */
  readonly #steps: Int32Array;
  /** Each room's doorways as a chain of positions in `doorways`; -1 ends it, and stands for a room that is walked. */
  readonly #firstDoorway: number[];
  readonly #nextDoorway: number[];
  readonly #opened: Set<number> | undefined;
  /** The cells that wait their turn, as a chain for each number of steps. */
  readonly #firstWaiting: Int32Array;
  #waiting = firstWaitingList;
  readonly #ring: number;
  #listed = 0;
  #pending = 0;

  constructor(
    rooms: number,
    readonly floor: Floor,
    readonly doorways: Doorway[],
  ) {
    this.entered = perRoom(rooms, 0);
    this.#steps = blankSteps(floor.width * floor.height);
    // No stride is longer than the floor is wide and high, so the chains can be used round and round.
    this.#ring = (1 << (32 - Math.clz32(floor.width + floor.height))) - 1;
    this.#firstWaiting = blankChains(this.#ring + 1);
    const first = perRoom(rooms, -1);
    const next = perRoom(doorways.length, -1);
    const cost = perRoom(rooms, 0);
    for (let index = 0; index < doorways.length; index++) {
      const { room, width } = doorways[index];
      cost[room] += width === 1 ? 1 : MOST_DOORWAYS + 1;
      next[index] = first[room];
      first[room] = cost[room] > MOST_DOORWAYS ? -1 : index;
    }
    for (const [a, b] of floor.openings) {
      this.#opened ??= new Set();
      this.#opened.add(a * rooms + b).add(b * rooms + a);
      first[a] = first[b] = -1;
    }
    for (const room of floor.shapes.keys()) first[room] = -1;
    this.#firstDoorway = first;
    this.#nextDoorway = next;
  }

  setOut(room: number, x: number, y: number): void {
    const { cells, width: stride } = this.floor;
    const firstWaiting = this.#firstWaiting;
    const known = this.#steps;
    const around = stepsAround(this.floor);
    /** 1 if a cell is floor, and one step on from `steps` is the best way to it so far. */
    const gains = (cell: number, steps: number) =>
      +(cells[cell] !== SOLID) & (+(known[cell] === 0) | +(known[cell] > steps + 1));
    if (this.#firstDoorway[room] < 0) this.#reach(positionOf(this.floor, x, y), 1);
    else this.#stride(room, x, y, 1);
    for (let steps = 1; this.#pending > 0; steps++) {
      let at = firstWaiting[steps & this.#ring];
      firstWaiting[steps & this.#ring] = 0;
      for (; at > 0; at = this.#waiting[at + 1], this.#pending--) {
        const here = this.#waiting[at];
        if (known[here] < steps) continue;
        let sides = gains(here - stride, steps) | (gains(here + 1, steps) << 1);
        sides |= (gains(here + stride, steps) << 2) | (gains(here - 1, steps) << 3);
        for (; sides !== 0; sides &= sides - 1) this.#step(here, here + around[lowestBit(sides)], steps + 1);
      }
    }
  }

  stepsTo(doorway: Doorway): number {
    const first = positionOf(this.floor, doorway.x, doorway.y);
    const along = runsEastward(doorway) ? 1 : this.floor.width;
    let nearest = this.#steps[first];
    for (let cell = 1; cell < doorway.width; cell++) nearest = Math.min(nearest, this.#steps[first + cell * along]);
    return nearest - 1;
  }

  #step(from: number, to: number, steps: number): void {
    const { cells, x, y, width } = this.floor;
    if (cells[to] > 0 && cells[to] !== cells[from]) {
      const room = roomAt(cells[to]);
      if (cells[from] > 0 && !this.#opened?.has(room * this.entered.length + roomAt(cells[from]))) return;
      if (this.#firstDoorway[room] >= 0) {
        const row = (to / width) | 0;
        this.#stride(room, x + to - row * width, y + row, steps);
        return;
      }
      this.entered[room] ||= steps - 1;
    }
    this.#reach(to, steps);
  }

  /** From a cell of a room to each of its doorways, by way of the cell just inside it. */
  #stride(room: number, x: number, y: number, steps: number): void {
    for (let index = this.#firstDoorway[room]; index >= 0; index = this.#nextDoorway[index]) {
      const doorway = this.doorways[index];
      const cell = positionOf(this.floor, doorway.x, doorway.y);
      const arrival = steps + Math.abs(doorway.x - x) + Math.abs(doorway.y - y);
      if (this.#steps[cell] !== 0 && this.#steps[cell] <= arrival) continue;
      this.#steps[doorway.inside] = arrival - 1;
      this.#reach(cell, arrival);
    }
  }

  #reach(cell: number, steps: number): void {
    const at = 2 * ++this.#listed;
    if (at === this.#waiting.length) {
      const longer = new Int32Array(2 * at);
      longer.set(this.#waiting);
      this.#waiting = longer;
    }
    this.#steps[cell] = steps;
    this.#waiting[at] = cell;
    this.#waiting[at + 1] = this.#firstWaiting[steps & this.#ring];
    this.#firstWaiting[steps & this.#ring] = at;
    this.#pending++;
  }
}
