import { pairKey } from "../base/dungeon.ts";
import { cellAt, EAST_OF, positionOf, SOUTH_OF, stepsTaken } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import type { Doorway } from "../layout/doorway.ts";
import { type Grid, nodeIn, SOLID } from "../layout/grid.ts";
import { isOneWay, type Layout } from "../layout/layout.ts";
import type { TrustedLink } from "../layout/links.ts";
import { mayStep } from "../layout/one-way.ts";
import { middleCell } from "../layout/shapes.ts";
import { type int, numbers, wholes } from "../runtime.ts";
import { entrancesOf } from "../survey/entrances.ts";
import type { Survey } from "../survey/survey.ts";

/** The fast path across a room costs the square of its doorways, so one with more is walked cell by cell. */
const MOST_DOORWAYS = 12;
/** Up to so many doorways, all on the fast path, going back over a few costs less than keeping them in order. */
const MOST_UNORDERED = 400;

/**
 * Dijkstra's search over the floor. Most rooms are empty rectangles and most passages lead straight from one to another,
 * so a fast path goes from doorway to doorway, and visits only the cells of the rest. A place is a doorway, or a position
 * counted on from the last doorway. Steps count from 1, so that zero can mean "not reached".
 */
interface Walker {
  grid: Grid;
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

/**
 * For each room, the fewest steps from the start's centre cell to its entrance, on the floor as generated.
 * A room that is entered through an opening or by a link counts to its nearest cell.
 */
export function measureWalks(survey: Survey): Float64Array {
  const { layout, start } = survey;
  const { grid, doorways } = layout;
  if (!layout.geometry) return numbers(layout.graph.rooms, 0);
  const walker = walkerOn(layout);
  const { x, y } = middleCell(grid, start, layout.boxes[start]);
  if (walker.fastPathFrom[start] === NONE) reachPlace(walker, doorways.length + positionOf(grid, x, y), 1);
  else crossRoom(walker, start, x, y, 1);

  if (walker.firstWaiting.length === 1) walkAsTheyCome(walker);
  else walkNearestFirst(walker, stepsTaken(grid.width, layout.dungeon.diagonals));
  const { entered } = walker;
  entered[start] = 0;
  const entrances = entrancesOf(survey);
  for (let room = 0; room < entered.length; room++)
    if (entrances[room] !== NONE) entered[room] = stepsToDoorway(walker, entrances[room]) - 1;
  return entered;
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

function walkerOn(layout: Layout): Walker {
  const { grid, doorways, firstDoorway } = layout;
  const { rooms } = layout.graph;
  const jumps: Map<int, int[]> = new Map();
  addJumps(jumps, layout, layout.links);
  addJumps(jumps, layout, layout.passageLinks);
  const hasFastPath = !layout.dungeon.diagonals && !layout.graph.isDirected && jumps.size === 0;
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
    if (opposite !== NONE && fastPathFrom[room] !== NONE && fastPathFrom[doorways[opposite].room] !== NONE)
      farEnd[index] = opposite;
    else visitsCells = true;
  }
  // No two legs of the fast path are longer than the way round the grid, so the chains can be used round and round.
  let chains = 1;
  if (visitsCells || doorways.length > MOST_UNORDERED) while (chains <= 2 * (grid.width + grid.height)) chains *= 2;
  return {
    grid,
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

function addJumps(jumps: Map<int, int[]>, layout: Layout, links: TrustedLink[]): void {
  for (const link of links) {
    const { cells, node } = link;
    if (cells.length < 2 || layout.graph.shut[node] === 1) continue;
    for (let end = 0; end < (isOneWay(layout, node) ? 1 : 2); end++) {
      if (!jumps.has(cells[end])) jumps.set(cells[end], []);
      (jumps.get(cells[end]) as int[]).push(cells[1 - end]);
    }
  }
}

function stepsToDoorway(walker: Walker, index: int): int {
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
  for (const step of around) {
    const next = here + step;
    const cell = cells[next];
    if (cell === SOLID) continue;
    const known = steps[firstCell + next];
    if ((known !== 0 && known <= taken) || (grid.forbidden.size > 0 && !mayStep(grid, here, next))) continue;
    if (cell > 0 && cell !== cellHere) {
      const room = nodeIn(cell);
      if (cellHere > 0 && !grid.opened.has(pairKey(room, nodeIn(cellHere)))) continue;
      if (walker.fastPathFrom[room] !== NONE) {
        const { x, y } = cellAt(grid, next);
        crossRoom(walker, room, x, y, taken);
        continue;
      }
      if (walker.entered[room] === 0) walker.entered[room] = taken - 1;
    }
    reachPlace(walker, firstCell + next, taken);
  }
  if (walker.jumps.size === 0 || !walker.jumps.has(here)) return;
  for (const end of walker.jumps.get(here) as int[]) {
    if (cells[end] === SOLID || steps[firstCell + end] !== 0) continue;
    if (cells[end] > 0 && walker.entered[nodeIn(cells[end])] === 0) walker.entered[nodeIn(cells[end])] = taken - 1;
    reachPlace(walker, firstCell + end, taken);
  }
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
