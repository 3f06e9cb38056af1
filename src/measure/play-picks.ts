import { answerName, isPlayed, PLAYABLE } from "../aims/level-facts.ts";
import { slices } from "../base/collections.ts";
import type { LevelChoice } from "../execute/write-levels.ts";
import type { SettingsBySource } from "../level/preset.ts";
import { finalOf, MAPS_AT_ONCE } from "../maps/levels-to-play.ts";
import { type Play, scoreIn } from "../programs/bot-answers.ts";
import { ProgramFailure } from "../programs/runner.ts";
import type { PickersBySize } from "../tables/picker.ts";
import { isDetailed, type MapLosses } from "../tables/picks.ts";

/** Gives the bot's answers for some levels of some maps, which are named by position. */
type Player = (maps: number[], levels: LevelChoice[][]) => Promise<Play[][]>;

/**
 * Has the bot play the levels that several candidates picked on the same maps, and writes its answers into the picks'
 * facts. `isWanted` is asked once for each level.
 */
export async function playPicks(
  picked: { picks: MapLosses; pickers: PickersBySize }[],
  play: Player,
  isWanted: (map: number) => boolean = () => true,
): Promise<void> {
  const playable = picked.flatMap(({ picks, pickers }) =>
    isDetailed(picks) && PLAYABLE in picks.facts ? { picks, pickers } : [],
  );
  const byMap = [...(playable[0]?.picks.ids.keys() ?? [])].flatMap((map) => {
    const levels = playable.flatMap(({ picks, pickers }) => {
      const choice = finalOf(picks, pickers, map);
      return choice && isWanted(map) ? { picks, choice } : [];
    });
    return levels.length > 0 ? { map, levels } : [];
  });
  for (const some of slices(byMap, MAPS_AT_ONCE)) {
    const answers = await play(
      some.map(({ map }) => map),
      some.map(({ levels }) => levels.map(({ choice }) => choice)),
    );
    for (const [at, { map, levels }] of some.entries()) {
      for (const [level, { picks }] of levels.entries())
        for (const fact of Object.keys(picks.facts).filter(isPlayed))
          picks.facts[fact][map] = scoreIn(answers[at][level].scores, answerName(fact));
    }
  }
}

/** Under searched settings, a bot that keeps failing only rules those settings out. This returns how it failed. */
export async function botFailureUnder(
  settings: SettingsBySource | undefined,
  playing: Promise<unknown>,
): Promise<string | undefined> {
  try {
    await playing;
    return undefined;
  } catch (error) {
    if (settings && error instanceof ProgramFailure) return `the bot: ${error.reason}`;
    throw error;
  }
}
