import { hasFoundRooms } from "../core/base/dungeon.ts";
import type { Choice } from "../core/final-room/choose.ts";
import { shortfallOf } from "../core/final-room/shortfall.ts";
import { unsoundDoorways } from "../core/layout/doorway-flaws.ts";
import type { RoomPair } from "../core/layout/grid.ts";
import { addTouchingRooms } from "../core/layout/grid.ts";
import type { Layout } from "../core/layout/layout.ts";
import { InputError } from "../core/runtime.ts";
import type { Survey } from "../core/survey/survey.ts";
import { chooseUnder, surveyOf } from "./survey-for-tuning.ts";

// Whether a map that is read with thick walls looks as if its game had thin ones.

/** Why a map looks so, and some figures as it is read now and with thin walls. */
export interface ThinReading {
  sign: "wall to wall" | "along walls";
  /** 1 if its level has something missed. */
  bad: [now: number, thin: number];
  unsound: [now: number, thin: number];
  /** The ways between rooms that have no place for a door. */
  doorless: [now: number, thin: number];
}

/** A thick map's corridors may run along a wall here and there. This is the share of doorways from which it is their habit. */
const MANY_ALONG_WALLS = 0.15;

function signOf({ dungeon, doorways, grid, geometry }: Layout): ThinReading["sign"] | undefined {
  // Rooms that are found in tiles end where the floor narrows, so those that touch say nothing of walls.
  if (!geometry || dungeon.thinWalls || hasFoundRooms(dungeon)) return undefined;
  const touching: RoomPair[] = [];
  addTouchingRooms(grid, dungeon, touching, new Set());
  if (new Set(touching.flatMap(({ one, other }) => [one, other])).size > dungeon.rooms.length / 2)
    return "wall to wall";
  const alongWalls = doorways.filter(({ sound, width }) => !sound && width > 1).length;
  return alongWalls > Math.max(1, MANY_ALONG_WALLS * doorways.length) ? "along walls" : undefined;
}

/** Undefined for a map that does not look thin-walled, or cannot be read so. `choice` is its level as it is read now. */
export function thinReadingOf(map: Survey, choice: Choice): ThinReading | undefined {
  const sign = signOf(map.open);
  if (!sign) return undefined;
  try {
    const thin = surveyOf({ ...map.open.dungeon, thinWalls: true }, map.special, true);
    const figure = (of: (survey: Survey) => number): [number, number] => [of(map), of(thin)];
    const isBad = (level: Choice) => +(shortfallOf(level).missed.length > 0);
    return {
      sign,
      bad: [isBad(choice), isBad(chooseUnder(thin, choice.rules))],
      unsound: figure(({ open }) => unsoundDoorways(open).length),
      doorless: figure(
        ({ open }) => open.grid.openings.length + open.links.filter(({ cells }) => cells.length === 0).length,
      ),
    };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
