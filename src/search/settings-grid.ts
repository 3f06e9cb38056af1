import type { SettingsBySource } from "../level/preset.ts";
import type { Axis, GridIndices } from "../optimize/lattice.ts";
import { asSent } from "../sources/constraints.ts";
import { checkSetting } from "../sources/generators/index.ts";
import { type Scale, scaleOf } from "../sources/setting-kinds.ts";
import { SettingsSpace } from "../sources/settings-space.ts";
import type { Source } from "../sources/source.ts";
import { sum } from "../stats/averages.ts";
import { statedSettings } from "../study/settings.ts";
import type { Study } from "../study/study.ts";

/** One searched setting. `today` is undefined where its value is left to a user's generator. */
export interface Searched {
  source: string;
  name: string;
  scale: Scale;
  today: unknown;
}

function spaceOf(study: Study, source: Source, bucket: number): SettingsSpace {
  const normals = Object.entries(source.ranges).flatMap(([name, domain]) =>
    source.kind === "generator" ? [[name, checkSetting(source.generator, name, scaleOf(domain).values[0]).normal]] : [],
  );
  const today = { ...Object.fromEntries(normals), ...statedSettings(study, source, study.buckets[bucket].minRooms) };
  return new SettingsSpace(source, today);
}

export const searchedIn = (study: Study, bucket: number): Searched[] =>
  study.sources.flatMap((source) => {
    const { names, scales, today } = spaceOf(study, source, bucket);
    return names.map((name, axis) => ({ source: source.name, name, scale: scales[axis], today: today[name] }));
  });

/** The settings that are searched in one bucket, as axes. `maps` holds each source's number of training maps. */
export class SettingsGrid {
  readonly #spaces: { name: string; space: SettingsSpace; axes: number[] }[] = [];
  /** The most training maps that a searched source has. */
  readonly maps: number;
  readonly axes: Axis[] = [];
  /** Where today's settings lie on the axes, from 0 to 1: NaN for one that is not sent, and -1 for one that is not known. */
  readonly today: number[] = [];

  constructor(study: Study, bucket: number, maps: number[]) {
    const sources = study.sources.filter(({ ranges }, at) => maps[at] > 0 && Object.keys(ranges).length > 0);
    this.maps = Math.max(0, ...sources.map((source) => maps[study.sources.indexOf(source)]));
    for (const source of sources) {
      const space = spaceOf(study, source, bucket);
      const { names, scales, today } = space;
      this.#spaces.push({ name: source.name, space, axes: names.map((_, at) => this.axes.length + at) });
      this.axes.push(...scales.map(({ values, isOrdered }) => ({ size: values.length, isOrdered })));
      const unknown = Object.fromEntries(names.map((name) => [name, undefined]));
      const sent = asSent(source, { ...unknown, ...today });
      for (const [axis, place] of space.placeOf(sent).entries())
        this.today.push(Number.isNaN(place) && Object.hasOwn(sent, names[axis]) ? -1 : place);
    }
  }

  axesOf(source: string): number[] {
    return this.#spaces.find(({ name }) => name === source)?.axes ?? [];
  }

  #bySource<T>(indices: GridIndices, of: (space: SettingsSpace, ofSource: GridIndices) => T): T[] {
    return this.#spaces.map(({ space, axes }) => of(space, indices.slice(axes[0], axes[0] + axes.length)));
  }

  /** Where some indices lie on each axis, from 0 to 1. NaN on an axis whose setting is not sent. */
  placeOf(indices: GridIndices): number[] {
    return this.#bySource(indices, (space, ofSource) => space.placeAt(ofSource)).flat();
  }

  readonly breachAt = (indices: GridIndices): number =>
    sum(this.#bySource(indices, (space, ofSource) => space.breachAt(ofSource)));

  settingsAt(indices: GridIndices): SettingsBySource {
    const all = this.#bySource(indices, (space, ofSource) => space.settingsAt(ofSource));
    return Object.fromEntries(this.#spaces.map(({ name }, at) => [name, all[at]]));
  }

  /** Indices that differ only in settings that are not sent have the same key. */
  keyOf(indices: GridIndices): string {
    return String(this.placeOf(indices));
  }
}
