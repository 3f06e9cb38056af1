import { aimsFor } from "../aims/aims.ts";
import { groupBy } from "../base/collections.ts";
import { roomsOf } from "../base/map-id.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import type { Pool } from "../execute/pool.ts";
import type { Remade } from "../maps/map-source.ts";
import { type RunMaps, saltFor } from "../maps/run-maps.ts";
import type { Watch } from "../programs/cached-program.ts";
import type { RunSplit } from "../sources/requests.ts";
import type { Study } from "../study/study.ts";
import { forAllSizes, isGoalsStep } from "../tables/picker.ts";
import { mapsIn, sliceTables, type Table } from "../tables/table.ts";
import { type Candidate, detailFor } from "./candidate.ts";
import type { MapStream } from "./measure.ts";
import type { Picked } from "./measurement.ts";
import { botFailureUnder, playPicks } from "./play-picks.ts";

/** Some of a run's maps, as they were made under today's settings. */
export interface TableChunk {
  source: number;
  bucket: number;
  tables: Table[];
  /** In a cross-validation, the fold that they are from. */
  fold?: number;
}

interface SplitChunk extends TableChunk {
  candidates: Candidate[];
  /** How many of the source's maps came before them in this bucket. */
  offset: number;
}

/** A run's validation or test maps. For a candidate with other settings they are made again, seed for seed. */
export class SplitMaps implements MapStream<Candidate, SplitChunk> {
  readonly study: Study;
  readonly pool: Pool;
  /** Whether some generated map was asked for, or came out, at the size of another bucket. */
  hasStrays = false;
  /** Settings that have failed are not tried again on that bucket and source, since each failure takes several restarts. */
  readonly #failures = new Map<string, string>();

  constructor(
    readonly maps: RunMaps,
    readonly tableChunks: AsyncIterable<TableChunk> | Iterable<TableChunk>,
    readonly split: RunSplit,
    readonly watch: Watch,
  ) {
    this.study = maps.study;
    this.pool = maps.pool;
  }

  async *chunks(all: Candidate[]): AsyncGenerator<SplitChunk> {
    const offsets = this.study.buckets.map(() => this.study.sources.map(() => 0));
    for await (const chunk of this.tableChunks) {
      const { bucket, source, tables } = chunk;
      const candidates = all.filter((candidate) => candidate.bucket === bucket);
      yield { ...chunk, candidates, offset: offsets[bucket][source] };
      offsets[bucket][source] += mapsIn(tables);
    }
  }

  async pick(chunk: SplitChunk): Promise<Map<Candidate, Picked>> {
    const groups = groupBy(chunk.candidates, ({ settings, limit }) => JSON.stringify([settings, limit]));
    const picked = await Promise.all(groups.map((candidates) => this.#pickOnSameMaps({ ...chunk, candidates })));
    return new Map(groups.flatMap((group, at) => picked[at].map((result, place) => [group[place], result] as const)));
  }

  /** For candidates that have the same settings and limit. The list is empty once they are past the limit. */
  async #pickOnSameMaps({
    source,
    bucket,
    tables: today,
    fold = 0,
    candidates,
    offset,
  }: SplitChunk): Promise<Picked[]> {
    const { maps, study, watch } = this;
    const { settings, limit = Infinity } = candidates[0];
    const key = JSON.stringify([bucket, source, settings]);
    const failed = (failure: string) => {
      this.#failures.set(key, failure);
      return candidates.map(() => ({ failure }));
    };
    const earlierFailure = this.#failures.get(key);
    if (earlierFailure !== undefined) return failed(earlierFailure);
    const wanted = sliceTables(today, 0, limit - offset);
    if (wanted.length === 0) return [];

    const { tables, error }: Remade = settings
      ? await maps.remake(source, wanted, { split: this.split, bucket, settings }, watch)
      : { tables: wanted };
    if (error !== undefined) return failed(error);
    if (limit === Infinity) this.hasStrays ||= tables.some((table) => hasStrays(table, study, bucket));

    const pickings = candidates.map(({ picker, folds, record }) => ({
      pickers: forAllSizes(folds?.[fold] ?? picker),
      detail: detailFor(record, study.goals, aimsFor(study, bucket), picker.rule.find(isGoalsStep)),
    }));
    const picks = await this.pool.run("pickOnTables", { tables, pickings });
    const playing = playPicks(
      pickings.map(({ pickers }, at) => ({ pickers, picks: picks[at] })),
      (positions, levels) =>
        maps.play(
          source,
          positions.map((map) => picks[0].ids[map]),
          levels,
          { settings, salt: saltFor(study, this.split) },
          watch,
        ),
    );
    const botFailure = await botFailureUnder(settings, playing);
    return botFailure === undefined ? candidates.map((_, at) => ({ picks: picks[at], tables })) : failed(botFailure);
  }
}

function hasStrays({ ids, keys, rooms }: Table, { buckets }: Study, bucket: number): boolean {
  const isElsewhere = (size: number) => bucketIndex(buckets, size) !== bucket;
  return keys.length === 0 && (rooms.some(isElsewhere) || ids.some((id) => isElsewhere(roomsOf(id))));
}
