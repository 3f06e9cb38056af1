import type { Range } from "../base/units.ts";
import { roundStep } from "../base/units.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { Rungs } from "../optimize/lattice.ts";
import { checkSetting } from "../sources/generators/index.ts";
import { settingsAt } from "../study/settings.ts";
import type { Study } from "../study/study.ts";

const MOST_VALUES = 40;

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

/** `today` is undefined where it is left to a user's generator. */
export interface Searched {
  source: string;
  name: string;
  values: number[];
  today: unknown;
}

export const searchedIn = (study: Study, bucket: number): Searched[] =>
  study.sources.flatMap((source) =>
    Object.keys(source.ranges)
      .sort()
      .map((name) => {
        const range = source.ranges[name];
        const normal = source.kind === "generator" ? checkSetting(source.generator, name, range.low).normal : undefined;
        const today = settingsAt(study, source, study.buckets[bucket].minRooms)[name] ?? normal;
        const isRung =
          typeof today === "number" && today > range.low && today < range.high && (!range.whole || today % 1 === 0);
        const values = [...new Set([...valuesIn(range), ...(isRung ? [today] : [])])].sort((a, b) => a - b);
        return { source: source.name, name, values, today };
      }),
  );

/** The settings that are searched in one bucket, as axes. `maps` holds each source's number of training maps. */
export class SettingsGrid {
  readonly #searched: Searched[];
  /** The most training maps that a searched source has. */
  readonly maps: number;
  /** For each axis, where its rungs lie from 0 to 1. */
  readonly axes: number[][];
  /** Where today's settings lie on the axes; NaN for one that is not known. */
  readonly today: number[];

  constructor(study: Study, bucket: number, maps: number[]) {
    const sources = study.sources.filter(({ ranges }, at) => maps[at] > 0 && Object.keys(ranges).length > 0);
    this.maps = Math.max(0, ...sources.map((source) => maps[study.sources.indexOf(source)]));
    this.#searched = searchedIn(study, bucket).filter(({ source }) => sources.some(({ name }) => name === source));
    this.axes = this.#searched.map(({ values }) => values.map((value) => shareOf(value, values)));
    this.today = this.#searched.map(({ today, values }) =>
      typeof today === "number" ? shareOf(today, values) : Number.NaN,
    );
  }

  axesOf(source: string): number[] {
    return [...this.#searched.keys()].filter((axis) => this.#searched[axis].source === source);
  }

  placeOf(rungs: Rungs): number[] {
    return rungs.map((rung, axis) => this.axes[axis][rung]);
  }

  settingsAt(rungs: Rungs): SettingsBySource {
    const chosen = this.#searched.map(({ source, name, values }, at) => ({ source, entry: [name, values[rungs[at]]] }));
    const of = (source: string) =>
      Object.fromEntries(chosen.filter((own) => own.source === source).map(({ entry }) => entry));
    return Object.fromEntries(chosen.map(({ source }) => [source, of(source)]));
  }
}

const shareOf = (value: number, values: number[]) => (value - values[0]) / (values[values.length - 1] - values[0]);
