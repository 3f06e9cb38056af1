import { Dice } from "../../base/dice.ts";
import { type Dungeon, MAX_ROOMS } from "../../core/base/dungeon.ts";
import { matchName } from "../../core/base/names.ts";
import { quote } from "../../core/base/text.ts";
import { FLOOR_SETTING } from "../../core/preset/requests.ts";
import { InputError } from "../../core/runtime.ts";
import type { Settings } from "../../level/preset.ts";
import { BRANCHING_SETTINGS, branching } from "./branching.ts";
import { BSP_SETTINGS, bsp } from "./bsp.ts";
import type { SettingRange } from "./settings.ts";

const GENERATORS = {
  branching: { ranges: BRANCHING_SETTINGS, make: branching },
  bsp: { ranges: BSP_SETTINGS, make: bsp },
};

export type GeneratorName = keyof typeof GENERATORS;

export const generatorName = (typed: string): GeneratorName =>
  matchName("generator", typed, Object.keys(GENERATORS) as GeneratorName[]);

export const isGeneratorName = (name: string): name is GeneratorName => Object.hasOwn(GENERATORS, name);
export const hasSetting = (generator: GeneratorName, name: string): boolean =>
  Object.hasOwn(GENERATORS[generator].ranges, name);

/** Checks one setting, and returns its proper name and kind. */
export function checkSetting(generator: GeneratorName, typed: string, value: unknown): SettingRange & { name: string } {
  const ranges: Record<string, SettingRange> = GENERATORS[generator].ranges;
  const name = matchName("setting", typed, Object.keys(ranges));
  const { low, high, whole } = ranges[name];
  if (typeof value !== "number" || !(value >= low && value <= high) || (whole && !Number.isInteger(value))) {
    throw new InputError(`"${name}" is a ${whole ? "whole " : ""}number from ${low} to ${high}, not ${quote(value)}.`);
  }
  return { ...ranges[name], name };
}

/** A built-in generator with its settings fixed. It gives null for a map that it could not finish. */
export function builtInGenerator(
  name: GeneratorName,
  settings: Settings,
): (seed: number, rooms: number) => Dungeon | null {
  const { ranges, make } = GENERATORS[name];
  const values = Object.fromEntries(Object.entries(ranges).map(([key, range]) => [key, range.normal]));
  for (const [key, value] of Object.entries(settings))
    if (key !== FLOOR_SETTING) values[checkSetting(name, key, value).name] = value as number;
  // A whole number that has been stored among fractions is a double to V8, and so is every coordinate that comes of it.
  // That makes all the work on a map slower, in the thread's other maps too.
  for (const [key, { whole }] of Object.entries(ranges)) if (whole) values[key] |= 0;
  return (seed, rooms) => {
    if (!Number.isInteger(rooms) || rooms < 1 || rooms > MAX_ROOMS) {
      throw new InputError(`a map has 1 to 10,000 rooms, not ${quote(rooms)}.`);
    }
    return make(rooms | 0, values as Parameters<typeof branching>[1], new Dice(seed));
  };
}
