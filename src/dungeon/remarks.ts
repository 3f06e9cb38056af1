import type { Dungeon, Room } from "../core/base/dungeon.ts";
import { isFloorTile } from "../core/base/dungeon.ts";
import { FACINGS, type Facing } from "../core/base/geometry.ts";
import { quote } from "../core/base/text.ts";
import { liesEastward, STEP } from "./compass.ts";

// What a designer should know about how a map was read, though it is no error.

/** What to say of the symbols that were taken for floor. Undefined if that is only ".". */
export function floorRemark(symbols: string[]): string | undefined {
  if (symbols.every((symbol) => symbol === ".")) return undefined;
  const advice = symbols.includes("#")
    ? 'A "solid" replaces the usual one, so list "#" there too if it is wall.'
    : 'To make one block the way, list it under "solid" beside the walls. A "legend" can make one a door or a mark.';
  return `Taken for floor: ${symbols.toSorted().map(quote).join(" ")}. ${advice}`;
}

/** The sides on which most rooms' rectangles seem to include a wall: a line that is mostly solid, along one of floor. */
export function sidesWithWalls(dungeon: Dungeon): Facing[] {
  const { rooms, tiles } = dungeon;
  if (tiles.length === 0) return [];
  const floorShare = (x: number, y: number, east: number, south: number, length: number) => {
    let floor = 0;
    for (let at = 0; at < length; at++) floor += +isFloorTile(dungeon, x + at * east, y + at * south);
    return floor / length;
  };
  const hasWall = ({ x, y, width, height, parts }: Room, side: Facing) => {
    if (parts.length > 0 || width < 3 || height < 3) return false;
    const [east, south, length] = liesEastward(side) ? [1, 0, width] : [0, 1, height];
    const [left, top] = [side === "east" ? x + width - 1 : x, side === "south" ? y + height - 1 : y];
    if (floorShare(left, top, east, south, length) > 0.34) return false;
    return floorShare(left - STEP[side].x + east, top - STEP[side].y + south, east, south, length - 2) === 1;
  };
  return FACINGS.filter((side) => rooms.filter((room) => hasWall(room, side)).length > rooms.length / 2);
}

export function wallsAdvice(sides: Facing[]): string {
  const has = (side: Facing) => +sides.includes(side);
  const changes = [
    has("west") > 0 && "x + 1",
    has("north") > 0 && "y + 1",
    has("west") + has("east") > 0 && `width - ${has("west") + has("east")}`,
    has("north") + has("south") > 0 && `height - ${has("north") + has("south")}`,
  ];
  return (
    "The rooms' rectangles seem to include their walls, so a doorway counts as part of its room and may get no door. " +
    `Give the floor alone: ${changes.filter(Boolean).join(", ")}.`
  );
}

export const NO_EXIT_REMARK = `No map has an exit, so no room is "skippable". Draw it as ">", name its character in the "legend", or give a room the type "exit".`;
