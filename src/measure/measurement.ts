import { aimsFor } from "../aims/aims.ts";
import { FULL_LOSS } from "../core/preset/goals.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import type { BatchPicks } from "../execute/pick-on-batch.ts";
import { differenceOf, type Estimate } from "../stats/intervals.ts";
import { Mean } from "../stats/mean.ts";
import type { MapLosses, Picks } from "../tables/picks.ts";
import { joinReadings, NOTHING_READ, type ReadingNotes } from "../tables/reading-notes.ts";
import { type MapSet, mapsIn, sliceTables, type Table } from "../tables/table.ts";
import { ExampleMaps } from "./example-maps.ts";
import { type Figures, figuresIn, type LevelFigures, levelsIn, type StudyOutline } from "./figures.ts";
import { lossIn, Tally, type TallyOptions } from "./tally.ts";

/** How many of a source's maps a sample holds. */
const SAMPLE_MAPS = 10_000;

/** Some of one source's maps. Without a `bucket`, each map counts in the bucket of the size that it has. */
export interface MapChunk {
  source: number;
  bucket?: number;
}

/** What one candidate picked on a chunk. Where the generator or the bot failed under its settings, there is only that `failure`. */
export interface Picked {
  picks?: MapLosses;
  failure?: string;
  tables?: Table[];
  reading?: ReadingNotes;
  flaws?: BatchPicks["flaws"];
  things?: BatchPicks["things"];
}

interface ChunkOptions {
  /** What other candidates picked on the same maps. */
  rivals: { measurement: Measurement; picks: MapLosses }[];
  only?(picks: MapLosses, map: number): boolean;
  examplesAgainst?: MapLosses;
}

interface CountedMap {
  map: number;
  bucket: number;
  /** How many twins of it came before. */
  twins: number;
}

function addGains(byBucket: Mean[], maps: CountedMap[], rivalLoss: MapLosses["loss"], loss: MapLosses["loss"]): void {
  for (const { map, bucket, twins } of maps) byBucket[bucket].add((rivalLoss[map] - loss[map]) / FULL_LOSS, twins);
}

/** What one candidate came to on some maps. Some of it is filled only if the candidate's `Recording` asks for it. */
export class Measurement {
  /** By bucket, and then by source. */
  readonly tallies: Tally[][];
  /** How the generator or the bot failed under the candidate's settings. Nothing is counted from then on. */
  failure: string | undefined;
  /** What reading each source's maps showed. */
  readonly readings: ReadingNotes[];
  /** Each source's first maps. */
  readonly sample: MapSet;
  readonly examples = new ExampleMaps();
  /** For each rival, by bucket and source: how much less is lost than under it, map for map. */
  readonly #gains = new Map<Measurement, Mean[][]>();
  /** By bucket. Comparisons ask for them again and again. */
  readonly #levels: (LevelFigures | undefined)[] = [];

  constructor(
    readonly study: StudyOutline,
    readonly options: Omit<TallyOptions, "aims" | "source"> & { sample?: boolean } = {},
  ) {
    const { buckets, sources } = study;
    this.tallies = buckets.map((_, bucket) =>
      sources.map(({ name }) => new Tally({ ...options, aims: aimsFor(study, bucket), source: name })),
    );
    this.readings = sources.map(() => NOTHING_READ);
    this.sample = sources.map(() => []);
  }

  /** Counts one map, and returns how many twins of it came before. */
  add(
    source: number,
    picks: MapLosses,
    map: number,
    bucket = bucketIndex(this.study.buckets, picks.rooms[map]),
  ): number {
    this.#levels[bucket] = undefined;
    return this.tallies[bucket][source].add(picks, map);
  }

  addChunk(
    chunk: MapChunk,
    { picks, failure, tables = [], reading }: Picked,
    { rivals, only, examplesAgainst }: ChunkOptions,
  ): void {
    this.failure ??= failure;
    if (!picks || this.failure !== undefined) return;
    const { source } = chunk;
    const counted: CountedMap[] = [];
    for (let map = 0; map < picks.ids.length; map++) {
      if (only && !only(picks, map)) continue;
      const bucket = chunk.bucket ?? bucketIndex(this.study.buckets, picks.rooms[map]);
      counted.push({ map, bucket, twins: this.add(source, picks, map, bucket) });
    }
    for (const rival of rivals) {
      if (rival.picks.ids.length < picks.ids.length) continue;
      const gains = this.#gainsOver(rival.measurement).map((bySource) => bySource[source]);
      addGains(gains, counted, rival.picks.loss, picks.loss);
    }
    if (reading) this.readings[source] = joinReadings(this.readings[source], reading);
    if (examplesAgainst) this.examples.add(source, examplesAgainst as Picks, picks as Picks);
    if (!this.options.sample) return;
    const sampled = this.sample[source];
    sampled.push(...sliceTables(tables, 0, SAMPLE_MAPS - mapsIn(sampled)));
  }

  #gainsOver(rival: Measurement): Mean[][] {
    const gains = this.#gains.get(rival) ?? this.tallies.map((bySource) => bySource.map(() => new Mean()));
    this.#gains.set(rival, gains);
    return gains;
  }

  /** How much less it loses than a rival that was measured with it as `paired`: in one source, or over all. */
  gainOver(rival: Measurement, bucket: number, source?: number): Estimate {
    return differenceOf(this.#gainsOver(rival)[bucket].filter((_, at) => (source ?? at) === at));
  }

  loss(bucket: number): Estimate {
    return lossIn(this.tallies[bucket]);
  }

  /** The figures of the levels that a game keeps, as if only this bucket's sizes were asked for. */
  levels(bucket: number): LevelFigures {
    this.#levels[bucket] ??= levelsIn(this.tallies[bucket]);
    return this.#levels[bucket];
  }

  figures(bucket: number, onlySource?: number): Figures {
    return figuresIn(this.study, this.tallies, bucket, { onlySource });
  }
}
