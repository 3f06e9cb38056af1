import type { Dice } from "../../base/dice.ts";
import type { Dungeon } from "../../dungeon/dungeon.ts";
import { addLoops, EAST_OF, furnish, hasWalls, SOUTH_OF, stretch, threshold } from "./fittings.ts";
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
  return { start: 0, rooms: site.rooms, corridors: site.corridors, tiles: undefined };
}

function tryRoom(site: Site, parent: number, settings: Values, maxRoomSide: number, dice: Dice): boolean {
  let heading = dice.between(0, 3);
  let { x, y } = threshold(site.rooms[parent], heading, dice);
  let length = dice.between(2, settings.maxCorridor);
  const first = stretch(x, y, heading, length);
  if (!hasWalls(site, first, heading)) return false;
  x += EAST_OF[heading] * length;
  y += SOUTH_OF[heading] * length;

  let second: typeof first | undefined;
  if (dice.chance(settings.bends)) {
    if (!site.isFree(x - 1, y - 1, 3, 3)) return false;
    heading = (heading + (dice.chance(0.5) ? 1 : 3)) % 4;
    length = dice.between(2, settings.maxCorridor);
    second = stretch(x, y, heading, length);
    if (!hasWalls(site, second, heading)) return false;
    x += EAST_OF[heading] * length;
    y += SOUTH_OF[heading] * length;
  }

  const width = dice.between(settings.minRoomSide, maxRoomSide);
  const height = dice.between(settings.minRoomSide, maxRoomSide);
  const west = heading === 1 ? x + 1 : heading === 3 ? x - width : x - dice.between(1, width - 2);
  const north = heading === 2 ? y + 1 : heading === 0 ? y - height : y - dice.between(1, height - 2);
  if (!site.isFree(west - 1, north - 1, width + 2, height + 2)) return false;
  site.addCorridor(parent, site.addRoom(west, north, width, height), second ? [first, second] : [first]);
  return true;
}
