import type { Redis } from "ioredis";
import { z } from "zod";
import { digest } from "../../base/digest.ts";
import { MAX_TEXT } from "../../base/text-file.ts";
import { MAX_SEED } from "../../sources/requests.ts";
import { MAX_ORDER } from "../maker.ts";
import { Roster } from "./link.ts";

/** What a coordinator and its workers must agree on. Later versions must still be able to read this shape. */
const IDENTITY = z.object({
  name: z.string(),
  version: z.string(),
  study: z.string(),
  generators: z.array(z.object({ name: z.string(), fingerprint: z.string() })),
});
export type Identity = z.infer<typeof IDENTITY>;

/** Numbers only, apart from the fingerprint and the names of the searched settings. */
export const JOB = z.strictObject({
  fingerprint: z.string(),
  source: z.int().nonnegative(),
  settings: z.record(z.string(), z.number()),
  maps: z
    .array(z.strictObject({ seed: z.int().min(0).max(MAX_SEED), rooms: z.int().positive() }))
    .min(1)
    .max(MAX_ORDER),
});
export type JobData = z.infer<typeof JOB>;

export const ANSWERS = z.strictObject({ output: z.array(z.string().max(MAX_TEXT)), seconds: z.number().nonnegative() });

/** Each identity has a queue of its own, so studies that share a Redis never see each other's jobs. */
export const queueName = (identity: Identity): string => `dungeon-tuner-${digest(identity)}`;

export const coordinatorsOn = (redis: Redis) => new Roster(redis, "coordinators", IDENTITY);
export const workersOn = (redis: Redis, identity: Identity) =>
  new Roster(redis, `workers:${digest(identity)}`, z.object({ slots: z.int().min(1).max(256) }));
