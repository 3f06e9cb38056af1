import { asRead } from "../base/dungeon.ts";
import { type Cell, cellAt, EAST_OF, positionOf, SOUTH_OF, stepsTaken } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { type Doorway, positionsOf } from "../layout/doorway.ts";
import { areWalledApart, type Grid, nodeIn, SOLID } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { mayStep } from "../layout/one-way.ts";
import { divide, type int, numbers, wholes } from "../runtime.ts";
import { jumpsOn } from "./jumps.ts";

/** The fast path across a room costs the square of its doorways, so one with more is walked cell by cell. */
const MOST_DOORWAYS = 12;
/** Up to so many doorways, all on the fast path, going back over a few costs less than keeping them in order. */
const MOST_UNORDERED = 400;
/** As a place's steps, this is fewer than any way there takes, so the place is never entered. */
const WALLED_UP = -1;

/**
 * Dijkstra's search over the floor. Most rooms are empty rectangles and most passages lead straight from one to another,
 * so a fast path goes from doorway to doorway, and visits only the cells of the rest. A place is a doorway, or a position
 * counted on from the last doorway. Steps count from 1, so that zero can mean "not reached".
 */
export interface Walker {
  grid: Grid;
  /** Where it begins. */
  room: int;
  origin: Cell;
  isBackward: boolean;
  /** By position: where the links that begin there end. */
  jumps: Map<int, int[]>;
  doorways: Doorway[];
  /** By room: where the chain of its doorways begins, or NONE if it is walked cell by cell. */
  fastPathFrom: Int32Array;
  /** By doorway: the one at the other end, if its passage is on the fast path, and otherwise NONE. */
  farEnd: Int32Array;
  /** By place: the fewest steps to it so far. */
  steps: Int32Array;
  /** By room, for those that are walked: the steps to the nearest cell. */
  entered: Float64Array;
  /** The places that wait their turn, as a chain for each number of steps. Each entry is a place and the next entry. With one chain they are taken as they come. */
  firstWaiting: Int32Array;
  waiting: int[];
}

/** What a walk meets beside the floor as generated, and how it goes. */
export interface WalkOptions {
  /** The doorways that are walled up, and the nodes of the links that are dropped. */
  sealed: int[];
  dropped: Set<int>;
  /** Whether it counts the steps to its origin, and not from there. Only one-way doors and links make those differ. */
  isBackward: boolean;
  /** Whether `stepsAt` will be asked about the cells of passages. */
  visitsPassages: boolean;
}

/** The fewest steps between a cell of a room and all other floor. */
export function walkFrom(layout: Layout, room: int, origin: Cell, options: WalkOptions): Walker {
  const { grid, doorways } = layout;
  const walker = walkerOn(layout, room, origin, options);
  for (const index of options.sealed) {
    if (walker.farEnd[index] !== NONE) walker.steps[index] = WALLED_UP;
    else for (const here of positionsOf(doorways[index])) walker.steps[doorways.length + here] = WALLED_UP;
  }
  const { x, y } = origin;
  if (walker.fastPathFrom[room] === NONE) reachPlace(walker, doorways.length + positionOf(grid, x, y), 1);
  else crossRoom(walker, room, x, y, 1);

  if (walker.firstWaiting.length === 1) walkAsTheyCome(walker);
  else walkNearestFirst(walker, stepsTaken(grid.width, asRead(layout.dungeon).diagonals));
  return walker;
}

/** Some steps on a grid, or UNREACHED, as steps between the map's own cells. One that ends on an edge counts to the cell before. */
export function inOwnSteps(grid: Grid, steps: int): int {
  return steps > 0 ? divide(steps, grid.stride) : steps;
}

/** The own steps of a finished walk to a position on the floor, or UNREACHED. */
export function stepsAt(walker: Walker, here: int): int {
  const { grid, doorways, steps, farEnd } = walker;
  const room = grid.cells[here] - 1;
  let next = room < 0 ? NONE : walker.fastPathFrom[room];
  if (next === NONE) return inOwnSteps(grid, steps[doorways.length + here] - 1);
  const row = divide(here, grid.width);
  const x = grid.x + here - row * grid.width;
  const y = grid.y + row;
  let fewest = room === walker.room ? 1 + Math.abs(walker.origin.x - x) + Math.abs(walker.origin.y - y) : 0;
  while (next !== NONE) {
    const doorway = doorways[next];
    const toDoorway = steps[farEnd[next] === NONE ? doorways.length + doorway.position : next];
    next = doorway.sibling;
    if (toDoorway <= 0) continue;
    const taken = toDoorway + Math.abs(doorway.x - x) + Math.abs(doorway.y - y);
    if (fewest === 0 || taken < fewest) fewest = taken;
  }
  return inOwnSteps(grid, fewest - 1);
}

/** A doorway that is reached again in fewer steps waits again. */
function walkAsTheyCome(walker: Walker): void {
  const { steps, waiting } = walker;
  let done = 0;
  while (done < waiting.length) {
    enterBy(walker, waiting[done], steps[waiting[done]] + 1);
    done += 2;
  }
}

function walkNearestFirst(walker: Walker, around: int[]): void {
  const { doorways, steps, firstWaiting, waiting } = walker;
  const ring = firstWaiting.length - 1;
  let done = 0;
  let taken = 0;
  while (done < waiting.length) {
    taken++;
    let entry = firstWaiting[taken & ring];
    if (entry === NONE) continue;
    firstWaiting[taken & ring] = NONE;
    while (entry !== NONE) {
      const place = waiting[entry];
      entry = waiting[entry + 1];
      done += 2;
      if (steps[place] < taken) continue;
      if (place >= doorways.length) leaveCell(walker, place - doorways.length, around, taken + 1);
      else enterBy(walker, place, taken + 1);
    }
  }
}

function enterBy(walker: Walker, index: int, taken: int): void {
  const doorway = walker.doorways[index];
  const { side } = doorway;
  crossRoom(walker, doorway.room, doorway.x + EAST_OF[side], doorway.y + SOUTH_OF[side], taken);
}

function walkerOn(layout: Layout, firstRoom: int, origin: Cell, options: WalkOptions): Walker {
  const { grid, doorways, firstDoorway } = layout;
  const { rooms } = layout.graph;
  const { isBackward, visitsPassages } = options;
  const jumps = jumpsOn(layout, options.dropped, !isBackward, isBackward);
  const hasFastPath = !asRead(layout.dungeon).diagonals && !layout.graph.isDirected && jumps.size === 0;
  const costs = wholes(rooms, hasFastPath ? 0 : MOST_DOORWAYS + 1);
  for (const doorway of doorways) costs[doorway.room] += doorway.width === 1 ? 1 : MOST_DOORWAYS + 1;
  for (const shaped of grid.shapes.keys()) costs[shaped] = MOST_DOORWAYS + 1;
  for (const opening of grid.openings) {
    costs[opening.one] = MOST_DOORWAYS + 1;
    costs[opening.other] = MOST_DOORWAYS + 1;
  }
  const fastPathFrom = wholes(rooms, NONE);
  let visitsCells = false;
  for (let room = 0; room < rooms; room++) {
    if (costs[room] <= MOST_DOORWAYS) fastPathFrom[room] = firstDoorway[room];
    if (fastPathFrom[room] === NONE) visitsCells = true;
  }
  const farEnd = wholes(doorways.length, NONE);
  for (let index = 0; index < doorways.length; index++) {
    const { room, opposite } = doorways[index];
    const isStraight = opposite !== NONE && !visitsPassages;
    if (isStraight && fastPathFrom[room] !== NONE && fastPathFrom[doorways[opposite].room] !== NONE)
      farEnd[index] = opposite;
    else visitsCells = true;
  }
  // No two legs of the fast path are longer than the way round the grid, so the chains can be used round and round.
  let chains = 1;
  if (visitsCells || doorways.length > MOST_UNORDERED) while (chains <= 2 * (grid.width + grid.height)) chains *= 2;
  return {
    grid,
    room: firstRoom,
    origin,
    isBackward,
    jumps,
    doorways,
    fastPathFrom,
    farEnd,
    steps: wholes(doorways.length + (visitsCells ? grid.cells.length : 0), 0),
    entered: numbers(rooms, 0),
    firstWaiting: wholes(chains, NONE),
    waiting: [],
  };
}

/** The steps of a finished walk to a doorway's nearest cell, counted from 1. */
export function stepsToDoorway(walker: Walker, index: int): int {
  const { doorways, steps } = walker;
  if (walker.farEnd[index] !== NONE) return steps[index];
  const { width, position, along } = doorways[index];
  const first = doorways.length + position;
  let fewest = steps[first];
  for (let at = 1; at < width; at++) {
    const taken = steps[first + at * along];
    if (fewest === 0 || (taken !== 0 && taken < fewest)) fewest = taken;
  }
  return fewest;
}

/** Steps from a cell to each neighbour that is floor, and has no better way to it than the steps `taken`. */
function leaveCell(walker: Walker, here: int, around: int[], taken: int): void {
  const { grid, steps } = walker;
  const { cells } = grid;
  const firstCell = walker.doorways.length;
  const cellHere = cells[here];
  // With thin walls a step from an own cell goes straight on over the edge, to the next.
  const crossesEdge = grid.stride > 1 && (taken & 1) === 0;
  const arrival = crossesEdge ? taken + 1 : taken;
  for (const step of around) {
    let next = here + step;
    if (crossesEdge) {
      // A post is crossed in two directions, so an earlier way over it does not rule this one out.
      const known = steps[firstCell + next];
      if (cells[next] === SOLID || known === WALLED_UP || !mayWalk(walker, here, next)) continue;
      if (known === 0 || known > taken) steps[firstCell + next] = taken;
      next += step;
    }
    const cell = cells[next];
    if (cell === SOLID) continue;
    const fewest = steps[firstCell + next];
    if ((fewest !== 0 && fewest <= arrival) || !mayWalk(walker, next - step, next)) continue;
    if (cell > 0 && cell !== cellHere) {
      const room = nodeIn(cell);
      if (!crossesEdge && areWalledApart(grid, cell, cellHere)) continue;
      if (walker.fastPathFrom[room] !== NONE) {
        const { x, y } = cellAt(grid, next);
        crossRoom(walker, room, x, y, arrival);
        continue;
      }
      if (walker.entered[room] === 0) walker.entered[room] = arrival - 1;
    }
    reachPlace(walker, firstCell + next, arrival);
  }
  if (walker.jumps.size === 0 || !walker.jumps.has(here)) return;
  for (const end of walker.jumps.get(here) as int[]) {
    if (cells[end] === SOLID || steps[firstCell + end] !== 0) continue;
    if (cells[end] > 0 && walker.entered[nodeIn(cells[end])] === 0) walker.entered[nodeIn(cells[end])] = arrival - 1;
    reachPlace(walker, firstCell + end, arrival);
  }
}

function mayWalk(walker: Walker, here: int, next: int): boolean {
  const { grid } = walker;
  return grid.forbidden.size === 0 || (walker.isBackward ? mayStep(grid, next, here) : mayStep(grid, here, next));
}

/** The fast path: from a cell of a room to each of its doorways, by way of the cell just inside it, and on to the far end. */
function crossRoom(walker: Walker, room: int, x: int, y: int, taken: int): void {
  const { doorways, farEnd, steps } = walker;
  let next = walker.fastPathFrom[room];
  while (next !== NONE) {
    const index = next;
    const doorway = doorways[index];
    next = doorway.sibling;
    const far = farEnd[index];
    const place = far === NONE ? doorways.length + doorway.position : index;
    const known = steps[place];
    if (known !== 0 && known <= taken) continue;
    const arrival = taken + Math.abs(doorway.x - x) + Math.abs(doorway.y - y);
    if (known !== 0 && known <= arrival) continue;
    if (far === NONE) {
      steps[place + doorway.inward] = arrival - 1;
      reachPlace(walker, place, arrival);
      continue;
    }
    steps[place] = arrival;
    const other = doorways[far];
    const beyond = arrival + Math.abs(other.x - doorway.x) + Math.abs(other.y - doorway.y);
    if (steps[far] === 0 || steps[far] > beyond) reachPlace(walker, far, beyond);
  }
}

function reachPlace(walker: Walker, place: int, taken: int): void {
  const { firstWaiting, waiting } = walker;
  const chain = taken & (firstWaiting.length - 1);
  walker.steps[place] = taken;
  waiting.push(place);
  waiting.push(firstWaiting[chain]);
  firstWaiting[chain] = waiting.length - 2;
}
