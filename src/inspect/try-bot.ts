import { needsPlays } from "../aims/aims.ts";
import { todayLevels } from "../floors/play-descent.ts";
import type { Preset } from "../level/preset.ts";
import { PLAYS_A_MAP } from "../maps/run-maps.ts";
import type { StudyMaps } from "../maps/study-maps.ts";
import { roomsWithin } from "../sources/requests.ts";
import type { Study } from "../study/study.ts";

export interface BotTrial {
  levels: { level: string; answers: Record<string, number> }[];
  secondsPerPlay: number;
  /** About what a run would play of generators' levels, without a budget and before any searched settings. */
  run?: { plays: number; seconds: number };
  notes: string[];
}

/** Has the study's bot play a few levels, if it has one. With floors they are of the first. */
export async function tryBot(maps: StudyMaps, given?: Preset): Promise<BotTrial | undefined> {
  const { bot, study } = maps;
  if (!bot) return undefined;
  const levels = await maps.trialLevels(given);
  await bot.verify(levels);
  const answers = await bot.play(levels, {});
  const plays = playsInRun(study);
  const unused = 'Nothing in the study uses its answers. Add a line such as "maximize: mean(play.NAME)".';
  return {
    levels: levels.map(({ name }, at) => ({ level: name, answers: Object.fromEntries(answers[at].scores) })),
    secondsPerPlay: bot.pace.secondsEach,
    run: needsPlays(study) && plays > 0 ? { plays, seconds: plays * bot.secondsPerAnswer } : undefined,
    notes: [...bot.notes, ...(needsPlays(study) ? [] : [unused])],
  };
}

function playsInRun({ floors, sources, buckets, maps }: Study): number {
  if (floors) return floors.length * (todayLevels(maps) + maps.train + maps.test);
  const streams = sources.flatMap((source) =>
    buckets.filter((_, bucket) => source.kind !== "files" && roomsWithin(source.rooms, buckets, bucket)),
  );
  return streams.length * (maps.train + PLAYS_A_MAP.test * maps.test);
}
