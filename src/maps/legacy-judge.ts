import { inOrder } from "../base/flow.ts";
import type { Goal } from "../core/preset/goals.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import { needsPlays, statisticsOf } from "../evaluate/aims.ts";
import type { Way } from "../evaluate/judge.ts";
import { PLAYABLE } from "../evaluate/level-facts.ts";
import { goalsStepOf, pickersOf } from "../evaluate/picker.ts";
import { joinReadings, NOTHING_READ, requireUsable } from "../evaluate/reading.ts";
import { factsFor } from "../evaluate/statistic.ts";
import type { Table } from "../evaluate/table.ts";
import type { TableSpec } from "../evaluate/table-spec.ts";
import { conditionOf } from "../evaluate/vacancies.ts";
import type { Judging } from "../execute/judge-batch.ts";
import type { Preset, SettingsBySource } from "../level/preset.ts";
import type { Watch } from "../programs/cached-program.ts";
import { ProgramFailure } from "../programs/runner.ts";
import { someOf } from "../sources/batch.ts";
import { usualPreset } from "../study/pickers.ts";
import { TODAY, type TunedSettings } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import type { Amount, Remade, Remake } from "./map-source.ts";
import { playPicks } from "./playing.ts";
import type { RunMaps } from "./run-maps.ts";
import type { StudyMaps } from "./study-maps.ts";
import { specUnder } from "./table-spec.ts";

/** A preset to pick with. The study's baseline plays under today's settings, and any other under its own. */
export interface Side {
  preset: Preset;
  settings: TunedSettings;
  /** The ways to pick with its score. Default: its own. */
  ways?: Judging["ways"];
  faults?: boolean;
  advising?: TableSpec["advising"];
  /** How many of the first way's levels the bot plays, in each bucket and source. */
  plays?: number;
}

/** Outside a run. */
export const USUAL_PLAYS = 500;

export const sideOf = (study: Study, given?: Preset): Side =>
  given ? { preset: given, settings: given.buckets } : { preset: study.baseline, settings: TODAY };

/** A preset as a game plays it, with what `Ledger` needs of each pick. `explain` has the picks explained by these goals. */
export function playedSide(study: Study, preset: Preset, explain?: Goal[]): Side {
  const facts = [...(explain ?? []).map((goal) => conditionOf(goal).fact), ...factsFor(statisticsOf(study))];
  const detail = { facts, explain, enforced: goalsStepOf(preset) };
  return {
    ...sideOf(study, preset),
    ways: [{ pickers: pickersOf(preset), detail }],
    plays: needsPlays(study) ? USUAL_PLAYS : 0,
  };
}

/** For looking at a study's maps. */
export const usualSide = (study: Study, given?: Preset): Side =>
  given ? sideOf(study, given) : { preset: usualPreset(study), settings: TODAY };

/** Under searched settings, a bot that keeps failing only rules those out. This gives how it failed. */
export const failureUnder = (
  settings: SettingsBySource | undefined,
  playing: Promise<unknown>,
): Promise<string | undefined> =>
  playing.then(
    () => undefined,
    (error) => (settings && error instanceof ProgramFailure ? `the bot: ${error.reason}` : Promise.reject(error)),
  );

/**
 * Each side's picks on the same fresh maps, a batch at a time. After the last it refuses maps that could not
 * answer, so say nothing of the picks before that.
 */
export async function* judgeFresh(maps: StudyMaps, sides: Side[], amount: Amount) {
  const { study, pool } = maps;
  await maps.verify();
  const tasks = sides.map(({ preset, ways = [{ pickers: pickersOf(preset) }], faults, advising }) => {
    const spec = specUnder(
      preset,
      study,
      ways.flatMap(({ pickers }) => pickers),
      ways.flatMap(({ detail }) => detail?.facts ?? []),
    );
    return { spec: { ...spec, advising }, ways, faults: faults ? preset : undefined };
  });
  const readings = sides.map(() => maps.sources.map(() => NOTHING_READ));
  for (const [source, mapSource] of maps.sources.entries()) {
    if (amount.run && study.sources[source].kind === "files") continue;
    const fresh = mapSource.fresh(
      amount,
      sides.map(({ settings }) => settings),
    );
    const judged = inOrder(fresh, pool.size + 1, async (batches) => ({
      source,
      batch: batches[0],
      batches,
      sides: await Promise.all(batches.map((batch, side) => pool.run("judgeBatch", { batch, ...tasks[side] }))),
    }));
    const left = sides.map(({ plays = 0 }) => study.buckets.map(() => plays));
    for await (const next of judged) {
      for (const [side, { reading, picks }] of next.sides.entries()) {
        readings[side][source] = joinReadings(readings[side][source], reading);
        if (!sides[side].plays) continue;
        const { watch = {} } = amount.run ?? {};
        await playPicks(
          [{ picks: picks[0], pickers: tasks[side].ways[0].pickers }],
          (places, finals) =>
            maps.play(someOf(next.batches[side], places), finals, watch, amount.run ? undefined : sides[side].preset),
          (map) => left[side][bucketIndex(study.buckets, picks[0].rooms[map])]-- > 0,
        );
      }
      yield next;
    }
  }
  for (const [side, { spec }] of tasks.entries()) requireUsable(study.sources, readings[side], spec);
}

/**
 * Picks on a source's maps, or on the same seeds under other settings. The bot plays each way's levels that notes
 * them. `error` is how it or the generator failed under those settings.
 */
export async function judgeRunMaps(
  runMaps: RunMaps,
  source: number,
  today: Table[],
  ways: Way[],
  how: Remake | undefined,
  watch: Watch,
) {
  const { tables, error }: Remade = how ? await runMaps.remake(source, today, how, watch) : { tables: today };
  const picks = await runMaps.pool.run("judge", { tables, ways });
  const played = ways.flatMap(({ pickers }, at) => (PLAYABLE in picks[at].facts ? { pickers, picks: picks[at] } : []));
  const playing = playPicks(played, (maps, finals) =>
    runMaps.play(
      source,
      maps.map((map) => picks[0].ids[map]),
      finals,
      how?.settings,
      watch,
    ),
  );
  return { tables, picks, error: (await failureUnder(how?.settings, playing)) ?? error };
}
