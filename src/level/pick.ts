import type { Level, RoomFacts } from "../core/level/answer.ts";
import { type DoorStyle, doorStyleOf } from "../core/level/doors.ts";
import { bestOfAttempts, factsOfRooms, levelOf } from "../core/level/level.ts";
import { rulesOf } from "../core/preset/rules.ts";
import type { DungeonFile } from "../dungeon/file.ts";
import { inOurFormat } from "../dungeon/read.ts";
import { type Preset, presets } from "./preset.ts";

/** The default of `pick`, `makeLevel` and `roomFacts`. An export has its own in place of this one. */
const PRESET: Preset = presets.classic;

export interface DoorOptions {
  /** The side of a cell, in metres. Default 1. */
  cellSize?: number;
  /** How much narrower than its opening a collider is, in metres. Default 0.03. */
  clearance?: number;
  /** What a room's doorways hold, by room type. `start` is the start room and `default` all the others. */
  doors?: Record<string, "open" | "door">;
}

export const styleOf = ({ cellSize, clearance, doors }: DoorOptions): DoorStyle =>
  doorStyleOf(cellSize, clearance, doors);

/** Chooses the final room and places the doors. Throws an InputError for a map that cannot be read. */
export function pick(dungeon: DungeonFile, preset: Preset = PRESET, options: DoorOptions = {}): Level {
  return levelOf(inOurFormat(dungeon), rulesOf(preset), styleOf(options));
}

export interface MadeLevel<Made> {
  map: Made;
  level: Level;
  /** How many times the generator was called. */
  attempts: number;
}

/**
 * Calls `generate` with 0, 1, 2... until a map meets all of the preset's goals, and returns it with its level. If the
 * attempts run out it returns the least bad map, whose `level.missed` says what is wrong. A map that is null or cannot
 * be read is a spent attempt, and if every one is, it throws an InputError.
 */
export function makeLevel<Made extends DungeonFile>(
  generate: (attempt: number) => Made | null,
  preset: Preset = PRESET,
  options: DoorOptions & { attempts?: number } = {},
): MadeLevel<Made> {
  const best = bestOfAttempts(generate, inOurFormat, options.attempts, rulesOf(preset), styleOf(options));
  return { map: best.map as Made, level: best.level, attempts: best.count };
}

/** The facts of each reachable room, in the map's order. */
export function roomFacts(dungeon: DungeonFile, preset: Preset = PRESET): RoomFacts[] {
  return factsOfRooms(inOurFormat(dungeon), rulesOf(preset));
}
