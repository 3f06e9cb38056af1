import { Dice } from "../base/dice.ts";
import type { Range } from "../base/units.ts";
import { roundStep } from "../base/units.ts";
import type { SettingsBySource } from "../level/preset.ts";
import { type Point, race } from "../optimize/race.ts";
import type { OpenStep } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import { RuleSearch } from "./rule.ts";
import type { Trial, TrialLog } from "./trials.ts";

/** A picker, and the searched settings that it was tuned for. */
export interface SettingsTrial extends Trial {
  settings: SettingsBySource;
}

/** How many settings go on to the validation maps, each of which needs them made anew. */
export const SETTINGS_FINALISTS = 2;
const MOST_VALUES = 40;
const FEWEST_MAPS = 100;

/** The values that a setting can take: its ends and the round numbers between. */
export function valuesIn({ low, high, whole }: Range): number[] {
  const step = roundStep(Math.max((high - low) / MOST_VALUES, whole ? 1 : 0));
  const first = Math.ceil(low / step);
  const between = Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, at) => +((first + at) * step).toPrecision(12),
  );
  return [low, ...between.filter((value) => value > low && value < high), high];
}

export interface SettingsSearch {
  study: Study;
  log: TrialLog;
  bucket: number;
  /** By source, how many training maps it has here. */
  maps: number[];
  rule: OpenStep[];
  /** The best picker under today's settings. */
  standard: Trial;
}

/** Races generator settings on the training seeds, retuning the picker for each. Returns the best that beat today's. */
export async function searchSettings({
  study,
  log,
  bucket,
  maps,
  rule,
  standard,
}: SettingsSearch): Promise<SettingsTrial[]> {
  const searched = study.sources.flatMap(({ name: source, ranges }, index) =>
    Object.keys(maps[index] > 0 ? ranges : {})
      .sort()
      .map((name) => ({ source, name, values: valuesIn(ranges[name]), maps: maps[index] })),
  );
  if (searched.length === 0) return [];
  const settingsOf = (point: Point): SettingsBySource => {
    const chosen = searched.map(({ source, name, values }, at) => ({ source, entry: [name, values[point[at]]] }));
    const of = (source: string) =>
      Object.fromEntries(chosen.filter((own) => own.source === source).map(({ entry }) => entry));
    return Object.fromEntries(chosen.map(({ source }) => [source, of(source)]));
  };
  const full = Math.max(...searched.map((own) => own.maps));

  const finishers = await race<SettingsTrial>({
    sizes: searched.map(({ values }) => values.length),
    stages: [...[full / 16, full / 4].map(Math.ceil).filter((count) => count >= FEWEST_MAPS), full],
    standard: standard.loss,
    resolution: 0.25 / Math.sqrt(study.maps.test),
    random: new Dice(`${study.seed} settings ${bucket}`).next,
    async measure(point, limit, leader) {
      const settings = settingsOf(point);
      const [best] = await log.search(
        { stage: "settings", settings, limit, comparable: limit === full },
        async (trials) => [await new RuleSearch(rule, trials).quick((leader ?? standard).picker)],
      );
      return log.outOfTime ? undefined : { ...best, settings };
    },
  });
  const better = finishers.map(({ entrant }) => entrant).filter(({ loss }) => loss < standard.loss);
  return better.slice(0, SETTINGS_FINALISTS);
}
