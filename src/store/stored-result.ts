import * as v from "valibot";
import { REGENERATION, type Regeneration } from "../result/evidence.ts";
import { namedPoints } from "../result/pareto-front.ts";
import { BUCKET_RESULT, type BucketResult, FRONT_POINT, RUN_RESULT, type RunResult } from "../result/result.ts";
import { numberKeys } from "../result/schema-parts.ts";
import { attemptsAround, varianceOfAttempts } from "../stats/attempts.ts";
import { sum } from "../stats/averages.ts";

// Reads the results that earlier releases stored, where a default is not enough to fill in what they lack.

/** Before 0.3.2 only the sizes were stored, from which the rest follows. */
const OLDER_REGENERATION = v.pipe(
  v.omit(REGENERATION, ["low", "high", "runsOut"]),
  v.transform((older): Regeneration => {
    const all = sum(older.sizes.map(({ maps }) => maps));
    const variance = sum(
      older.sizes.map(({ maps, rejected }) => (maps / all) ** 2 * varianceOfAttempts(rejected, maps)),
    );
    const runsOut = sum(older.sizes.map((size) => (size.maps / all) * size.runsOut));
    return { ...older, ...attemptsAround(older.mean, variance), runsOut };
  }),
);

const STORED_BUCKET = v.pipe(
  v.object({
    ...BUCKET_RESULT.entries,
    weightsProven: v.optional(v.boolean()),
    regeneration: v.optional(v.union([REGENERATION, OLDER_REGENERATION])),
    front: v.optional(v.array(v.partial(FRONT_POINT, ["name"]))),
  }),
  v.transform(
    ({ front, ...bucket }): BucketResult => ({
      ...bucket,
      weightsProven: bucket.weightsProven ?? bucket.verdict === "better",
      ...(front && { front: namedPoints(bucket.name, front) }),
    }),
  ),
);

export const STORED_RESULT = v.object({ ...RUN_RESULT.entries, buckets: v.array(STORED_BUCKET) });

/** How a run got to a result, and so how it would go on. Only the release that stored it reads it. */
export const ROUND = v.object({
  round: v.object({
    /** Rounds are counted from 0. */
    number: v.number(),
    maps: v.object(numberKeys("train", "validation", "test")),
    /** How many trials each bucket had when the round ended. */
    trials: v.array(v.number()),
    seconds: v.number(),
    /** Whether the budget ended its search. */
    isCut: v.boolean(),
    /** Why another round would not change the result, if so. */
    settled: v.optional(v.string()),
  }),
});

export type RoundResult = { result: RunResult } & v.InferOutput<typeof ROUND>;
