import { NONE } from "../base/numbers.ts";
import { nodeIn, SOLID } from "../layout/grid.ts";
import { type int, wholes } from "../runtime.ts";
import { AT_CORNER, axisOf, changeCell, contactOf, type DraftGrid, NO_ROOM } from "./draft-grid.ts";

const DIG_COST = 4;
/** The cost of a cell that makes an unsound doorway. */
const CROOKED_COST = 24;
/** The chains of waiting cells, which are more than any one step costs. */
const CHAINS = 32;

/** Dijkstra's search for the cheapest way to what is joined already. */
export interface Digger {
  draft: DraftGrid;
  /** What a step over floor costs, the most that a way may, and whether it may enter a room other than straight. */
  floorCost: int;
  highestCost: int;
  mayBeCrooked: boolean;
  /** Counts the things to be joined up. A cell or a group that is `joined` has this number, and a cell just walled its negative. */
  job: int;
  joined: Int32Array;
  joinedGroups: Int32Array;
  /** Whether a group is a whole zone. Otherwise it is a room, and corridor is joined cell by cell. */
  byZone: boolean;
  /** By position: the search that last got there, at what cost and from where. */
  search: int;
  searches: Int32Array;
  costs: Int32Array;
  from: Int32Array;
  /** The cells that wait their turn, as a chain for each cost. */
  firstWaiting: Int32Array;
}

export function diggerIn(draft: DraftGrid): Digger {
  const size = draft.cells.length;
  const { nodes } = draft.layout.graph;
  return {
    draft,
    floorCost: 0,
    highestCost: 0,
    mayBeCrooked: false,
    job: 0,
    joined: wholes(size, 0),
    joinedGroups: wholes(nodes, 0),
    byZone: false,
    search: 0,
    searches: wholes(size, 0),
    costs: wholes(size, 0),
    from: wholes(size, 0),
    firstWaiting: wholes(CHAINS, NONE),
  };
}

function groupOf(digger: Digger, cell: int): int {
  if (digger.byZone) return digger.draft.zoneOf[nodeIn(cell)];
  return cell > 0 ? nodeIn(cell) : NONE;
}

function isJoined(digger: Digger, here: int): boolean {
  const cell = digger.draft.cells[here];
  if (cell === SOLID) return false;
  const group = groupOf(digger, cell);
  return group === NONE ? digger.joined[here] === digger.job : digger.joinedGroups[group] === digger.job;
}

export function markJoined(digger: Digger, here: int): void {
  const group = groupOf(digger, digger.draft.cells[here]);
  if (group === NONE) digger.joined[here] = digger.job;
  else digger.joinedGroups[group] = digger.job;
}

/** Digs the cheapest way from a cell of floor to what is joined, and so joins it. Its new cells get the `label`. */
export function digToJoined(digger: Digger, first: int, label: int): boolean {
  let here = findWay(digger, first);
  if (here === NONE) return false;
  while (here !== NONE) {
    if (digger.draft.cells[here] === SOLID) changeCell(digger.draft, here, label);
    markJoined(digger, here);
    here = digger.from[here];
  }
  return true;
}

/** The joined cell at which the cheapest way from the `first` ends, or NONE. */
function findWay(digger: Digger, first: int): int {
  const { draft, searches, costs, from, firstWaiting, floorCost } = digger;
  const { cells, steps } = draft;
  const zone = draft.zoneOf[nodeIn(cells[first])];
  digger.search++;
  const { search } = digger;
  from[first] = NONE;
  if (isJoined(digger, first)) return first;
  for (let chain = 0; chain < CHAINS; chain++) firstWaiting[chain] = NONE;
  // Each entry is a cell and the next entry.
  const waiting: int[] = [first, NONE];
  firstWaiting[0] = 0;
  searches[first] = search;
  costs[first] = 0;
  let done = 0;
  let cost = 0;
  while (done < waiting.length && cost <= digger.highestCost) {
    const entry = firstWaiting[cost & (CHAINS - 1)];
    if (entry === NONE) {
      cost++;
      continue;
    }
    const here = waiting[entry];
    firstWaiting[cost & (CHAINS - 1)] = waiting[entry + 1];
    done += 2;
    if (costs[here] < cost) continue;
    if (isJoined(digger, here)) return here;
    const cellHere = cells[here];
    for (const step of steps) {
      const next = here + step;
      const cell = cells[next];
      if (searches[next] === search && costs[next] <= (cell === SOLID ? cost : cost + floorCost)) continue;
      let price = floorCost;
      if (cell === SOLID || cellHere === SOLID) price = priceOf(digger, here, step, zone);
      else if (cellHere > 0 && cell > 0 && cell !== cellHere) continue;
      if (price === NONE || (searches[next] === search && costs[next] <= cost + price)) continue;
      searches[next] = search;
      costs[next] = cost + price;
      from[next] = here;
      waiting.push(next);
      waiting.push(firstWaiting[(cost + price) & (CHAINS - 1)]);
      firstWaiting[(cost + price) & (CHAINS - 1)] = waiting.length - 2;
    }
  }
  return NONE;
}

/** The cost of a step into rock or out of it. NONE if it may not be taken. */
function priceOf(digger: Digger, here: int, step: int, zone: int): int {
  const { draft } = digger;
  const { cells } = draft;
  const next = here + step;
  const digs = cells[next] === SOLID;
  if (digs && draft.fixed[next] === 1) return NONE;
  const isStraight =
    (cells[here] !== SOLID || goesStraight(draft, here, step, next)) &&
    (!digs || goesStraight(draft, next, step, here));
  if (!isStraight && !digger.mayBeCrooked) return NONE;
  if (digs && draft.layout.gates.length > 0 && touchesOtherZone(digger, next, zone)) return NONE;
  if (!isStraight) return CROOKED_COST;
  if (!digs) return digger.floorCost;
  // A cell that was just walled is only left as it was.
  return digger.joined[next] === 0 - digger.job || draft.sockets.has(next) ? 0 : DIG_COST;
}

/** Whether a cell that is dug stays clear of rooms, or else enters one straight from the `other` cell, between two jambs. */
function goesStraight(draft: DraftGrid, dug: int, step: int, other: int): boolean {
  const contact = contactOf(draft, dug);
  if (contact === NO_ROOM || contact === AT_CORNER) return contact === NO_ROOM;
  const { cells } = draft;
  const axis = axisOf(draft, contact);
  const across = draft.rowStep + 1 - axis;
  if (Math.abs(step) !== axis || cells[dug - across] !== SOLID || cells[dug + across] !== SOLID) return false;
  return cells[other] > 0 || contactOf(draft, other) === NO_ROOM || contactOf(draft, other) === contact;
}

/** Whether a cell touches floor of another zone, so that digging it would make a way round a gate. */
function touchesOtherZone(digger: Digger, here: int, zone: int): boolean {
  const { cells, rowStep, zoneOf } = digger.draft;
  for (let row = here - rowStep; row <= here + rowStep; row += rowStep) {
    for (let near = row - 1; near <= row + 1; near++)
      if (cells[near] !== SOLID && zoneOf[nodeIn(cells[near])] !== zone && !isJoined(digger, near)) return true;
  }
  return false;
}
