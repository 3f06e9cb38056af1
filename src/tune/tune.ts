import { digest } from "../base/digest.ts";
import { unlessAborted } from "../base/flow.ts";
import { parseDuration } from "../base/units.ts";
import { VERSION } from "../base/version.ts";
import type { RunResult } from "../evaluate/result.ts";
import type { Crew } from "../maps/redis.ts";
import { Sampler } from "../maps/sampler.ts";
import { type Supply, withSupply } from "../maps/supply.ts";
import { openToRead } from "../store/database.ts";
import { DEFAULT_DATABASE } from "../store/location.ts";
import { alreadyRunning, isLocked } from "../store/lock.ts";
import { MapCache } from "../store/map-cache.ts";
import type { RunRecord } from "../store/record.ts";
import { Recorder } from "../store/recorder.ts";
import { parseStudy, readStudy } from "../study/read-study.ts";
import { type Study, studyDigest } from "../study/study.ts";
import { Clock } from "./budget.ts";
import { Coordinator } from "./coordinator.ts";
import type { Progress } from "./progress.ts";

export interface TuneOptions {
  /** The history database. Default: `studies/history.db`. */
  db?: string;
  /** The number of threads. Default: one per core. */
  workers?: number;
  /** Replaces the study's budget: `"90s"`, `"8h"`. */
  budget?: string;
  /** The URL of a Redis through which `dungeon-tuner worker` processes make the maps. */
  redis?: string;
  /** Aborting stops the run, resumable, and rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called several times a second. */
  onProgress?(progress: Progress): void;
}

const TICK_MS = 200;

/**
 * Runs a study, or resumes it, and returns the result. `study` is the path of a study file, or an object with the
 * same keys, whose paths then start from the working directory.
 */
export async function tune(study: string | object, options: TuneOptions = {}): Promise<RunResult> {
  const began = performance.now();
  const read = typeof study === "string" ? readStudy(study) : parseStudy(JSON.stringify(study, null, 2), process.cwd());
  if (options.budget !== undefined) read.budget = parseDuration(options.budget);
  const db = options.db ?? DEFAULT_DATABASE;
  openToRead(db)?.close();
  if (isLocked(db, read.name)) throw alreadyRunning(read.name);

  const { workers, redis, signal } = options;
  const crew =
    redis === undefined
      ? undefined
      : await unlessAborted((await import("../maps/redis.ts")).openCrew(read, redis), signal);
  try {
    return await withSupply(read, { workers, cache: new MapCache(db) }, (supply) =>
      sit(supply, crew, began, { ...options, db }),
    );
  } finally {
    crew?.disconnect();
  }
}

/** One sitting of a run. History is not written to until the input has proved sound. */
async function sit(
  supply: Supply,
  crew: Crew | undefined,
  began: number,
  { db, signal, onProgress }: TuneOptions & { db: string },
): Promise<RunResult> {
  const { study } = supply;
  const failure = new AbortController();
  const guarded = <T>(work: Promise<T>) => unlessAborted(unlessAborted(work, failure.signal), signal);
  const sampler = new Sampler(supply);
  let mapsRead = 0;
  let coordinator: Coordinator | undefined;
  let recorder: Recorder | undefined;

  const ticker = setInterval(() => {
    try {
      const progress = coordinator?.progress ?? { activity: "reading the sources", maps: mapsRead, trials: 0 };
      coordinator?.recorder.commit("running", coordinator.clock.elapsed, progress.activity);
      onProgress?.({ ...progress, workers: crew?.workers });
    } catch (error) {
      failure.abort(error);
    }
  }, TICK_MS);

  try {
    await guarded(supply.identify());
    await guarded(sampler.prepare({ count: (maps) => (mapsRead += maps) }));
    const fingerprint = digest([VERSION, studyDigest(study), supply.fingerprints]);
    const { files, fingerprints } = supply;
    const record: RunRecord = {
      study,
      files,
      fingerprints,
      versions: { dungeonTuner: VERSION, node: process.version },
    };
    recorder = new Recorder(db, study.name, fingerprint, record);
    if (recorder.result && !goesFurther(study, recorder.result)) return recorder.result;

    crew?.hire(supply);
    const clock = new Clock(sampler, study.budget, began - recorder.secondsBefore * 1000);
    coordinator = new Coordinator(sampler, recorder, clock);
    recorder.commit("running", clock.elapsed);
    const running = coordinator.run(fingerprint);
    running.catch(() => {});
    onProgress?.(coordinator.progress);
    // Through JSON, so that the caller gets just what history will give later.
    const result: RunResult = JSON.parse(JSON.stringify(await guarded(running)));
    recorder.conclude(result, clock.elapsed);
    return result;
  } catch (error) {
    try {
      coordinator?.recorder.commit("interrupted", coordinator.clock.elapsed);
    } catch {
      // The first failure is the one to report, and the released lock marks the run as interrupted anyway.
    }
    throw error;
  } finally {
    clearInterval(ticker);
    recorder?.close();
  }
}

const goesFurther = (study: Study, { stoppedBy, budget }: RunResult) =>
  stoppedBy === "budget" && (study.budget ?? Infinity) > (budget ?? Infinity);
