import type { Level, RoomFacts } from "../core/base/output.ts";
import { type DoorStyle, doorStyleOf } from "../core/finish/door-style.ts";
import { beginAttempts, bestMade, bestOf, nextMap, tryMap, wantsMap } from "../core/level/attempts.ts";
import { levelOf } from "../core/level/level.ts";
import { factsOfRooms } from "../core/level/room-facts.ts";
import { rulesForCall } from "../core/preset/call-rules.ts";
import { type Rules, rulesOf } from "../core/preset/parsed-preset.ts";
import { attemptSeed, generatorSettings, orderFor } from "../core/preset/requests.ts";
import type { DungeonFile } from "../dungeon/file.ts";
import { inOurFormat } from "../dungeon/read.ts";
import { type Allowance, asChecked, type Preset, presets, type Settings } from "./preset.ts";

/** The default of each call. An export has its own in place of this one. */
const PRESET: Preset = presets.classic;

export interface DoorOptions {
  /** The side of a cell, in metres. Default 1. */
  cellSize?: number;
  /** How much narrower than its opening a collider is, in metres. Default 0.03. */
  clearance?: number;
  /** What a room's doorways hold, by room type. `start` is the start room and `default` all the others. */
  doors?: Record<string, "open" | "door">;
  /** What may be broken, beside what the preset allows. */
  allow?: Allowance[];
  /** Whose map it is, where the study has several sources. */
  source?: string;
  /** Any whole number: the seed that places the things. Without it, a map always gets the same ones. */
  seed?: number;
  /** From 1. A preset with floors needs it, and past its last floor gives the last. */
  floor?: number | undefined;
}

export const styleOf = ({ cellSize, clearance, doors }: DoorOptions): DoorStyle =>
  doorStyleOf(cellSize, clearance, doors);

const rulesWith = (preset: Preset, { allow, source, floor }: DoorOptions): Rules =>
  rulesForCall(rulesOf(asChecked(preset)), allow, source, floor);

/** Chooses the final room and places the doors. Throws an InputError for a map that cannot be read. */
export function pick(dungeon: DungeonFile, preset: Preset = PRESET, options: DoorOptions = {}): Level {
  return levelOf(inOurFormat(dungeon), rulesWith(preset, options), styleOf(options), options.seed);
}

export interface MadeLevel<Made> {
  map: Made;
  level: Level;
  /** How many times the generator was called. */
  attempts: number;
}

export interface GeneratedLevel<Made> extends MadeLevel<Made> {
  /** The seed with which the generator made this map. */
  seed: number;
}

/** What a generator is asked, while tuning and in the game. */
export interface MapRequest {
  seed: number;
  rooms: number;
  settings: Settings;
}

export interface GenerateOptions extends DoorOptions {
  /** Any whole number. The same one gives the same level on the same `floor`, so one can serve a whole game. */
  seed: number;
  /** How many to ask for. Default: one of the sizes that the study asked for, drawn by the seed. */
  rooms?: number;
  /** The most maps to make. Default 100. */
  attempts?: number;
}

/** A promise, if that is what the generator gives. */
export type Generated<Answer> =
  Answer extends Promise<infer Made>
    ? Promise<GeneratedLevel<NonNullable<Made>>>
    : Answer extends null
      ? never
      : GeneratedLevel<Answer>;

/**
 * Calls the study's own generator until a level has nothing missed, and returns it with its map. If the attempts run out
 * it returns the least bad. A map that is null or cannot be read is a spent attempt, and if all are, it throws an InputError.
 */
export function generateLevel<Answer extends DungeonFile | null | Promise<DungeonFile | null>>(
  generate: (request: MapRequest) => Answer,
  preset: Preset = PRESET,
  options?: GenerateOptions,
): Generated<Answer> {
  const given: Partial<GenerateOptions> = options ?? {};
  const attempts = beginAttempts(given.attempts, rulesWith(preset, given));
  const order = orderFor(attempts.rules, given.seed, given.rooms, given.source);
  const style = styleOf(given);
  const goOn = (): unknown => {
    while (wantsMap(attempts)) {
      const answer = nextMap((seed, rooms, settings) => generate({ seed, rooms, settings }), order, attempts);
      if (answer instanceof Promise) return answer.then((map) => tryMap(attempts, map, inOurFormat)).then(goOn);
      tryMap(attempts, answer, inOurFormat);
    }
    const mapSeed = attemptSeed(order.seed, attempts.attempt);
    const { attempt: _, ...best } = bestOf(attempts, style, mapSeed);
    return { ...best, seed: mapSeed };
  };
  return goOn() as Generated<Answer>;
}

/** As `generateLevel`, for maps that are made some other way: it calls `make` with 0, 1, 2... */
export function makeLevel<Made extends DungeonFile>(
  make: (attempt: number) => Made | null,
  preset: Preset = PRESET,
  options: DoorOptions & { attempts?: number } = {},
): MadeLevel<Made> {
  const attempts = beginAttempts(options.attempts, rulesWith(preset, options));
  const { attempt: _, ...best } = bestMade(make, inOurFormat, attempts, styleOf(options), options.seed);
  return best as MadeLevel<Made>;
}

/** All the generator's settings for a map of this size, fixed and tuned. Name the source if the study has several. */
export function settingsFor(rooms: number, source?: string, preset: Preset = PRESET, floor?: number): Settings {
  return generatorSettings(rulesWith(preset, { floor }), rooms, source);
}

/** The facts of each reachable room, in the map's order. */
export function roomFacts(
  dungeon: DungeonFile,
  preset: Preset = PRESET,
  options: Pick<DoorOptions, "source" | "floor"> = {},
): RoomFacts[] {
  return factsOfRooms(inOurFormat(dungeon), rulesWith(preset, options));
}
