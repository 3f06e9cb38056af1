import { NONE } from "../base/numbers.ts";
import type { Level, LevelThing } from "../base/output.ts";
import { ownCellAt, storeyAt } from "../base/own-cells.ts";
import type { Choice } from "../final-room/choose.ts";
import { spotPosition } from "../finish/level-rooms.ts";
import { asRoomId, divide, type int, type Json, sortedWholes, whole, wholes } from "../runtime.ts";
import type { Sealing } from "../sealing/sealing.ts";
import { areasMeeting, areasNamedBy, areasOf, cellsOfAreas } from "./areas.ts";
import { cellFactsOf } from "./cell-facts.ts";
import { areLeftOut, type Crowding, crowdedFault } from "./crowding.ts";
import { diceForKind, rollDice, seedOfThings } from "./dice.ts";
import { type CellPool, drawPreferred, drawSuitable, type Lottery, lotteryFor, type ThingSite } from "./draw-cells.ts";
import { BLOCKED, IN_USE, occupancyOf, VACANT } from "./occupancy.ts";
import { keepAwayFrom, spaceNextKind, spacingOn } from "./spacing.ts";

// A kind's things are placed one after another, and no roll depends on how many are to follow. So one more moves none before it.

/** Gives a level that is otherwise finished its things, and a fault for each kind that does not fit. `seed` may be absent. */
export function placeThings(choice: Choice, sealing: Sealing, dead: int[], level: Level, seed: Json): void {
  const levelSeed = seedOfThings(choice.survey.open, seed);
  const site = siteOf(choice, sealing, dead);
  const things: LevelThing[] = [];
  for (let at = 0; at < choice.rules.things.length; at++) {
    const kind = choice.rules.things[at];
    const count = choice.bucket.counts[at];
    if (count === 0) continue;
    if (kind.apart > 0) spaceNextKind(site.spacing, kind.apart);
    const lottery = lotteryFor(site, kind, diceForKind(levelSeed, kind.name));
    const named = areasNamedBy(site.areas, kind);
    let allowed = named;
    for (const goal of kind.roomConditions) allowed = areasMeeting(site.areas, allowed, goal);
    const cells: int[] = [];
    const crowding: Crowding = { wanted: 0, areas: named, fitted: 0, missing: 0 };
    if (kind.isPerRoom) fillEachArea(lottery, allowed, count, cells, crowding);
    else fillLevel(lottery, allowed, count, cells, crowding);
    if (crowding.missing > 0) level.faults.push(crowdedFault(lottery, crowding, cells.length));
    listThings(site, kind.name, cells, things);
  }
  level.things = things;
}

function siteOf(choice: Choice, sealing: Sealing, dead: int[]): ThingSite {
  const { layout, start } = choice.survey;
  const areas = areasOf(choice, sealing);
  const { isOnCells } = areas;
  let occupancy = wholes(layout.graph.rooms, VACANT);
  if (isOnCells) occupancy = occupancyOf(choice, sealing, dead);
  const facts = cellFactsOf(choice, sealing, occupancy, isOnCells ? spotPosition(layout, start) : NONE);
  const spacing = spacingOn(layout, isOnCells);
  return { layout, areas, occupancy, facts, spacing, knownCells: new Map() };
}

/** Adds the `cells` of so many things, anywhere in the `allowed` areas. */
function fillLevel(lottery: Lottery, allowed: int[], count: number, cells: int[], crowding: Crowding): void {
  const { site, kind } = lottery;
  crowding.wanted = whole(count + rollDice(lottery.dice));
  let key = kind.within.join(" ");
  for (const goal of kind.roomConditions) key += `,${goal.text}`;
  if (!site.knownCells.has(key)) {
    const all = cellsOfAreas(site.areas, allowed);
    site.knownCells.set(key, all);
  }
  const known = site.knownCells.get(key) as int[];
  takeCells(lottery, { cells: known.slice(), left: known.length }, crowding.wanted, cells);
  crowding.fitted = cells.length;
  crowding.missing = crowding.wanted - cells.length;
}

/** The chance of one more is told apart to so many parts. */
const CHANCE_PARTS = 4096;
/** More than the areas of any map that would fit in memory, and little enough for the two to share 31 bits. */
const AREA_SLOTS = 524_288;

/** Adds the `cells` of so many things in each area. They get one each in turn, and always in the same order: by their luck with a fraction. */
function fillEachArea(lottery: Lottery, allowed: int[], count: number, cells: int[], crowding: Crowding): void {
  const keys: int[] = [];
  for (let at = 0; at < allowed.length; at++) keys.push(whole(rollDice(lottery.dice) * CHANCE_PARTS) * AREA_SLOTS + at);
  const turns = sortedWholes(keys);
  const pools: CellPool[] = [];
  const leftOut: Set<int> = new Set();
  for (let round = 0; round <= whole(count); round++) {
    for (let turn = 0; turn < turns.length; turn++) {
      const luck = divide(turns[turn], AREA_SLOTS);
      if (luck >= (count - round) * CHANCE_PARTS) break;
      const area = allowed[turns[turn] - luck * AREA_SLOTS];
      if (round === 0) {
        const own = cellsOfAreas(lottery.site.areas, [area]);
        pools.push({ cells: own, left: own.length });
      }
      if (leftOut.has(area)) continue;
      const fits = takeCells(lottery, pools[turn], 1, cells);
      if (!fits && round === 0 && areLeftOut(lottery, [area])) {
        leftOut.add(area);
        continue;
      }
      crowding.wanted++;
      if (fits || (crowding.missing > 0 && crowding.areas[0] !== area)) continue;
      if (crowding.missing === 0) crowding.fitted = round;
      crowding.areas = [area];
      crowding.missing++;
    }
  }
  // A kind that is left out of every room is crowded after all.
  if (crowding.wanted > 0 || crowding.areas.length === 0 || !areLeftOut(lottery, crowding.areas)) return;
  crowding.wanted = 1;
  crowding.missing = 1;
}

/** Draws cells for so many things, and adds them to `cells`. Returns whether there were enough. */
function takeCells(lottery: Lottery, pool: CellPool, count: int, cells: int[]): boolean {
  const { site, kind } = lottery;
  const { occupancy } = site;
  const held = !site.areas.isOnCells ? VACANT : kind.isSolid ? BLOCKED : IN_USE;
  const hasWeights = kind.moreDraws > 0;
  const keepsApart = kind.apart > 0;
  for (let taken = 0; taken < count; taken++) {
    const here = hasWeights ? drawPreferred(lottery, pool) : drawSuitable(lottery, pool);
    if (here === NONE) return false;
    occupancy[here] = held;
    if (keepsApart) keepAwayFrom(site.spacing, here);
    cells.push(here);
  }
  return true;
}

/** Adds the things on some cells, as the game gets them. */
function listThings(site: ThingSite, kind: string, cells: int[], things: LevelThing[]): void {
  const { dungeon, grid } = site.layout;
  const { rooms } = dungeon;
  if (!site.areas.isOnCells) {
    for (const room of cells) things.push({ kind, room: asRoomId(rooms[room].id) });
    return;
  }
  for (const here of cells) {
    const { x, y } = ownCellAt(dungeon, grid, here);
    const label = grid.cells[here];
    const thing: LevelThing = { kind, x, y, room: label > 0 ? asRoomId(rooms[label - 1].id) : null };
    if (dungeon.stack.hasStoreys) thing.z = storeyAt(dungeon, grid, here);
    things.push(thing);
  }
}
