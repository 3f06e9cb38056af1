import { MAX_ROOMS } from "../base/dungeon.ts";
import { fieldsOrNone, keysOf } from "../base/fields.ts";
import { matchName } from "../base/names.ts";
import { remainder } from "../base/numbers.ts";
import { quote, textOf } from "../base/text.ts";
import {
  divide,
  type Fields,
  InputError,
  type int,
  isAbsent,
  isList,
  isObject,
  isWhole,
  type Json,
  real,
  whole,
} from "../runtime.ts";
import { bucketFor, type Rules } from "./parsed-preset.ts";

// What a game asks its generator for. Seeds are worked out in doubles, on which every language agrees.

export const USUAL_FEWEST_ROOMS = 10;
export const USUAL_MOST_ROOMS = 60;

/** The setting that tells a generator the floor. */
export const FLOOR_SETTING = "floor";

const SEEDS = 2_147_483_648;
/** Beyond so many times all seeds, a double cannot tell one whole number from the next. */
const MOST_LAPS = 4_194_304;
/** The golden ratio of all seeds, whose first 100 multiples stay ten million apart. */
const ATTEMPT_STEP = 1_327_217_885;
const LAP_STEP = 889_516_851;
const SCRAMBLERS: int[] = [2_654_435, 1_597_335, 3_812_015, 2_246_823];

/** The seed of one attempt, from 0 to 2^31 - 1. Each step can be undone, so levels with nearby seeds never ask for the same map. */
export function attemptSeed(seed: number, attempt: int): int {
  const lap = remainder(Math.floor(seed / SEEDS) * LAP_STEP, SEEDS);
  let mixed = remainder(real(remainder(seed, SEEDS)) + lap + remainder(real(attempt) * ATTEMPT_STEP, SEEDS), SEEDS);
  for (const factor of SCRAMBLERS) {
    mixed = remainder((real(mixed) + factor) * factor, SEEDS);
    mixed = mixed ^ divide(mixed, 32768);
  }
  return mixed;
}

export function requireSeed(seed: Json): void {
  if (!isWhole(seed) || Math.abs(seed as number) / SEEDS >= MOST_LAPS)
    throw new InputError(`a level's seed is a whole number of up to 53 bits, not ${quote(seed)}.`);
}

export function isRoomCount(value: Json): boolean {
  return isWhole(value) && (value as number) >= 1 && (value as number) <= MAX_ROOMS;
}

/** What every attempt at one level asks for. */
export interface Order {
  seed: number;
  rooms: int;
  settings: Fields;
}

/** What to ask the generator for. Without `rooms`, the seed draws one of the sizes that the source was tuned on. */
export function orderFor(rules: Rules, given: Json, rooms: Json, source: Json): Order {
  requireSeed(given);
  // One seed serves a whole game, so each floor makes its own of it.
  const seed: number = rules.floor > 0 ? attemptSeed(given as number, -1 - rules.floor) : (given as number);
  if (!isAbsent(rooms) && !isRoomCount(rooms))
    throw new InputError(`rooms is a whole number from 1 to the limit of 10,000, not ${quote(rooms)}.`);
  let size = 0;
  if (isAbsent(rooms)) {
    const known = forSource(rules, rules.sizes, source);
    const ends: Json[] = isAbsent(known) ? [USUAL_FEWEST_ROOMS, USUAL_MOST_ROOMS] : (known as Json[]);
    const fewest = whole(ends[0] as number);
    size = fewest + remainder(attemptSeed(seed, -1), (ends[1] as number) - fewest + 1);
  } else size = whole(rooms as number);
  return { seed, rooms: size, settings: generatorSettings(rules, size, source) };
}

/** A copy of the generator's settings for a map of this size. The `source` may be absent where there is only one. */
export function generatorSettings(rules: Rules, rooms: int, source: Json): Fields {
  const settings = fieldsOrNone(copyOf(forSource(rules, bucketFor(rules, rooms).settings, source)));
  if (rules.floors > 0) settings[FLOOR_SETTING] = Math.min(rules.floor, rules.floors);
  return settings;
}

function forSource(rules: Rules, bySource: Fields, source: Json): Json {
  const listed = keysOf(rules.sizes);
  const names = keysOf(bySource);
  if (isAbsent(source)) {
    if (names.length === 0) return undefined;
    if (names.length === 1 && listed.length <= 1) return bySource[names[0]];
    throw new InputError(`name one of the sources: ${(listed.length > 0 ? listed : names).join(", ")}.`);
  }
  let name = textOf(source);
  if (listed.length > 0) name = matchName("source", name, listed);
  return names.includes(name) ? bySource[name] : undefined;
}

export function copyOf(value: Json): Json {
  if (isList(value)) {
    const items: Json[] = [];
    for (const element of value as Json[]) items.push(copyOf(element));
    return items;
  }
  if (!isObject(value)) return value;
  const given = value as Fields;
  const fields: Fields = {};
  for (const key in given) fields[key] = copyOf(given[key]);
  return fields;
}
