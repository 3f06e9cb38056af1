import { digest } from "../base/digest.ts";
import { hashText, mix } from "../base/hash.ts";
import { seedOf } from "../base/request.ts";
import type { Settings } from "../level/preset.ts";

/** A change to one map in 50 shows in 149 maps 19 times in 20. There are more, since some share a seed. */
export const SAMPLE_SIZE = 170;

/** A map to make again when a generator is checked for edits, and the hash that it had. */
export interface SampledMap {
  settings: Settings;
  request: number;
  hash: string;
}

/**
 * An even sample of the maps that it is shown. It takes those that rank first by a hash, so it does not depend on
 * their order, and the samples of two sets overlap as much as the sets do.
 */
export class MapSample {
  readonly #ranked: (SampledMap & { rank: number })[] = [];

  /** `hashOf` is called only for a map that enters the sample. It gives undefined for one that cannot be had. */
  add(settings: Settings, requests: number[], hashOf: (at: number) => string | undefined): void {
    const ranked = this.#ranked;
    const key = hashText(digest(settings));
    requests.forEach((request, at) => {
      const rank = mix(mix(seedOf(request)) + key);
      if (rank >= (ranked[SAMPLE_SIZE - 1]?.rank ?? Infinity) || ranked.some((sampled) => sampled.rank === rank))
        return;
      const hash = hashOf(at);
      if (hash === undefined) return;
      ranked.push({ settings, request, hash, rank });
      ranked.sort((a, b) => a.rank - b.rank).splice(SAMPLE_SIZE);
    });
  }

  get maps(): SampledMap[] {
    return this.#ranked.map(({ settings, request, hash }) => ({ settings, request, hash }));
  }
}
