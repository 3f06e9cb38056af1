import { isDeepStrictEqual } from "node:util";
import type { Redis } from "ioredis";
import { needsPlays } from "../aims/aims.ts";
import { unlessAborted } from "../base/flow.ts";
import { requestOf } from "../base/request.ts";
import { VERSION } from "../base/version.ts";
import { quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";
import type { Order } from "../execute/maker.ts";
import { connect } from "../execute/redis/link.ts";
import type { Identity, MapsJob } from "../execute/redis/protocol.ts";
import { RedisMaker } from "../execute/redis/redis-maker.ts";
import { serve } from "../execute/redis/serve.ts";
import { asSent } from "../sources/constraints.ts";
import { scaleOf } from "../sources/setting-kinds.ts";
import { statedSettings } from "../study/settings.ts";
import { type Study, studyDigest } from "../study/study.ts";
import { type StudyMaps, withMaps } from "./study-maps.ts";

// A study on many machines, from both ends. Only this module brings in the queue's libraries.

export async function connectFor(study: Study, url: string): Promise<Redis> {
  const { sources } = study;
  if (needsPlays(study) || sources.some(({ kind }) => kind !== "files")) return connect(url);
  throw new InputError(
    `${sources[0].place}: this study only reads files, so there is no map-making to share over Redis.`,
  );
}

async function identityOf(maps: StudyMaps): Promise<Identity> {
  const { study } = maps;
  const generators = (await maps.probe()).flatMap((fingerprint, at) =>
    fingerprint === undefined ? [] : { name: study.sources[at].name, fingerprint },
  );
  return { name: study.name, version: VERSION, study: studyDigest(study), generators, bot: await maps.probeBot() };
}

/** The coordinator's end. */
export async function redisMaker(redis: Redis, maps: StudyMaps, patience = () => Infinity): Promise<RedisMaker> {
  return new RedisMaker(redis, await identityOf(maps), maps.study.sources, patience);
}

/** A job may choose only among what this machine's own study allows. */
export function admit(study: Study, { source: index, settings, maps }: MapsJob): Order {
  const source = study.sources[index];
  const refuse = (what: string) => new Error(`A worker refused a job for ${what}, which its study does not allow.`);
  if (!source || source.kind === "files") throw refuse(`source ${index + 1}`);
  const stray = maps.find(({ rooms }) => rooms < source.rooms.low || rooms > source.rooms.high);
  if (stray) throw refuse(`${stray.rooms} rooms`);
  const today = statedSettings(study, source, maps[0].rooms);
  for (const [name, value] of Object.entries(settings)) {
    const isAllowed =
      Object.hasOwn(source.ranges, name) &&
      (scaleOf(source.ranges[name]).admits(value) || isDeepStrictEqual(value, today[name]));
    if (!isAllowed) throw refuse(`the setting ${quote(name)} at ${quote(value)}`);
  }
  return {
    source: index,
    settings: asSent(source, { ...today, ...settings }),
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
    return await withMaps(study, options, async (maps) => {
      const identity = await unlessAborted(identityOf(maps), options.signal);
      return serve({ ...options, redis, identity, maker: maps.local, admit: (job) => admit(study, job) });
    });
  } finally {
    redis.disconnect();
  }
}
