import { PLAYABLE } from "../aims/level-facts.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import type { LevelChoice } from "../execute/write-levels.ts";
import { isGoalsStep, type PickersBySize, type Step } from "../tables/picker.ts";
import type { Picks } from "../tables/picks.ts";

export const finalUnder = (rule: Step[], room: number): LevelChoice => ({
  room,
  start: rule.find(isGoalsStep)?.start?.preset,
});

/** The level that was picked on a map, or undefined if a game would not keep it or a role is empty. */
export function finalOf(
  { facts, rejected, rooms }: Picks,
  pickers: PickersBySize,
  map: number,
): LevelChoice | undefined {
  const room = facts[PLAYABLE][map];
  return rejected[map] || Number.isNaN(room)
    ? undefined
    : finalUnder(pickers[bucketIndex(pickers, rooms[map])].rule, room);
}

/** The levels of this many maps are written out together, before the first is played. */
export const MAPS_AT_ONCE = 100;
