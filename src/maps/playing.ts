import { slices } from "../base/flow.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import type { Picks } from "../evaluate/judge.ts";
import { answerName, isPlayed, PLAYABLE } from "../evaluate/level-facts.ts";
import { isGoalsStep, type PickersBySize, type Step } from "../evaluate/picker.ts";
import type { Final } from "../execute/write-levels.ts";
import { type Scores, scoreIn } from "../sources/programs/scores.ts";

// From picks to the levels that a bot plays, and its answers back into the picks.

/** Gives the bot's answers for some levels of some maps, which are named by position. */
export type Player = (maps: number[], finals: Final[][]) => Promise<Scores[][]>;

export const finalUnder = (rule: Step[], room: number): Final => ({
  room,
  start: rule.find(isGoalsStep)?.start?.preset,
});

/** Undefined where a game would not keep the level, or a role is empty. */
export function finalOf({ facts, rejected, rooms }: Picks, pickers: PickersBySize, map: number): Final | undefined {
  const room = facts[PLAYABLE][map];
  return rejected[map] || Number.isNaN(room)
    ? undefined
    : finalUnder(pickers[bucketIndex(pickers, rooms[map])].rule, room);
}

/** Fills in the bot's facts, for several ways to pick on the same maps. `isWanted` is asked once for each level. */
export async function playPicks(
  ways: { picks: Picks; pickers: PickersBySize }[],
  play: Player,
  isWanted: (map: number) => boolean = () => true,
): Promise<void> {
  const levels = [...(ways[0]?.picks.ids.keys() ?? [])].flatMap((map) => {
    const own = ways.flatMap(({ picks, pickers }) => {
      const final = finalOf(picks, pickers, map);
      return final && isWanted(map) ? { picks, final } : [];
    });
    return own.length > 0 ? { map, own } : [];
  });
  for (const some of slices(levels, MAPS_AT_ONCE)) {
    const answers = await play(
      some.map(({ map }) => map),
      some.map(({ own }) => own.map(({ final }) => final)),
    );
    for (const [at, { map, own }] of some.entries()) {
      for (const [way, { picks }] of own.entries())
        for (const fact of Object.keys(picks.facts).filter(isPlayed))
          picks.facts[fact][map] = scoreIn(answers[at][way], answerName(fact));
    }
  }
}

/** Their levels are all written out before the first is played. */
export const MAPS_AT_ONCE = 100;
