import { isDeepStrictEqual } from "node:util";
import type { Settings, SettingsBySource } from "../../level/preset.ts";
import { settingsOf } from "../../level/settings.ts";
import { THINGS } from "../../level/thing-counts.ts";
import type { Axis, GridIndices } from "../../optimize/lattice.ts";
import { asSent, breachOf, namesIn } from "../../sources/constraints.ts";
import { checkSetting } from "../../sources/generators/index.ts";
import { type Domain, type Scale, scaleOf } from "../../sources/setting-kinds.ts";
import type { Source } from "../../sources/source.ts";
import { sum } from "../../stats/averages.ts";
import { searchedCounts, statedSettings } from "../../study/settings.ts";
import { type Study, sourceIndex } from "../../study/study.ts";

/** One searched setting, or with the source THINGS one count. `today` is undefined where its value is left to a user's generator. */
export interface Searched {
  source: string;
  name: string;
  scale: Scale;
  today: unknown;
}

export const settingKey = ({ source, name }: Pick<Searched, "source" | "name">): string =>
  JSON.stringify([source, name]);

/** A target's band is narrow, so its settings are tuned in finer steps. */
const stepsIn = ({ targets }: Study) => (targets.length > 0 ? 200 : undefined);

function searchedOf(study: Study, source: Source, bucket: number): Searched[] {
  const stated = statedSettings(study, source, study.buckets[bucket].minRooms);
  const defaultOf = (name: string) =>
    source.kind === "generator"
      ? checkSetting(source.generator, name, scaleOf(source.ranges[name]).values[0]).normal
      : undefined;
  return Object.keys(source.ranges)
    .sort()
    .map((name) => {
      const today = Object.hasOwn(stated, name) ? stated[name] : defaultOf(name);
      return { source: source.name, name, scale: scaleOf(source.ranges[name], today, stepsIn(study)), today };
    });
}

const countsSearchedIn = (study: Study, bucket: number): Searched[] =>
  Object.entries(searchedCounts(study, bucket)).map(([name, today]) => ({
    source: THINGS,
    name,
    scale: scaleOf(domainOf(study, THINGS, name), today, stepsIn(study)),
    today,
  }));

export const searchedIn = (study: Study, bucket: number): Searched[] => [
  ...study.sources.flatMap((source) => searchedOf(study, source, bucket)),
  ...countsSearchedIn(study, bucket),
];

export const domainOf = (study: Study, source: string, setting: string): Domain =>
  (source === THINGS && study.countRanges ? study.countRanges : study.sources[sourceIndex(study, source)].ranges)[
    setting
  ];

/** What some searched settings belong to: a source, or the things. */
type Owner = Pick<Source, "name" | "settings" | "ranges" | "constraints">;

export interface GridSetting extends Searched {
  axis: number;
  /** Where today's value is unknown or outside the range: a second axis, which is 0 for today's and 1 for one in the range. */
  switchAxis?: number;
}

/** The least and the most that a setting may be on a floor, within its range. */
export type Limits = (setting: Searched) => [least: number, most: number];

const rungOf = ({ values }: Scale, value: unknown) => values.findIndex((rung) => isDeepStrictEqual(rung, value));

/** The settings that are searched in one bucket, as axes. `maps` holds each source's number of training maps. */
export class SettingsGrid {
  readonly settings: GridSetting[];
  readonly axes: Axis[];
  readonly today: GridIndices;
  /** Today's settings or, where those lie outside the limits, the nearest within. A setting that is not moved stays there. */
  readonly nearestToday: GridIndices;
  /** The most training maps that a source has whose levels the search can change. */
  readonly maps: number;
  readonly #sources: { source: Owner; settings: GridSetting[]; hasWhens: boolean }[];

  readonly #limited: { setting: GridSetting; least: number; most: number }[];

  constructor(study: Study, bucket: number, maps: number[], limitsOf?: Limits) {
    const sources = study.sources.filter(({ ranges }, at) => maps[at] > 0 && Object.keys(ranges).length > 0);
    const counts = countsSearchedIn(study, bucket);
    const moved = counts.length > 0 ? study.sources : sources;
    this.maps = Math.max(0, ...moved.map((source) => maps[study.sources.indexOf(source)]));
    this.settings = [...sources.flatMap((source) => searchedOf(study, source, bucket)), ...counts].map(
      (setting, axis) => ({ ...setting, axis }),
    );
    this.axes = this.settings.map(({ scale }) => ({ size: scale.values.length, isOrdered: scale.isOrdered }));
    for (const setting of this.settings)
      if (rungOf(setting.scale, setting.today) < 0)
        setting.switchAxis = this.axes.push({ size: 2, isOrdered: false }) - 1;
    const owners: Owner[] = counts.length > 0 ? [...sources, { name: THINGS, settings: {}, ranges: {} }] : sources;
    this.#sources = owners.map((source) => ({
      source,
      settings: this.settings.filter((setting) => setting.source === source.name),
      hasWhens: Object.values(source.ranges).some(({ when }) => when),
    }));
    this.today = this.indicesOf({});
    this.#limited = this.settings.flatMap((setting) => {
      const [least, most] = limitsOf?.(setting) ?? [-Infinity, Infinity];
      const isWithin = (value: unknown) => typeof value === "number" && value >= least && value <= most;
      return setting.scale.values.some(isWithin) && (least > -Infinity || most < Infinity)
        ? { setting, least, most }
        : [];
    });
    this.nearestToday = this.#outsideLimits(this.today).reduce(
      (indices, { setting, least, most }) =>
        this.withNearest(indices, setting, (setting.today ?? (least > -Infinity ? least : most)) as number),
      this.today,
    );
  }

  #outsideLimits(indices: GridIndices) {
    return this.#limited.filter(({ setting, least, most }) => {
      const value = this.valueAt(indices, setting) as number;
      return !(value >= least && value <= most);
    });
  }

  /** With one setting at the value of its scale that is nearest to a number, among those within the limits. */
  withNearest(indices: GridIndices, setting: GridSetting, wanted: number): GridIndices {
    const { least = -Infinity, most = Infinity } = this.#limited.find((limit) => limit.setting === setting) ?? {};
    const [nearest] = (setting.scale.values as number[])
      .filter((value) => value >= least && value <= most)
      .sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
    return this.withValue(indices, setting, nearest);
  }

  axesOf(source: string): number[] {
    return this.settings
      .filter((setting) => setting.source === source)
      .flatMap(({ axis, switchAxis }) => (switchAxis === undefined ? axis : [axis, switchAxis]));
  }

  /** A setting that is not among `settings` has today's value. */
  indicesOf(settings: SettingsBySource): GridIndices {
    return this.settings.reduce(
      (indices, setting) => {
        const given = settingsOf(settings, setting.source);
        return this.withValue(
          indices,
          setting,
          Object.hasOwn(given, setting.name) ? given[setting.name] : setting.today,
        );
      },
      this.axes.map(() => 0),
    );
  }

  /** The value is one of the setting's scale, or today's. */
  withValue(indices: GridIndices, { scale, axis, switchAxis }: GridSetting, value: unknown): GridIndices {
    const rung = rungOf(scale, value);
    const changed = indices.with(axis, rung < 0 ? scale.values.length >> 1 : rung);
    return switchAxis === undefined ? changed : changed.with(switchAxis, +(rung >= 0));
  }

  /** With some settings put back to today's values, or to those in `from`. */
  putBack(indices: GridIndices, settings: GridSetting[], from = this.nearestToday): GridIndices {
    const back = [...indices];
    for (const { axis, switchAxis = axis } of settings) {
      back[axis] = from[axis];
      back[switchAxis] = from[switchAxis];
    }
    return back;
  }

  valueAt(indices: GridIndices, { scale, axis, switchAxis, today }: GridSetting): unknown {
    return switchAxis !== undefined && indices[switchAxis] === 0 ? today : scale.values[indices[axis]];
  }

  /** One source's fixed and searched settings whose `when` holds. One that is left to the generator is undefined. */
  #inPlay(indices: GridIndices, source: Owner, settings: GridSetting[]): Settings {
    const searched = settings.map((setting) => [setting.name, this.valueAt(indices, setting)]);
    return asSent(source, { ...source.settings, ...Object.fromEntries(searched) });
  }

  #settingsInPlay(indices: GridIndices): GridSetting[] {
    return this.#sources.flatMap(({ source, settings, hasWhens }) => {
      if (!hasWhens) return settings;
      const inPlay = this.#inPlay(indices, source, settings);
      return settings.filter(({ name }) => Object.hasOwn(inPlay, name));
    });
  }

  isInPlay(indices: GridIndices, setting: GridSetting): boolean {
    return this.#settingsInPlay(indices).includes(setting);
  }

  /** The settings that are in play, and differ from today's. */
  movedIn(indices: GridIndices): GridSetting[] {
    const from = this.nearestToday;
    return this.#settingsInPlay(indices).filter(({ axis, switchAxis }) =>
      switchAxis === undefined || (indices[switchAxis] === 1 && from[switchAxis] === 1)
        ? indices[axis] !== from[axis]
        : indices[switchAxis] !== from[switchAxis],
    );
  }

  /** Where some indices lie on each axis, from 0 to 1. NaN on an axis that is not in play. */
  placeOf(indices: GridIndices): number[] {
    const place = this.axes.map(() => Number.NaN);
    for (const { scale, axis, switchAxis } of this.#settingsInPlay(indices)) {
      if (switchAxis !== undefined) place[switchAxis] = indices[switchAxis];
      if (switchAxis === undefined || indices[switchAxis] === 1)
        place[axis] = scale.placeOf(scale.values[indices[axis]]);
    }
    return place;
  }

  /** Indices that differ only in settings that are not in play have the same key. */
  keyOf(indices: GridIndices): string {
    return String(this.placeOf(indices));
  }

  settingsAt(indices: GridIndices): SettingsBySource {
    const sent = this.#settingsInPlay(indices).filter((setting) => this.valueAt(indices, setting) !== undefined);
    const ofSource = (name: string) =>
      sent.filter(({ source }) => source === name).map((setting) => [setting.name, this.valueAt(indices, setting)]);
    return Object.fromEntries(
      this.#sources.map(({ source }) => [source.name, Object.fromEntries(ofSource(source.name))]),
    );
  }

  /** The constraints that some settings break, or may break for all we know of the generator's defaults, and by how much. */
  breachesAt(indices: GridIndices): { text: string; by: number }[] {
    return this.#sources.flatMap(({ source, settings }) => {
      if (!source.constraints) return [];
      const inPlay = this.#inPlay(indices, source, settings);
      const moved = this.movedIn(indices).filter((setting) => setting.source === source.name);
      return source.constraints.flatMap((constraint) => {
        const names = namesIn(constraint);
        if (!moved.some(({ name }) => names.includes(name))) return [];
        const unknown = names.filter((name) => Object.hasOwn(inPlay, name) && inPlay[name] === undefined);
        const by = unknown.length || breachOf(constraint, inPlay);
        return by > 0 ? { text: constraint.text, by } : [];
      });
    });
  }

  readonly breachAt = (indices: GridIndices): number =>
    this.#outsideLimits(indices).length + sum(this.breachesAt(indices).map(({ by }) => by));

  /**
   * With each of one source's numbers taken back to a `share` of its way from today's. If that changes nothing or breaks a
   * constraint, all the source's settings are put back.
   */
  pulledIn(indices: GridIndices, source: string | undefined, share: number): GridIndices {
    const moved = this.movedIn(indices).filter((setting) => setting.source === source);
    const pulled = moved.reduce((nearer, setting) => {
      const { scale, today } = setting;
      if (!scale.isOrdered || typeof today !== "number") return nearer;
      const way = (value: unknown) =>
        ((value as number) - today) / ((this.valueAt(indices, setting) as number) - today);
      const [farthest] = [today, ...scale.values]
        .filter((value) => way(value) <= share)
        .sort((a, b) => way(b) - way(a));
      return this.withValue(nearer, setting, farthest);
    }, indices);
    return this.keyOf(pulled) === this.keyOf(indices) || this.breachAt(pulled) > 0
      ? this.putBack(indices, moved)
      : pulled;
  }
}
