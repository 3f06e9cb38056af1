import { FACINGS } from "../base/geometry.ts";
import { type Lock, NO_LOCK } from "../base/lock.ts";
import { NONE } from "../base/numbers.ts";
import type { PlacedDoorway } from "../base/output.ts";
import { isReshaped } from "../base/own-cells.ts";
import type { Choice } from "../final-room/choose.ts";
import { type Doorway, positionsOf } from "../layout/doorway.ts";
import type { Grid } from "../layout/grid.ts";
import { canHoldDoor, inReadingOrder, type Layout, placeKey } from "../layout/layout.ts";
import { mayStep } from "../layout/one-way.ts";
import { lockedRooms, lockOnRoom } from "../roles/placement.ts";
import { mapLockOf } from "../roles/role-locks.ts";
import { waysInto } from "../roles/ways-in.ts";
import { type int, wholes } from "../runtime.ts";
import type { Sealing } from "../sealing/sealing.ts";
import { entrancesOf } from "../survey/entrances.ts";
import type { Survey } from "../survey/survey.ts";
import { type DoorStyle, doorIn } from "./door-style.ts";
import { farSideOf, farSidesOf, roomsBeyond } from "./rooms-beyond.ts";
import { addWalledUp, sealedDoorway, sealedDoorwayAt } from "./sealed-doorways.ts";

// A doorway's priority says what it should hold. Of two that can hold only one door, the lower number wins.
const ENTRANCE_DOOR = 0;
const LOCKED_DOOR = 1;
const MAP_DOOR = 2;
const LEFT_OPEN = 3;
const PLAIN_DOOR = 4;

/** The doors of one level. */
interface DoorPlan {
  /** By doorway: its priority, and its lock where it has one. */
  priorities: Int32Array;
  locks: Map<int, Lock>;
  /** By the position of a first cell: the doorway that holds the door there. */
  holders: Map<int, int>;
  /** The doorways with a room at most two cells behind them, which may have to share a door. */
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
  const farSides = farSidesOf(survey, final, sealing);
  const beyond = roomsBeyond(farSides);
  const wanting: int[] = [];
  for (const index of ordered) {
    const doorway = doorways[index];
    if (!canHoldDoor(survey.layout, index) || isSealed.has(index)) continue;
    if (beyond[index].length > 0 || farSideOf(farSides, doorway.passage).hasExit || hasMapDoor(grid, doorway))
      wanting.push(index);
  }
  const plan = planDoors(choice, wanting, entrance, style);
  mergeCloseDoors(survey.layout, plan);

  const { locks, holders } = plan;
  const { cells } = grid;
  const { ids } = farSides;
  const { isDirected } = survey.layout.graph;
  const isAsWritten = !isReshaped(survey.dungeon);
  const placed: PlacedDoorway[] = [];
  for (const index of ordered) {
    const doorway = doorways[index];
    const hasDoor = (holders.get(doorway.position) ?? NONE) === index;
    const { room, x, y, width, side, position } = doorway;
    const hung = isAsWritten
      ? sealedDoorway(ids[room], x, y, width, side, beyond[index])
      : sealedDoorwayAt(survey.layout, ids[room], position, width, side, beyond[index]);
    hung.sound = doorway.sound;
    hung.state = hasDoor ? "door" : isSealed.has(index) ? "sealed" : "open";
    hung.entrance = index === entrance;
    if (hasDoor && locks.has(index)) {
      const { names } = locks.get(index) as Lock;
      hung.lock = names[0];
      hung.needs = names.slice();
    }
    if (isDirected && oneWayOf(grid, doorway) !== NONE) hung.oneWay = FACINGS[oneWayOf(grid, doorway)];
    if (hasDoor) hung.door = doorIn(hung, side, grid.stride > 1, hasRoomToSwing(doorway, cells, holders), style);
    placed.push(hung);
  }
  addWalledUp(farSides, placed);
  return placed;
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

function hasMapDoor(grid: Grid, doorway: Doorway): boolean {
  if (grid.doors.size === 0) return false;
  for (const here of positionsOf(doorway)) if (grid.doors.has(here)) return true;
  return false;
}

/** The locks of the map and of the roles, by doorway. */
function locksByDoorway(choice: Choice): Map<int, Lock> {
  const { survey, final } = choice;
  const { layout } = survey;
  const { doorways } = layout;
  const locks: Map<int, Lock> = new Map();
  if (layout.gates.length > 0) {
    for (let index = 0; index < doorways.length; index++)
      if (mapLockOf(layout, doorways[index]).id !== "") locks.set(index, mapLockOf(layout, doorways[index]));
  }
  for (const room of lockedRooms(choice.placement))
    for (const index of waysInto(survey, final, room).doorways) locks.set(index, lockOnRoom(choice.placement, room));
  return locks;
}

/** By room: the priority of its doorways, which follows from its type. */
function prioritiesByType(survey: Survey, states: Map<string, string>): Int32Array {
  const { rooms } = survey.dungeon;
  const priorities = wholes(rooms.length, (states.get("default") as string) === "open" ? LEFT_OPEN : PLAIN_DOOR);
  for (let room = 0; room < rooms.length; room++) {
    const type = room === survey.start ? "start" : rooms[room].type;
    if (type !== "" && states.has(type))
      priorities[room] = (states.get(type) as string) === "open" ? LEFT_OPEN : PLAIN_DOOR;
  }
  return priorities;
}

/** The `wanting` doorways can hold a door, are not sealed, and lead somewhere. One that is far from any other gets its door at once. */
function planDoors(choice: Choice, wanting: int[], entrance: int, style: DoorStyle): DoorPlan {
  const { survey, final } = choice;
  const { doorways, grid } = survey.layout;
  const { cells } = grid;
  const { isDirected } = survey.layout.graph;
  const byType = prioritiesByType(survey, style.states);
  const plan: DoorPlan = {
    priorities: wholes(doorways.length, 0),
    locks: locksByDoorway(choice),
    holders: new Map(),
    close: [],
  };
  const { priorities, locks, holders, close } = plan;
  for (const index of wanting) {
    const doorway = doorways[index];
    const { room, position, inward } = doorway;
    let priority = byType[room];
    if (index === entrance) priority = ENTRANCE_DOOR;
    else if (locks.has(index) || (isDirected && oneWayOf(grid, doorway) !== NONE)) priority = LOCKED_DOOR;
    else if (grid.doors.size > 0) priority = hasMapDoor(grid, doorway) ? MAP_DOOR : LEFT_OPEN;
    else if (room === final) priority = doorway.thoroughfare ? LEFT_OPEN : PLAIN_DOOR;
    priorities[index] = priority;
    const behind = cells[position - inward];
    if (behind > 0 || (behind < 0 && cells[position - 2 * inward] > 0)) close.push(index);
    else if (priority !== LEFT_OPEN) holders.set(position, index);
  }
  return plan;
}

/**
 * Doorways that share their cells, or lie back to back in a gap of two, hold one door between them. That door takes
 * the lock of either, and two different locks keep a door each. Nor does a door of the map's own move.
 */
function mergeCloseDoors(layout: Layout, plan: DoorPlan): void {
  const { doorways, grid } = layout;
  const { priorities, locks, holders, close } = plan;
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
      hasMapDoor(grid, doorways[other]) === hasMapDoor(grid, doorways[index])
    ) {
      const otherLock = locks.get(other) ?? NO_LOCK;
      const lock = locks.get(index) ?? otherLock;
      if (otherLock.id === "" || otherLock.id === lock.id) {
        settled[other] = 1;
        if (priorities[other] < priorities[index]) holder = other;
        if (lock.id !== "") locks.set(holder, lock);
      }
    }
    if (priorities[holder] !== LEFT_OPEN) holders.set(doorways[holder].position, holder);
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
