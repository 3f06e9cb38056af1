import { mapValues } from "../base/collections.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import type { Preset, ThingDefinition } from "./preset.ts";
import { joinSettings, settingsOf } from "./settings.ts";

/** Searched counts travel with the searched settings, as those of one more source, which has this name. */
export const THINGS = "things";

type Buckets = { name: string; minRooms: number }[];

/** A kind's count on maps with so many rooms. */
export const countAt = ({ count }: ThingDefinition, buckets: Buckets, rooms: number): number =>
  typeof count === "number" ? count : count[buckets[bucketIndex(buckets, rooms)].name];

/** A count for each bucket, as a preset writes it: one number if they agree. */
export function countsByBucket<Bucket extends Buckets[number]>(
  buckets: Bucket[],
  countIn: (bucket: Bucket) => number,
): ThingDefinition["count"] {
  const counts = buckets.map(countIn);
  return new Set(counts).size === 1 ? counts[0] : Object.fromEntries(buckets.map(({ name }, at) => [name, counts[at]]));
}

/** A preset with another's things, whose buckets may differ. */
export const withThingsOf = (preset: Preset, { things, buckets }: Preset): Preset => ({
  ...preset,
  things:
    things &&
    mapValues(things, (thing) => ({
      ...thing,
      count: countsByBucket(preset.buckets, ({ minRooms }) => countAt(thing, buckets, minRooms)),
    })),
});

/** Moves the searched counts from the buckets' settings to the `things`, where a game reads them. */
export function withCountsInPlace(preset: Preset): Preset {
  const { things, buckets } = preset;
  if (!things) return preset;
  const countOf = (thing: ThingDefinition, kind: string) =>
    countsByBucket(buckets, ({ settings, minRooms }) => {
      const searched = settingsOf(settings, THINGS);
      return Object.hasOwn(searched, kind) ? (searched[kind] as number) : countAt(thing, buckets, minRooms);
    });
  return {
    ...preset,
    things: mapValues(things, (thing, kind) => ({ ...thing, count: countOf(thing, kind) })),
    buckets: buckets.map((bucket) => ({ ...bucket, settings: joinSettings({ ...bucket.settings, [THINGS]: {} }) })),
  };
}
