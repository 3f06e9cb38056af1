import type { Redis } from "ioredis";
import * as v from "valibot";
import { digest } from "../base/digest.ts";
import { MAX_TEXT } from "../base/text-file.ts";
import { VERSION } from "../base/version.ts";
import { MAX_FLOORS } from "../core/preset/by-floor.ts";
import { isObject } from "../core/runtime.ts";
import type { StudyMaps } from "../maps/study-maps.ts";
import { MAX_JOB_SIZE } from "../programs/runner.ts";
import { MAX_SEED } from "../sources/requests.ts";
import { studyDigest } from "../study/study.ts";
import { Roster } from "./roster.ts";

/** What a coordinator and its workers must agree on. Later versions must still be able to read this shape. */
const IDENTITY = v.object({
  name: v.string(),
  version: v.string(),
  study: v.string(),
  generators: v.array(v.object({ name: v.string(), fingerprint: v.string() })),
  bot: v.optional(v.string()),
});
export type Identity = v.InferOutput<typeof IDENTITY>;

/** Verifies the study's programs on this machine, for their fingerprints. */
export async function identityOf(maps: StudyMaps): Promise<Identity> {
  const { study } = maps;
  const generators = (await maps.verify()).flatMap((fingerprint, at) =>
    fingerprint === undefined ? [] : { name: study.sources[at].name, fingerprint },
  );
  return { name: study.name, version: VERSION, study: studyDigest(study), generators, bot: await maps.verifyBot() };
}

const whole = (low: number, high: number) => v.pipe(v.number(), v.integer(), v.minValue(low), v.maxValue(high));

/** A worker takes a setting only at a value that its own study lists. */
const MAPS_JOB = v.strictObject({
  fingerprint: v.string(),
  source: whole(0, Infinity),
  floor: v.optional(whole(1, MAX_FLOORS)),
  settings: v.custom<Record<string, unknown>>(isObject),
  maps: v.pipe(
    v.array(v.strictObject({ seed: whole(0, MAX_SEED), rooms: whole(1, Infinity) })),
    v.minLength(1),
    v.maxLength(MAX_JOB_SIZE),
  ),
});
export type MapsJobData = v.InferOutput<typeof MAPS_JOB>;

const LINE = v.pipe(v.string(), v.maxLength(MAX_TEXT), v.regex(/^[^\r\n]*$/));
const LEVELS_JOB = v.strictObject({
  fingerprint: v.string(),
  levels: v.pipe(
    v.array(v.strictObject({ request: v.pipe(LINE, v.startsWith('{"seed":')), name: v.string() })),
    v.minLength(1),
    v.maxLength(MAX_JOB_SIZE),
  ),
});

export const JOB = v.union([MAPS_JOB, LEVELS_JOB]);
export type JobData = v.InferOutput<typeof JOB>;

export const ANSWERS = v.strictObject({
  output: v.array(v.pipe(v.string(), v.maxLength(MAX_TEXT))),
  seconds: v.pipe(v.number(), v.minValue(0)),
});

/** BullMQ carries only the message of a job's error, so a worker writes a program's fault into it as JSON. */
export const FAULT = v.pipe(
  v.string(),
  v.parseJson(),
  v.union([v.strictObject({ failure: v.string(), reason: v.string() }), v.strictObject({ outOfStep: v.string() })]),
);

/** Each identity has a queue of its own, so studies that share a Redis never see each other's jobs. */
export const queueName = (identity: Identity): string => `dungeon-tuner-${digest(identity)}`;

export const coordinatorsOn = (redis: Redis) => new Roster(redis, "coordinators", IDENTITY);
export const workersOn = (redis: Redis, identity: Identity) =>
  new Roster(redis, `workers:${digest(identity)}`, v.object({ slots: whole(1, 256) }));
