import { groupBy } from "../base/collections.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import type { BatchPicking } from "../execute/pick-on-batch.ts";
import type { Pool } from "../execute/pool.ts";
import { withThingsOf } from "../level/thing-counts.ts";
import type { Amount } from "../maps/map-source.ts";
import type { StudyMaps } from "../maps/study-maps.ts";
import { specUnder } from "../maps/study-tables.ts";
import { type Batch, someOf } from "../sources/batch.ts";
import { presetToFinishWith, untunedPreset } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import type { MapLosses } from "../tables/picks.ts";
import { requireUsable } from "../tables/reading-notes.ts";
import { detailFor, type PresetCandidate } from "./candidate.ts";
import type { MapStream } from "./measure.ts";
import type { Measurement, Picked } from "./measurement.ts";
import { playPicks } from "./play-picks.ts";

/** Candidates with the same preset, which therefore share a table. */
export interface PresetGroup {
  candidates: PresetCandidate[];
  task: Omit<BatchPicking, "batch">;
}

export interface FreshChunk {
  source: number;
  groups: PresetGroup[];
  /** For each group, the same maps under its settings. */
  batches: Batch[];
  /** For each candidate, how many more of the source's levels the bot may play in each bucket. */
  playsLeft: Map<PresetCandidate, number[]>;
}

/** Maps that no search has met: a generator's, from seeds of their own, or those in the files. */
export class FreshMaps implements MapStream<PresetCandidate, FreshChunk> {
  readonly study: Study;
  readonly pool: Pool;
  #groups: PresetGroup[] = [];
  /** Chunks are played in turn, so that the same levels use up the plays every time. */
  #lastPlayed: Promise<unknown> = Promise.resolve();

  constructor(
    readonly maps: StudyMaps,
    readonly amount: Amount,
  ) {
    this.study = maps.study;
    this.pool = maps.pool;
  }

  async *chunks(candidates: PresetCandidate[]): AsyncGenerator<FreshChunk> {
    const { maps, study, amount } = this;
    await maps.verify();
    const groups = groupBy(candidates, ({ preset }) => preset).map((group) => groupOf(group, study));
    this.#groups = groups;
    const settings = groups.map((group) => group.candidates[0].settings);
    for (const [source, { kind }] of study.sources.entries()) {
      // A run has tested its saved maps already, and no settings change them.
      if (amount.run && kind === "files" && !candidates.some(({ countsThings }) => countsThings)) continue;
      const playsLeft = new Map(
        candidates.map((candidate) => [candidate, study.buckets.map(() => candidate.plays ?? 0)]),
      );
      for await (const batches of maps.sources[source].fresh(amount, settings))
        yield { source, groups, batches, playsLeft };
    }
  }

  pick(chunk: FreshChunk): Promise<Map<PresetCandidate, Picked>> {
    const { groups, batches } = chunk;
    const picking = Promise.all(
      groups.map(({ task }, at) => this.pool.run("pickOnBatch", { ...task, batch: batches[at] })),
    );
    const played = Promise.all([picking, this.#lastPlayed]).then(async ([results]) => {
      const picked = new Map<PresetCandidate, Picked>();
      for (const [group, { picks, reading, flaws, things }] of results.entries()) {
        for (const [at, candidate] of groups[group].candidates.entries()) {
          if (candidate.plays) await this.#play(candidate, picks[at], batches[group], chunk);
          picked.set(candidate, { picks: picks[at], reading, flaws, things });
        }
      }
      return picked;
    });
    this.#lastPlayed = played;
    return played;
  }

  #play(candidate: PresetCandidate, picks: MapLosses, batch: Batch, chunk: FreshChunk): Promise<void> {
    const { maps, study, amount } = this;
    const { preset, settings, pickers } = candidate;
    const playsLeft = chunk.playsLeft.get(candidate) as number[];
    // A run's own levels are written as its test wrote them, so that none is played twice.
    const finishing = amount.run ? withThingsOf(untunedPreset(study), preset) : presetToFinishWith(study, preset);
    const playing = { source: chunk.source, settings, preset: finishing };
    return playPicks(
      [{ picks, pickers }],
      (positions, levels) => maps.play(someOf(batch, positions), levels, playing, amount.run?.watch ?? {}),
      (map) => playsLeft[bucketIndex(study.buckets, picks.rooms[map])]-- > 0,
    );
  }

  requireUsable(measurements: Map<PresetCandidate, Measurement>): void {
    for (const { candidates, task } of this.#groups)
      requireUsable(this.study.sources, (measurements.get(candidates[0]) as Measurement).readings, task.spec);
  }
}

export function groupOf(candidates: PresetCandidate[], study: Study): PresetGroup {
  const [{ preset, findsFaults, countsThings, adviceSample }] = candidates;
  const pickings = candidates.map(({ pickers, record, enforced, facts = [] }) => {
    const detail = detailFor(record, study.goals, study, enforced);
    return { pickers, detail: detail && { ...detail, facts: [...facts, ...(detail.facts ?? [])] } };
  });
  const pickers = pickings.flatMap((picking) => picking.pickers);
  const facts = pickings.flatMap(({ detail }) => detail?.facts ?? []);
  const spec = { ...specUnder(preset, study, pickers, facts), adviceSample };
  return { candidates, task: { spec, pickings, faults: findsFaults ? preset : undefined, things: countsThings } };
}
