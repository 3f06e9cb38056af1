import { remainder } from "../base/numbers.ts";
import { hashOfLayout } from "../facts/luck.ts";
import type { Layout } from "../layout/layout.ts";
import { attemptSeed, requireSeed } from "../preset/requests.ts";
import { divide, type int, isAbsent, type Json, real } from "../runtime.ts";

// Marsaglia's multiply-with-carry generator. Its sums stay within 31 bits, so every language rolls alike.
const CARRY_MULTIPLIER = 30_903;
const CARRY_BASE = 65_536;
/** The multiplier times the base, less one. The states lie between 0 and this. */
const CARRY_MODULUS = 2_025_259_007;

export interface ThingDice {
  state: int;
}

/** One number for a map and the call's `seed`, which may be absent. */
export function seedOfThings(layout: Layout, seed: Json): number {
  if (isAbsent(seed)) return hashOfLayout(layout);
  requireSeed(seed);
  return real(attemptSeed(seed as number, 0)) + hashOfLayout(layout);
}

/** Each kind has dice of its own, which go by its name. So no other kind changes how they fall. */
export function diceForKind(seed: number, name: string): ThingDice {
  let hash = 0;
  for (let at = 0; at < name.length; at++) hash = (127 * hash + name.charCodeAt(at)) & 0x3fffff;
  return { state: 1 + remainder(attemptSeed(seed, hash), CARRY_MODULUS - 1) };
}

/** A number between 0 and 1. */
export function rollDice(dice: ThingDice): number {
  const { state } = dice;
  dice.state = CARRY_MULTIPLIER * (state & 0xffff) + divide(state, CARRY_BASE);
  return state / CARRY_MODULUS;
}
