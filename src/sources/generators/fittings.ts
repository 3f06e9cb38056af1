import type { Dice } from "../../base/dice.ts";
import type { Room } from "../../core/base/dungeon.ts";
import { EAST_OF, type Rect, SOUTH_OF } from "../../core/base/geometry.ts";
import type { Site } from "./site.ts";

// A heading is a side, numbered clockwise from north.

/** The cells of a straight corridor that leaves (x, y), which is not itself included. */
export function stretch(x: number, y: number, heading: number, length: number): Rect {
  if (heading === 0) return { x, y: y - length, width: 1, height: length };
  if (heading === 1) return { x: x + 1, y, width: length, height: 1 };
  if (heading === 2) return { x, y: y + 1, width: 1, height: length };
  return { x: x - length, y, width: length, height: 1 };
}

/** Whether such a corridor would be free, with a wall on both of its sides. */
export function hasWalls(site: Site, x: number, y: number, heading: number, length: number): boolean {
  return heading & 1
    ? site.isFree(heading === 1 ? x + 1 : x - length, y - 1, length, 3)
    : site.isFree(x - 1, heading === 2 ? y + 1 : y - length, 3, length);
}

/** A cell on the room's edge, away from its corners, from which a corridor can leave. */
export function threshold({ x, y, width, height }: Rect, heading: number, dice: Dice): { x: number; y: number } {
  return heading % 2 === 0
    ? { x: x + dice.between(1, width - 2), y: heading === 0 ? y : y + height - 1 }
    : { x: heading === 3 ? x : x + width - 1, y: y + dice.between(1, height - 2) };
}

const LONGEST_LOOP = 12;

/** Gives each room, with the chance `loops`, a straight corridor to a nearby room, if one fits. */
export function addLoops(site: Site, loops: number, dice: Dice): void {
  for (let from = 0; from < site.rooms.length; from++) {
    if (!dice.chance(loops)) continue;
    const first = dice.between(0, 3);
    for (let turn = 0; turn < 4 && !tryLoop(site, from, (first + turn) % 4, dice); turn++);
  }
}

function tryLoop(site: Site, from: number, heading: number, dice: Dice): boolean {
  const door = threshold(site.rooms[from], heading, dice);
  let x = door.x + EAST_OF[heading];
  let y = door.y + SOUTH_OF[heading];
  let length = 0;
  for (; length <= LONGEST_LOOP && site.lacks(x, y); length++) {
    x += EAST_OF[heading];
    y += SOUTH_OF[heading];
  }
  if (length === 0 || length > LONGEST_LOOP) return false;
  if (!hasWalls(site, door.x, door.y, heading, length)) return false;
  const to = site.roomAt(x, y);
  if (to < 0 || site.areJoined(from, to)) return false;
  site.addCorridor(from, to, [stretch(door.x, door.y, heading, length)]);
  return true;
}

/** Turns the given shares of the rooms, but never the start, into shops and reward rooms. */
export function furnish(rooms: Room[], start: number, shares: { shops: number; rewards: number }, dice: Dice): void {
  let plain = rooms.length - 1;
  const assign = (type: string, share: number) => {
    for (let left = Math.round(rooms.length * share); left > 0 && plain > 0; ) {
      const room = dice.between(0, rooms.length - 1);
      if (room === start || rooms[room].type !== "") continue;
      rooms[room].type = type;
      left--;
      plain--;
    }
  };
  assign("shop", shares.shops);
  assign("reward", shares.rewards);
}
