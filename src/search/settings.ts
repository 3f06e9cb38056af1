import { Dice } from "../base/dice.ts";
import type { Range } from "../base/units.ts";
import { roundStep } from "../base/units.ts";
import { mapsIn } from "../evaluate/table.ts";
import { reclaimTables } from "../execute/shared-memory.ts";
import type { Settings } from "../level/preset.ts";
import type { Sample, Sampler } from "../maps/sampler.ts";
import { type Point, race } from "../optimize/race.ts";
import { isSeeded, type OpenCondition, type Study } from "../study/study.ts";
import { RuleSearch } from "./rule.ts";
import type { Journal, Trial } from "./trials.ts";

/** A picker, and the searched settings of each source that it was tuned for. */
export interface Setup extends Trial {
  settings: Settings[];
}

/** How many settings go on to the validation maps, each of which needs them made anew. */
export const SETTINGS_FINALISTS = 2;
const MOST_RUNGS = 40;
const FEWEST_MAPS = 100;

/** The values that a setting can take: its ends and the round numbers between. */
export function ladderOf({ low, high, whole }: Range): number[] {
  const step = roundStep(Math.max((high - low) / MOST_RUNGS, whole ? 1 : 0));
  const first = Math.ceil(low / step);
  const between = Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, at) => +((first + at) * step).toPrecision(12),
  );
  return [low, ...between.filter((value) => value > low && value < high), high];
}

/** Searched settings as presets and history hold them: by source name. */
export function bySourceName(study: Study, settings: Settings[]): Record<string, Settings> {
  const named = study.sources.map(({ name }, index) => [name, settings[index]] as const);
  return Object.fromEntries(named.filter(([, values]) => Object.keys(values).length > 0));
}

export interface SettingsSearch {
  sampler: Sampler;
  journal: Journal;
  bucket: number;
  train: Sample;
  rule: OpenCondition[];
  /** The best picker under today's settings. */
  standard: Trial;
  check(): void;
}

/** Races generator settings on the training seeds, retuning the picker for each. Returns the best that beat today's. */
export async function searchSettings({
  sampler,
  journal,
  bucket,
  train,
  rule,
  standard,
  check,
}: SettingsSearch): Promise<Setup[]> {
  const { study } = sampler;
  const knobs = study.sources.flatMap((source, index) =>
    isSeeded(source) && train[index].length > 0
      ? Object.keys(source.ranges)
          .sort()
          .map((name) => ({ index, name, ladder: ladderOf(source.ranges[name]) }))
      : [],
  );
  if (knobs.length === 0) return [];
  const settingsAt = (point: Point) => {
    const settings = study.sources.map((): Settings => ({}));
    for (const [at, { index, name, ladder }] of knobs.entries()) settings[index][name] = ladder[point[at]];
    return settings;
  };
  const full = Math.max(...knobs.map(({ index }) => mapsIn(train[index])));
  const mapsUpTo = (limit: number) =>
    study.sources.reduce(
      (sum, source, at) => sum + Math.min(mapsIn(train[at]), isSeeded(source) ? limit : Infinity),
      0,
    );

  const finishers = await race<Setup>({
    sizes: knobs.map(({ ladder }) => ladder.length),
    stages: [...[full / 16, full / 4].map(Math.ceil).filter((maps) => maps >= FEWEST_MAPS), full],
    standard: standard.loss,
    resolution: 0.25 / Math.sqrt(study.maps.test),
    random: new Dice(`${study.seed} settings ${bucket}`).next,
    async measure(point, limit, leader) {
      const settings = settingsAt(point);
      const label = { maps: mapsUpTo(limit), comparable: limit === full, settings: bySourceName(study, settings) };
      const [best] = await journal.search({ stage: "settings", ...label }, check, async (evaluate) => {
        reclaimTables();
        const sample = await sampler.redraw(train, "train", bucket, settings, limit, { check });
        return [await new RuleSearch(rule, sample, sampler.supply.pool, evaluate).quick((leader ?? standard).picker)];
      });
      return journal.outOfTime ? undefined : { ...best, settings };
    },
  });
  const better = finishers.map(({ entrant }) => entrant).filter(({ loss }) => loss < standard.loss);
  return better.slice(0, SETTINGS_FINALISTS);
}
