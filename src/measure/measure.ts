import { NO_AIMS } from "../aims/aims.ts";
import { inOrder } from "../base/async.ts";
import { digest } from "../base/digest.ts";
import type { Pool } from "../execute/pool.ts";
import type { Study } from "../study/study.ts";
import { forAllSizes } from "../tables/picker.ts";
import type { MapLosses } from "../tables/picks.ts";
import type { Candidate, PresetCandidate } from "./candidate.ts";
import { type MapChunk, Measurement, type Picked } from "./measurement.ts";

type AnyCandidate = Candidate | PresetCandidate;

/** Maps that pass by once, a chunk at a time: `SplitMaps` for a run, and `FreshMaps` outside one. */
export interface MapStream<Tried, Part extends MapChunk> {
  readonly study: Study;
  readonly pool: Pick<Pool, "size">;
  chunks(candidates: Tried[]): AsyncIterable<Part> | Iterable<Part>;
  pick(chunk: Part): Promise<Map<Tried, Picked>>;
  /** Throws if the maps turned out unable to answer what was asked of them. */
  requireUsable?(measurements: Map<Tried, Measurement>): void;
}

export interface MeasureOptions<Tried, Part> {
  /** Also compares every two candidates map by map, for `gainOver`. */
  paired?: boolean;
  /** Leaves out the maps that fail this test. */
  only?(picks: MapLosses, map: number): boolean;
  /** Is shown each chunk, in order. */
  onChunk?(chunk: Part, pickedBy: (candidate: Tried) => Picked): void;
}

/** What `measure` found. Ask it with any candidate that equals one of those measured. */
export interface Measured<Tried = Candidate> {
  of(candidate: Tried): Measurement;
}

const keys = new WeakMap<AnyCandidate, string>();

/** Candidates that differ only in what is recorded of them have the same key. */
function keyOf(candidate: AnyCandidate): string {
  if (!keys.has(candidate)) keys.set(candidate, digest({ ...candidate, record: undefined }));
  return keys.get(candidate) as string;
}

/** Tries every candidate on the same maps. One that is listed twice is tried once, and records all that either asks for. */
export async function measure<Tried extends AnyCandidate, Part extends MapChunk>(
  candidates: Tried[],
  maps: MapStream<Tried, Part>,
  { paired, only, onChunk }: MeasureOptions<Tried, Part> = {},
): Promise<Measured<Tried>> {
  const distinct = new Map<string, Tried>();
  for (const candidate of candidates) {
    const record = { ...distinct.get(keyOf(candidate))?.record, ...candidate.record };
    distinct.set(keyOf(candidate), { ...candidate, record });
  }
  const find = (candidate: AnyCandidate) => distinct.get(keyOf(candidate)) as Tried;
  const measurements = new Map(
    [...distinct.values()].map((candidate) => [candidate, emptyMeasurement(candidate, maps.study, paired)]),
  );
  const of = (candidate: Tried) => measurements.get(find(candidate)) as Measurement;

  const chunks = maps.chunks([...distinct.values()]);
  const results = inOrder(chunks, maps.pool.size + 1, async (chunk) => ({ chunk, picked: await maps.pick(chunk) }));
  for await (const { chunk, picked } of results) {
    const pickedBy = (candidate: AnyCandidate) => picked.get(find(candidate)) ?? {};
    const rivals = (paired ? [...picked] : []).flatMap(([rival, { picks }]) =>
      picks ? { measurement: of(rival), picks } : [],
    );
    for (const [candidate, result] of picked) {
      const { examplesAgainst } = candidate.record ?? {};
      of(candidate).addChunk(chunk, result, {
        rivals,
        only,
        examplesAgainst: examplesAgainst && pickedBy(examplesAgainst).picks,
      });
    }
    onChunk?.(chunk, pickedBy);
  }
  maps.requireUsable?.(measurements);
  return { of };
}

function emptyMeasurement(candidate: AnyCandidate, study: Study, paired?: boolean): Measurement {
  const { reasons, aims, shapes, sample } = candidate.record ?? {};
  const pickers = "pickers" in candidate ? candidate.pickers : forAllSizes(candidate.picker);
  const explained = reasons && { goals: study.goals, pickers };
  return new Measurement(aims ? study : { ...study, ...NO_AIMS }, { ...explained, shapes, sample, paired });
}
