import { InputError, quote } from "../base/errors.ts";
import { unlessAborted } from "../base/flow.ts";
import { VERSION } from "../base/version.ts";
import type { Order } from "../execute/maker.ts";
import { connect } from "../execute/redis/link.ts";
import type { Identity, JobData } from "../execute/redis/protocol.ts";
import { RedisMaker } from "../execute/redis/redis-maker.ts";
import { serve } from "../execute/redis/serve.ts";
import { requestOf } from "../sources/requests.ts";
import { isSeeded, type Study, settingsFor, studyDigest } from "../study/study.ts";
import { type Supply, withSupply } from "./supply.ts";

// A study on many machines, from both ends. Only this module brings in the queue's libraries.

export interface Crew {
  /** Hands the supply's map-making to the workers. Its generators must have been probed. */
  hire(supply: Supply): void;
  /** How many workers there are, once they have been hired. */
  readonly workers: number | undefined;
  disconnect(): void;
}

async function connectFor(study: Study, url: string) {
  if (study.sources.some(isSeeded)) return connect(url);
  throw new InputError(
    `${study.sources[0].place}: this study only reads files, so there is no map-making to share over Redis.`,
  );
}

export function identityOf({ study, fingerprints }: Supply): Identity {
  const generators = study.sources.flatMap((source, at) =>
    isSeeded(source) ? { name: source.name, fingerprint: fingerprints[at] } : [],
  );
  return { name: study.name, version: VERSION, study: studyDigest(study), generators };
}

export async function openCrew(study: Study, url: string): Promise<Crew> {
  const redis = await connectFor(study, url);
  let maker: RedisMaker | undefined;
  return {
    hire(supply) {
      maker = new RedisMaker(redis, identityOf(supply), study.sources);
      supply.maker = maker;
    },
    get workers() {
      return maker && (redis.status === "ready" ? maker.workers : 0);
    },
    disconnect: () => redis.disconnect(),
  };
}

/** A job may choose only among what this machine's own study allows. */
export function admit(study: Study, { source: index, settings, maps }: JobData): Order {
  const source = study.sources[index];
  const refuse = (what: string) => new Error(`A worker refused a job for ${what}, which its study does not allow.`);
  if (!source || !isSeeded(source)) throw refuse(`source ${index + 1}`);
  const stray = maps.find(({ rooms }) => rooms < source.rooms.low || rooms > source.rooms.high);
  if (stray) throw refuse(`${stray.rooms} rooms`);
  const today = settingsFor(study, source, maps[0].rooms);
  for (const [name, value] of Object.entries(settings)) {
    const range = Object.hasOwn(source.ranges, name) && source.ranges[name];
    const inRange = range && value >= range.low && value <= range.high && (!range.whole || Number.isInteger(value));
    if (!range || !(inRange || value === today[name])) throw refuse(`the setting ${quote(name)} at ${value}`);
  }
  return {
    source: index,
    settings: { ...today, ...settings },
    requests: maps.map(({ seed, rooms }) => requestOf(seed, rooms)),
  };
}

/** Lends this machine to the study's runs until the signal aborts. */
export async function lend(
  study: Study,
  url: string,
  options: { workers?: number; signal: AbortSignal; report(state: string): void },
): Promise<never> {
  const redis = await connectFor(study, url);
  try {
    return await withSupply(study, options, async (supply) => {
      await unlessAborted(supply.probeGenerators(), options.signal);
      return serve({
        ...options,
        redis,
        identity: identityOf(supply),
        maker: supply.local,
        admit: (job) => admit(study, job),
      });
    });
  } finally {
    redis.disconnect();
  }
}
