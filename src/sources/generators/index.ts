import { type Dungeon, MAX_ROOMS } from "../../dungeon/dungeon.ts";
import { InputError, matchName, quote } from "../../dungeon/errors.ts";
import type { Settings } from "../../level/preset.ts";
import { BRANCHING_KNOBS, branching } from "./branching.ts";
import { BSP_KNOBS, bsp } from "./bsp.ts";
import { Dice } from "./dice.ts";
import type { Knob } from "./settings.ts";

const GENERATORS = {
  branching: { knobs: BRANCHING_KNOBS, make: branching },
  bsp: { knobs: BSP_KNOBS, make: bsp },
};

export type GeneratorName = keyof typeof GENERATORS;

export const generatorName = (typed: string): GeneratorName =>
  matchName("generator", typed, Object.keys(GENERATORS) as GeneratorName[]);

/** Checks one setting, and returns its proper name and kind. */
export function checkSetting(generator: GeneratorName, typed: string, value: unknown): Knob & { name: string } {
  const knobs: Record<string, Knob> = GENERATORS[generator].knobs;
  const name = matchName("setting", typed, Object.keys(knobs));
  const { low, high, whole } = knobs[name];
  if (typeof value !== "number" || !(value >= low && value <= high) || (whole && !Number.isInteger(value))) {
    throw new InputError(`"${name}" is a ${whole ? "whole " : ""}number from ${low} to ${high}, not ${quote(value)}.`);
  }
  return { ...knobs[name], name };
}

/** A built-in generator with its settings fixed. It gives null for a map that it could not finish. */
export function builtInGenerator(
  name: GeneratorName,
  settings: Settings,
): (seed: number, rooms: number) => Dungeon | null {
  const { knobs, make } = GENERATORS[name];
  const values = Object.fromEntries(Object.entries(knobs).map(([key, knob]) => [key, knob.normal]));
  for (const [key, value] of Object.entries(settings)) values[checkSetting(name, key, value).name] = value as number;
  return (seed, rooms) => {
    if (!Number.isInteger(rooms) || rooms < 1 || rooms > MAX_ROOMS) {
      throw new InputError(`a map has 1 to 10,000 rooms, not ${quote(rooms)}.`);
    }
    return make(rooms, values as Parameters<typeof branching>[1], new Dice(seed));
  };
}
