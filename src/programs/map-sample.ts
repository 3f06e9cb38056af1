import { digest } from "../base/digest.ts";
import { hashText, mix } from "../base/hash.ts";
import { seedOf } from "../base/map-id.ts";
import type { Settings } from "../level/preset.ts";
import { MAP_PROTOCOL } from "./map-answers.ts";

/** A change to one map in 50 shows in 149 maps 19 times in 20. There are more, since some share a seed. */
export const SAMPLE_SIZE = 170;

/** A map to make again when a generator is checked for edits, and the hash that it had. */
export interface SampledMap {
  settings: Settings;
  request: number;
  hash: string;
}

interface RankedMap extends Omit<SampledMap, "hash"> {
  rank: number;
  /** Which of the two `text` is. */
  form: "answer" | "hash";
  text: string;
}

/**
 * An even sample of the maps that it is shown. It takes those that rank first by a hash, so it does not depend on
 * their order, and the samples of two sets overlap as much as the sets do.
 */
export class MapSample {
  readonly #ranked: RankedMap[] = [];

  /** `hashOf` is called only for a map that enters the sample. It gives undefined for one that cannot be had. */
  add(settings: Settings, requests: number[], hashOf: (at: number) => string | undefined): void {
    this.#add(settings, requests, "hash", hashOf);
  }

  /** The same for maps as the generator gave them. Most leave the sample again, so they are hashed only when it is read. */
  addAnswers(settings: Settings, requests: number[], answerOf: (at: number) => string | undefined): void {
    this.#add(settings, requests, "answer", answerOf);
  }

  #add(settings: Settings, requests: number[], form: RankedMap["form"], textOf: (at: number) => string | undefined) {
    const ranked = this.#ranked;
    const key = hashText(digest(settings));
    requests.forEach((request, at) => {
      const rank = mix(mix(seedOf(request)) + key);
      if (rank >= (ranked[SAMPLE_SIZE - 1]?.rank ?? Infinity)) return;
      const before = ranked.findLastIndex((sampled) => sampled.rank <= rank);
      if (ranked[before]?.rank === rank) return;
      const text = textOf(at);
      if (text === undefined) return;
      ranked.splice(before + 1, 0, { settings, request, rank, form, text });
      ranked.splice(SAMPLE_SIZE);
    });
  }

  get maps(): SampledMap[] {
    for (const sampled of this.#ranked) {
      if (sampled.form === "answer") sampled.text = MAP_PROTOCOL.hashOf(sampled.text);
      sampled.form = "hash";
    }
    return this.#ranked.map(({ settings, request, text }) => ({ settings, request, hash: text }));
  }
}
