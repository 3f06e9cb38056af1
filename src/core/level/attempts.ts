import type { Level } from "../base/output.ts";
import { quote } from "../base/text.ts";
import type { Choice } from "../final-room/choose.ts";
import { shortfallOf } from "../final-room/shortfall.ts";
import type { DoorStyle } from "../finish/door-style.ts";
import type { Rules } from "../preset/parsed-preset.ts";
import { attemptSeed, copyOf, type Order } from "../preset/requests.ts";
import { type Fields, InputError, type int, isAbsent, isWhole, type Json, refusalIn } from "../runtime.ts";
import { buildLevel, chooseOn } from "./level.ts";

// Making maps until a level has nothing missed.

export const USUAL_ATTEMPTS = 100;

/** The attempts at one level so far. */
export interface Attempts {
  rules: Rules;
  limit: number;
  /** How many times the generator was called. */
  count: int;
  /** The best choice, if there is one, with its map as the generator gave it, its attempt from 0, and its cost. */
  best: Choice[];
  map: Json;
  attempt: int;
  cost: number;
  /** Why the last map that could not be used was refused. */
  problem: string;
}

export function beginAttempts(most: Json, rules: Rules): Attempts {
  if (!isAbsent(most) && (!isWhole(most) || (most as number) < 1))
    throw new InputError(`attempts is a whole number from 1, not ${quote(most)}.`);
  const limit: number = isAbsent(most) ? USUAL_ATTEMPTS : (most as number);
  return { rules, limit, count: 0, best: [], map: null, attempt: 0, cost: Infinity, problem: "" };
}

export function wantsMap(attempts: Attempts): boolean {
  return attempts.count < attempts.limit && attempts.cost > 0;
}

/** Gives the game's own map as JSON. */
export type AsJson = (map: Json) => Json;

/** Spends an attempt on a map, even one that is null or cannot be read, and keeps it if it is the best so far. */
export function tryMap(attempts: Attempts, map: Json, asJson: AsJson): void {
  attempts.count++;
  const chosen: Choice[] = [];
  try {
    chosen.push(chooseOn(asJson(map), attempts.rules));
  } catch (error) {
    attempts.problem = refusalIn(error);
    return;
  }
  const { cost } = shortfallOf(chosen[0]);
  if (attempts.best.length > 0 && cost >= attempts.cost) return;
  attempts.best = chosen;
  attempts.map = map;
  attempts.attempt = attempts.count - 1;
  attempts.cost = cost;
}

/** The first map with nothing missed or, if the attempts ran out, the least bad. */
export interface BestLevel {
  map: Json;
  level: Level;
  attempts: int;
  /** The attempt that made the map, from 0. */
  attempt: int;
}

/** The `seed` is for the level's things, and may be absent. */
export function bestOf(attempts: Attempts, style: DoorStyle, seed: Json): BestLevel {
  const { best, map, attempt, count, problem } = attempts;
  if (best.length === 0) throw new InputError(`no attempt of ${count} gave a usable map. The last: ${problem}`);
  return { map, level: buildLevel(best[0], style, seed), attempts: count, attempt };
}

/** Gives the game's own map for an attempt, counted from 0, or null. */
export type MakeMap = (attempt: int) => Json;

export function bestMade(make: MakeMap, asJson: AsJson, attempts: Attempts, style: DoorStyle, seed: Json): BestLevel {
  while (wantsMap(attempts)) tryMap(attempts, make(attempts.count), asJson);
  return bestOf(attempts, style, seed);
}

/** The function that the study was tuned with. */
export type Generate = (seed: int, rooms: int, settings: Fields) => Json;

/** Calls the generator for the next attempt. It gets a copy of the settings, since it may change them. */
export function nextMap(generate: Generate, order: Order, attempts: Attempts): Json {
  return generate(attemptSeed(order.seed, attempts.count), order.rooms, copyOf(order.settings) as Fields);
}

export function bestGenerated(
  generate: Generate,
  asJson: AsJson,
  order: Order,
  attempts: Attempts,
  style: DoorStyle,
): BestLevel {
  while (wantsMap(attempts)) tryMap(attempts, nextMap(generate, order, attempts), asJson);
  return bestOf(attempts, style, attemptSeed(order.seed, attempts.attempt));
}
