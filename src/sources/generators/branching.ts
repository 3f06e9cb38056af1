import type { Dice } from "../../base/dice.ts";
import type { Dungeon } from "../../core/base/dungeon.ts";
import { EAST_OF, SOUTH_OF } from "../../core/base/geometry.ts";
import { addLoops, furnish, hasWalls, stretch, threshold } from "./fittings.ts";
import { COMMON_SETTINGS, fraction, type ValuesOf, wholeNumber } from "./settings.ts";
import { Site } from "./site.ts";

export const BRANCHING_SETTINGS = {
  ...COMMON_SETTINGS,
  maxCorridor: wholeNumber(5, 2, 12),
  bends: fraction(0.35),
  branches: fraction(0.4),
};

type Values = ValuesOf<typeof BRANCHING_SETTINGS>;

const ATTEMPTS_PER_ROOM = 400;

/** Grows rooms outward from the start, each at the end of a corridor from an earlier one, and then adds loops. */
export function branching(rooms: number, settings: Values, dice: Dice): Dungeon | null {
  const { minRoomSide } = settings;
  const maxRoomSide = Math.max(minRoomSide, settings.maxRoomSide);
  const pitch = (minRoomSide + maxRoomSide) / 2 + settings.maxCorridor;
  const side = Math.min(4000, Math.ceil(pitch * (1.5 * Math.sqrt(rooms) + 4)));
  const site = new Site(side, side);
  site.addRoom(side >> 1, side >> 1, dice.between(minRoomSide, maxRoomSide), dice.between(minRoomSide, maxRoomSide));

  for (let failures = 0; site.rooms.length < rooms; ) {
    if (failures > ATTEMPTS_PER_ROOM + rooms) return null;
    const newest = site.rooms.length - 1;
    const parent = failures > 1 || dice.chance(settings.branches) ? dice.between(0, newest) : newest;
    failures = tryRoom(site, parent, settings, maxRoomSide, dice) ? 0 : failures + 1;
  }
  addLoops(site, settings.loops, dice);
  furnish(site.rooms, 0, settings, dice);
  return site.toDungeon(0);
}

/** Four tries in five fail, so nothing is built until all of it is known to fit. */
function tryRoom(site: Site, parent: number, settings: Values, maxRoomSide: number, dice: Dice): boolean {
  const heading = dice.between(0, 3);
  const door = threshold(site.rooms[parent], heading, dice);
  const length = dice.between(2, settings.maxCorridor);
  if (!hasWalls(site, door.x, door.y, heading, length)) return false;
  const bendX = door.x + EAST_OF[heading] * length;
  const bendY = door.y + SOUTH_OF[heading] * length;
  let x = bendX;
  let y = bendY;
  let onward = heading;
  let further = 0;
  if (dice.chance(settings.bends)) {
    if (!site.isFree(bendX - 1, bendY - 1, 3, 3)) return false;
    onward = (heading + 3 - 2 * +dice.chance(0.5)) & 3;
    further = dice.between(2, settings.maxCorridor);
    if (!hasWalls(site, bendX, bendY, onward, further)) return false;
    x += EAST_OF[onward] * further;
    y += SOUTH_OF[onward] * further;
  }

  const width = dice.between(settings.minRoomSide, maxRoomSide);
  const height = dice.between(settings.minRoomSide, maxRoomSide);
  const aside = dice.between(1, (onward & 1 ? height : width) - 2);
  const west = onward === 1 ? x + 1 : onward === 3 ? x - width : x - aside;
  const north = onward === 2 ? y + 1 : onward === 0 ? y - height : y - aside;
  if (!site.isFree(west - 1, north - 1, width + 2, height + 2)) return false;
  const first = stretch(door.x, door.y, heading, length);
  const segments = further > 0 ? [first, stretch(bendX, bendY, onward, further)] : [first];
  site.addCorridor(parent, site.addRoom(west, north, width, height), segments);
  return true;
}
