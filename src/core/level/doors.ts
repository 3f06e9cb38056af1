import { cellAt, FACINGS, NONE } from "../base/dungeon.ts";
import { type Lock, NO_LOCK } from "../base/lock.ts";
import type { Grid } from "../layout/grid.ts";
import { canHoldDoor, inReadingOrder, type Layout, placeKey } from "../layout/layout.ts";
import { mayStep } from "../layout/one-way.ts";
import { positionsOf } from "../layout/passages.ts";
import type { Doorway } from "../layout/wiring.ts";
import { type int, wholes } from "../runtime.ts";
import { entrancesOf } from "../survey/entrances.ts";
import type { Sealing } from "../survey/sealing.ts";
import type { Survey } from "../survey/survey.ts";
import { waysInto } from "../survey/ways-in.ts";
import type { LevelCell, PlacedDoorway } from "./answer.ts";
import type { Choice } from "./choose.ts";
import { type DoorStyle, doorIn } from "./door-style.ts";
import { beyondOf, leadsFromGate, leadsOf, roomsBeyond } from "./leads.ts";
import { ownLockOf } from "./locks.ts";
import { lockedRooms, lockOnRoom } from "./placement.ts";

// What a doorway asks for. Of two that can hold only one door, the lesser claim wins.
const CLAIM_ENTRANCE = 0;
const CLAIM_LOCKED = 1;
const CLAIM_OWN = 2;
const CLAIM_OPEN = 3;
const CLAIM_DOOR = 4;

/** The doors of one level. */
interface Hanging {
  /** By doorway: its claim, and its lock where it has one. */
  claims: Int32Array;
  locks: Map<int, Lock>;
  /** By the position of a first cell: the doorway that holds the door there. */
  holders: Map<int, int>;
  /** The doorways with a claim and a room at most two cells behind them, which may have to share a door. */
  close: int[];
}

/** The map's doorways with what each holds, by room and then from north-west to south-east. */
export function hangDoors(choice: Choice, sealing: Sealing, style: DoorStyle): PlacedDoorway[] {
  const { survey, final } = choice;
  const { grid, doorways } = survey.layout;
  const { isSealed } = sealing;
  const all: int[] = [];
  for (let index = 0; index < doorways.length; index++) all.push(index);
  const ordered = inReadingOrder(survey.layout, all);
  const entrance = final === NONE ? NONE : entrancesOf(survey)[final];
  const leads = leadsOf(survey, final, sealing);
  const beyond = roomsBeyond(leads);
  const claiming: int[] = [];
  for (const index of ordered) {
    const doorway = doorways[index];
    if (!canHoldDoor(survey.layout, index) || isSealed.has(index)) continue;
    if (beyond[index].length > 0 || beyondOf(leads, doorway.passage).hasExit || hasOwnDoor(grid, doorway))
      claiming.push(index);
  }
  const hanging = stakeClaims(choice, claiming, entrance, style);
  settleClaims(survey.layout, hanging);

  const { locks, holders } = hanging;
  const { cells } = grid;
  const { ids } = leads;
  const { isDirected } = survey.layout.graph;
  const placed: PlacedDoorway[] = [];
  for (const index of ordered) {
    const doorway = doorways[index];
    const hasDoor = (holders.get(doorway.position) ?? NONE) === index;
    const own: PlacedDoorway = {
      room: ids[doorway.room],
      x: doorway.x,
      y: doorway.y,
      width: doorway.width,
      cells: doorway.width === 1 ? [{ x: doorway.x, y: doorway.y }] : cellsOfDoorway(doorway),
      facing: FACINGS[doorway.side],
      sound: doorway.sound,
      state: hasDoor ? "door" : isSealed.has(index) ? "sealed" : "open",
      entrance: index === entrance,
      leadsTo: beyond[index],
    };
    if (hasDoor && locks.has(index)) {
      const { names } = locks.get(index) as Lock;
      own.lock = names[0];
      own.needs = names.slice();
    }
    if (isDirected && oneWayOf(grid, doorway) !== NONE) own.oneWay = FACINGS[oneWayOf(grid, doorway)];
    if (hasDoor) own.door = doorIn(doorway, hasRoomToSwing(doorway, cells, holders), style);
    placed.push(own);
  }
  for (const secret of sealing.secretDoors) {
    const { x, y } = cellAt(grid, secret.position);
    placed.push({
      room: ids[final],
      x,
      y,
      width: 1,
      cells: [{ x, y }],
      facing: FACINGS[secret.side],
      sound: true,
      state: "sealed",
      entrance: false,
      leadsTo: leadsFromGate(leads, secret.gate),
      secret: true,
    });
  }
  return placed;
}

function cellsOfDoorway(doorway: Doorway): LevelCell[] {
  const { x, y } = doorway;
  const cells: LevelCell[] = [];
  for (let at = 0; at < doorway.width; at++) cells.push(doorway.along === 1 ? { x: x + at, y } : { x, y: y + at });
  return cells;
}

/** The side toward which alone a doorway can be passed, or NONE. */
function oneWayOf(grid: Grid, doorway: Doorway): int {
  let goesIn = false;
  let goesOut = false;
  for (const here of positionsOf(doorway)) {
    if (mayStep(grid, here, here + doorway.inward)) goesIn = true;
    if (mayStep(grid, here + doorway.inward, here)) goesOut = true;
  }
  return goesIn === goesOut ? NONE : goesIn ? doorway.side : doorway.side ^ 2;
}

function hasOwnDoor(grid: Grid, doorway: Doorway): boolean {
  if (grid.doors.size === 0) return false;
  for (const here of positionsOf(doorway)) if (grid.doors.has(here)) return true;
  return false;
}

/** By doorway. */
function locksByDoorway(choice: Choice): Map<int, Lock> {
  const { survey, final } = choice;
  const { layout } = survey;
  const { doorways } = layout;
  const locks: Map<int, Lock> = new Map();
  if (layout.gates.length > 0) {
    for (let index = 0; index < doorways.length; index++)
      if (ownLockOf(layout, doorways[index]).id !== "") locks.set(index, ownLockOf(layout, doorways[index]));
  }
  for (const room of lockedRooms(choice.placement))
    for (const index of waysInto(survey, final, room).doorways) locks.set(index, lockOnRoom(choice.placement, room));
  return locks;
}

/** Each room's claim for its doorways, by its type. */
function claimsByType(survey: Survey, states: Map<string, string>): Int32Array {
  const { rooms } = survey.dungeon;
  const claims = wholes(rooms.length, (states.get("default") as string) === "open" ? CLAIM_OPEN : CLAIM_DOOR);
  for (let room = 0; room < rooms.length; room++) {
    const type = room === survey.start ? "start" : rooms[room].type;
    if (type !== "" && states.has(type))
      claims[room] = (states.get(type) as string) === "open" ? CLAIM_OPEN : CLAIM_DOOR;
  }
  return claims;
}

/** The `claiming` doorways can hold a door, are not sealed, and lead somewhere. One that is far from any other gets its claim at once. */
function stakeClaims(choice: Choice, claiming: int[], entrance: int, style: DoorStyle): Hanging {
  const { survey, final } = choice;
  const { doorways, grid } = survey.layout;
  const { cells } = grid;
  const { isDirected } = survey.layout.graph;
  const byType = claimsByType(survey, style.states);
  const hanging: Hanging = {
    claims: wholes(doorways.length, 0),
    locks: locksByDoorway(choice),
    holders: new Map(),
    close: [],
  };
  const { claims, locks, holders, close } = hanging;
  for (const index of claiming) {
    const doorway = doorways[index];
    const { room, position, inward } = doorway;
    let claim = byType[room];
    if (index === entrance) claim = CLAIM_ENTRANCE;
    else if (locks.has(index) || (isDirected && oneWayOf(grid, doorway) !== NONE)) claim = CLAIM_LOCKED;
    else if (grid.doors.size > 0) claim = hasOwnDoor(grid, doorway) ? CLAIM_OWN : CLAIM_OPEN;
    else if (room === final) claim = doorway.thoroughfare ? CLAIM_OPEN : CLAIM_DOOR;
    claims[index] = claim;
    const behind = cells[position - inward];
    if (behind > 0 || (behind < 0 && cells[position - 2 * inward] > 0)) close.push(index);
    else if (claim !== CLAIM_OPEN) holders.set(position, index);
  }
  return hanging;
}

/**
 * Doorways that share their cells, or lie back to back in a gap of two, hold one door between them. That door takes
 * the lock of either, and two different locks keep a door each. Nor does a door of the map's own move.
 */
function settleClaims(layout: Layout, hanging: Hanging): void {
  const { doorways, grid } = layout;
  const { claims, locks, holders, close } = hanging;
  const byPlace: Map<int, int> = new Map();
  for (const index of close) byPlace.set(placeKey(doorways[index].position, doorways[index].side), index);
  const settled = wholes(doorways.length, 0);
  for (const index of close) {
    if (settled[index] === 1) continue;
    const { width, side, position, inward } = doorways[index];
    const facingAway = placeKey(position, side ^ 2);
    let other = byPlace.get(facingAway) ?? NONE;
    if (other === NONE) other = byPlace.get(facingAway - placeKey(inward, 0)) ?? NONE;
    let holder = index;
    if (
      other !== NONE &&
      doorways[other].width === width &&
      hasOwnDoor(grid, doorways[other]) === hasOwnDoor(grid, doorways[index])
    ) {
      const otherLock = locks.get(other) ?? NO_LOCK;
      const lock = locks.get(index) ?? otherLock;
      if (otherLock.id === "" || otherLock.id === lock.id) {
        settled[other] = 1;
        if (claims[other] < claims[index]) holder = other;
        if (lock.id !== "") locks.set(holder, lock);
      }
    }
    if (claims[holder] !== CLAIM_OPEN) holders.set(doorways[holder].position, holder);
  }
}

/** A leaf sweeps a square of corridor behind its doorway, which must be free of walls, rooms and other doors. */
function hasRoomToSwing(doorway: Doorway, cells: Int32Array, holders: Map<int, int>): boolean {
  const { width, position, along, inward } = doorway;
  for (let back = 1; back <= width; back++) {
    for (let aside = 0; aside < width; aside++) {
      const here = position - back * inward + aside * along;
      if (cells[here] >= 0 || holders.has(here)) return false;
    }
  }
  return true;
}
