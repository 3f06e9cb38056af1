import { InputError, quote } from "../base/errors.ts";
import type { DungeonFile } from "../dungeon/dungeon.ts";
import { readDungeon } from "../dungeon/read.ts";
import type { Choice } from "./choose.ts";
import { choose } from "./choose.ts";
import type { DoorOptions } from "./doors.ts";
import { costOf } from "./goals.ts";
import type { Level } from "./pick.ts";
import { buildLevel } from "./pick.ts";
import type { Preset } from "./preset.ts";
import { presets } from "./preset.ts";
import { Survey } from "./survey.ts";

export const USUAL_ATTEMPTS = 100;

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
  preset: Preset = presets.classic,
  { attempts = USUAL_ATTEMPTS, ...doors }: DoorOptions & { attempts?: number } = {},
): MadeLevel<Made> {
  if (!Number.isInteger(attempts) || attempts < 1)
    throw new InputError(`attempts is a whole number from 1, not ${quote(attempts)}.`);
  let best: { map: Made; survey: Survey; choice: Choice; cost: number } | undefined;
  let problem = "";
  let spent = 0;
  while (spent < attempts && best?.cost !== 0) {
    const map = generate(spent++);
    try {
      const survey = new Survey(readDungeon(map), preset.special);
      const choice = choose(survey, preset);
      const cost = choice.final === undefined ? Infinity : choice.missed.reduce((sum, goal) => sum + costOf(goal), 0);
      if (!best || cost < best.cost) best = { map: map as Made, survey, choice, cost };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problem = error.message;
    }
  }
  if (!best) throw new InputError(`no attempt of ${attempts} gave a usable map. The last: ${problem}`);
  return { map: best.map, level: buildLevel(best.survey, best.choice, doors), attempts: spent };
}
