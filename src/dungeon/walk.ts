import { lowestBit } from "./bitmap.ts";
import { type Doorway, runsEastward } from "./doorway.ts";
import { type Floor, positionOf, roomAt, SOLID, stepToward } from "./floor.ts";
import type { Layout } from "./layout.ts";
import { middleCell } from "./shapes.ts";
import type { Workspace } from "./workspace.ts";

/** Crossing a room in one stride costs the square of its doorways, so one with more is walked cell by cell. */
const MOST_DOORWAYS = 12;

const firstWaitingList: Int32Array = new Int32Array(1 << 14);

/**
 * For each room, the fewest steps from the start's centre cell to its entrance, on the floor as generated.
 * A room that is entered through an opening counts to its nearest cell. `entrances` are positions in the doorways.
 */
export function measureWalks(
  start: number,
  floor: Floor,
  { doorways, boxes }: Layout,
  entrances: Int32Array,
  workspace: Workspace,
): Float64Array {
  const walker = new Walker(floor, doorways, workspace);
  const { x, y } = middleCell(start, boxes[start], floor);
  walker.setOut(start, x, y);
  const walks = walker.entered;
  walks[start] = 0;
  for (let room = 0; room < walks.length; room++)
    if (entrances[room] >= 0) walks[room] = walker.stepsTo(entrances[room]);
  return walks;
}

/**
 * Dijkstra's search over the floor. Most rooms are empty rectangles and most passages lead straight from one to another,
 * so it strides from doorway to doorway, and visits only the cells of the rest. Steps count from 1, so that zero can
 * mean "not reached".
 */
class Walker {
  /** The steps to the nearest cell of each room that is walked cell by cell. */
  readonly entered: Float64Array;
  /** Each room's doorways as a chain of positions in `doorways`; -1 ends it, and stands for a room that is walked. */
  readonly #firstDoorway: Int32Array;
  readonly #nextDoorway: Int32Array;
  /** By doorway: the one at the other end, if its passage is taken in one stride, and otherwise -1. */
  readonly #opposite: Int32Array;
  /** The steps to each doorway that has an opposite, and after those to each cell, if any are visited. */
  readonly #steps: Int32Array;
  readonly #opened: Set<number> | undefined;
  /** The places in `#steps` that wait their turn, as a chain for each number of steps. */
  readonly #firstWaiting: Int32Array;
  #waiting = firstWaitingList;
  readonly #ring: number;
  #listed = 0;
  #pending = 0;

  constructor(
    readonly floor: Floor,
    readonly doorways: Doorway[],
    workspace: Workspace,
  ) {
    const rooms = floor.rooms.length;
    this.entered = workspace.numbers(rooms).fill(0);
    // No two strides are longer than the way round the floor, so the chains can be used round and round.
    this.#ring = (2 << (32 - Math.clz32(floor.width + floor.height))) - 1;
    this.#firstWaiting = workspace.wholes(this.#ring + 1).fill(0);
    const first = workspace.wholes(rooms).fill(-1);
    const next = workspace.wholes(doorways.length);
    const cost = workspace.wholes(rooms).fill(0);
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
    if (floor.shapes.size > 0) for (const room of floor.shapes.keys()) first[room] = -1;
    let visitsCells = false;
    for (let room = 0; room < rooms; room++) {
      if (first[room] >= 0) continue;
      floor.fillIn(room);
      visitsCells = true;
    }
    this.#opposite = workspace.wholes(doorways.length);
    for (let index = 0; index < doorways.length; index++) {
      const { room, opposite } = doorways[index];
      const strides = opposite >= 0 && first[room] >= 0 && first[doorways[opposite].room] >= 0;
      this.#opposite[index] = strides ? opposite : -1;
      if (!strides) visitsCells = true;
    }
    this.#steps = workspace.wholes(doorways.length + (visitsCells ? floor.outlines.length : 0)).fill(0);
    this.#firstDoorway = first;
    this.#nextDoorway = next;
  }

  setOut(room: number, x: number, y: number): void {
    const { doorways } = this;
    const firstWaiting = this.#firstWaiting;
    const known = this.#steps;
    if (this.#firstDoorway[room] < 0) this.#reach(doorways.length + positionOf(this.floor, x, y), 1);
    else this.#stride(room, x, y, 1);
    for (let steps = 1; this.#pending > 0; steps++) {
      let at = firstWaiting[steps & this.#ring];
      firstWaiting[steps & this.#ring] = 0;
      for (; at > 0; at = this.#waiting[at + 1], this.#pending--) {
        const place = this.#waiting[at];
        if (known[place] < steps) continue;
        if (place < doorways.length) this.#enter(doorways[place].room, doorways[place].inside, steps + 1);
        else this.#leave(place - doorways.length, steps + 1);
      }
    }
  }

  stepsTo(index: number): number {
    if (this.#opposite[index] >= 0) return this.#steps[index] - 1;
    const doorway = this.doorways[index];
    const first = this.doorways.length + positionOf(this.floor, doorway.x, doorway.y);
    const along = runsEastward(doorway) ? 1 : this.floor.width;
    let nearest = this.#steps[first];
    for (let cell = 1; cell < doorway.width; cell++) nearest = Math.min(nearest, this.#steps[first + cell * along]);
    return nearest - 1;
  }

  /** From a cell to each of its neighbours that is floor, and has no better way to it than these steps. */
  #leave(here: number, steps: number): void {
    const { outlines: cells, width: stride } = this.floor;
    const known = this.#steps;
    const firstCell = this.doorways.length;
    const gains = (cell: number) => +(cells[cell] !== SOLID) & +((known[firstCell + cell] - 1) >>> 0 >= steps);
    let sides = gains(here - stride) | (gains(here + 1) << 1) | (gains(here + stride) << 2) | (gains(here - 1) << 3);
    for (; sides !== 0; sides &= sides - 1) {
      const to = here + stepToward(lowestBit(sides), stride);
      if (cells[to] > 0 && cells[to] !== cells[here]) {
        const room = roomAt(cells[to]);
        if (cells[here] > 0 && !this.#opened?.has(room * this.entered.length + roomAt(cells[here]))) continue;
        if (this.#firstDoorway[room] >= 0) {
          this.#enter(room, to, steps);
          continue;
        }
        this.entered[room] ||= steps - 1;
      }
      this.#reach(firstCell + to, steps);
    }
  }

  #enter(room: number, position: number, steps: number): void {
    const { x, y, width } = this.floor;
    const row = (position / width) | 0;
    this.#stride(room, x + position - row * width, y + row, steps);
  }

  /** From a cell of a room to each of its doorways, by way of the cell just inside it, and on to the opposite one. */
  #stride(room: number, x: number, y: number, steps: number): void {
    const { doorways } = this;
    const known = this.#steps;
    for (let index = this.#firstDoorway[room]; index >= 0; index = this.#nextDoorway[index]) {
      const doorway = doorways[index];
      const opposite = this.#opposite[index];
      const place = opposite >= 0 ? index : doorways.length + positionOf(this.floor, doorway.x, doorway.y);
      const arrival = steps + Math.abs(doorway.x - x) + Math.abs(doorway.y - y);
      if (known[place] !== 0 && known[place] <= arrival) continue;
      if (opposite < 0) {
        known[doorways.length + doorway.inside] = arrival - 1;
        this.#reach(place, arrival);
        continue;
      }
      known[place] = arrival;
      const beyond = arrival + Math.abs(doorways[opposite].x - doorway.x) + Math.abs(doorways[opposite].y - doorway.y);
      if (known[opposite] === 0 || known[opposite] > beyond) this.#reach(opposite, beyond);
    }
  }

  #reach(place: number, steps: number): void {
    const at = 2 * ++this.#listed;
    if (at === this.#waiting.length) {
      const longer = new Int32Array(2 * at);
      longer.set(this.#waiting);
      this.#waiting = longer;
    }
    this.#steps[place] = steps;
    this.#waiting[at] = place;
    this.#waiting[at + 1] = this.#firstWaiting[steps & this.#ring];
    this.#firstWaiting[steps & this.#ring] = at;
    this.#pending++;
  }
}
