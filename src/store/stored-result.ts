import * as v from "valibot";
import { namedPoints } from "../evaluate/front.ts";
import { attemptsAround, varianceOfAttempts } from "../evaluate/regeneration.ts";
import { sum } from "../evaluate/statistics.ts";
import { DIRECTION, PRESET, SETTINGS_BY_SOURCE, TEXTS, WEIGHTS } from "./stored.ts";

const numbers = <Key extends string>(...keys: Key[]) => v.entriesFromList(keys, v.number());

const ESTIMATE = v.object(numbers("mean", "low", "high"));
const PROPOSAL = { weights: WEIGHTS, rule: TEXTS, settings: v.optional(SETTINGS_BY_SOURCE) };
const TEST = v.object({
  maps: v.number(),
  ...v.entriesFromList(["baseline", "tuned", "floor"], v.nullable(v.number())),
  weightsAlone: v.optional(v.nullable(v.number()), null),
  gain: v.nullable(ESTIMATE),
});
const LOSSES = v.object(
  v.entriesFromList(["farthest", "leafFirst", "baseline", "tuned", "floor", "weightsFloor"], ESTIMATE),
);
const SKIPPED = v.array(v.object({ condition: v.string(), rate: v.number() }));
const PICTURED = v.array(v.object({ ...numbers("source", "id"), key: v.optional(v.number()) }));
const HISTOGRAM = v.object({ ...numbers("start", "step"), whole: v.boolean(), shares: v.array(v.array(v.number())) });

const BLAME = v.object({
  ...numbers("generator", "score"),
  rule: v.array(v.object({ condition: v.string(), loss: v.number() })),
});
const BREAKAGES = v.array(v.object({ what: v.string(), rate: v.number() }));
const BY_SIZE = v.object({
  ...numbers("loss", "mean", "p99"),
  sizes: v.array(v.object({ source: v.string(), ...numbers("from", "to", "maps", "rejected", "mean", "runsOut") })),
});
const REGENERATION = v.union([
  v.object({ ...BY_SIZE.entries, ...numbers("low", "high", "runsOut") }),
  // Before 0.3.2 there were only the sizes, from which the rest follows.
  v.pipe(
    BY_SIZE,
    v.transform((old) => {
      const all = sum(old.sizes.map(({ maps }) => maps));
      const variance = sum(
        old.sizes.map(({ maps, rejected }) => (maps / all) ** 2 * varianceOfAttempts(rejected, maps)),
      );
      const runsOut = sum(old.sizes.map((size) => (size.maps / all) * size.runsOut));
      return { ...old, ...attemptsAround(old.mean, variance), runsOut };
    }),
  ),
]);

const FIGURE = v.nullable(v.number());
const TARGET = { want: v.string(), tuned: FIGURE, verdict: v.picklist(["met", "missed", "unclear"]) };
const DUNGEON = v.array(v.object({ fact: v.string(), ...numbers("before", "after"), kept: FIGURE }));
const FRONT_POINT = v.object({
  name: v.optional(v.string()),
  ...{ ...PROPOSAL, ...numbers("drift", "maps"), loss: ESTIMATE, dungeon: DUNGEON },
  ...{ targets: v.array(v.object(TARGET)), inPreset: v.boolean(), typical: PICTURED },
  objective: v.optional(v.object({ direction: DIRECTION, tuned: v.number() })),
});

const EVIDENCE = v.object({
  losses: LOSSES,
  sources: v.array(v.object({ name: v.string(), test: TEST, losses: LOSSES })),
  gainFrom: v.object(numbers("weights", "rule", "settings")),
  goals: v.array(
    v.object({
      goal: v.string(),
      ...numbers("cost", "baseline", "tuned", "unmet"),
      distribution: HISTOGRAM,
      saving: v.optional(v.nullable(v.number()), null),
      halving: v.optional(v.nullable(v.string()), null),
    }),
  ),
  roles: v.optional(v.array(v.object({ role: v.string(), on: v.string(), rate: v.number() }))),
  broken: v.optional(v.object({ baseline: BREAKAGES, tuned: BREAKAGES })),
  withAnyStart: v.optional(v.number()),
  withGuarding: v.optional(v.number()),
  letdowns: v.optional(v.array(v.object({ kind: v.picklist(["near-on-foot", "skippable"]), rate: v.number() }))),
  withAllowed: v.optional(v.object({ words: v.array(v.string()), loss: v.number() })),
  blame: v.optional(v.object({ baseline: BLAME, tuned: BLAME })),
  skipped: v.object({ baseline: SKIPPED, tuned: SKIPPED }),
  regenerations: v.nullable(v.number()),
  borrowed: v.array(v.object({ from: v.string(), loss: v.number(), extra: ESTIMATE })),
  examples: v.object({ improved: PICTURED, worsened: PICTURED, remaining: PICTURED, typical: v.optional(PICTURED) }),
});

const INSIGHT = v.object({
  maps: v.object(numbers("train", "validation")),
  ...numbers("trainLoss", "validationLoss", "tolerance"),
  sweeps: v.array(
    v.object({ term: v.string(), curve: v.array(v.object(numbers("weight", "loss"))), ...numbers("low", "high") }),
  ),
  ladder: v.array(v.object({ term: v.string(), loss: v.number() })),
  alone: v.optional(v.boolean()),
  /** Only in runs of version 0.1. */
  advice: v.optional(v.object({ condition: v.string(), gain: ESTIMATE })),
});

const EFFECT = v.object({
  ...{ source: v.string(), setting: v.string(), today: v.unknown(), value: v.unknown() },
  ...{ effect: v.nullable(ESTIMATE), inObjective: v.optional(ESTIMATE), holds: v.optional(v.string()) },
});

const BUCKET = v.pipe(
  v.object({
    name: v.string(),
    minRooms: v.number(),
    ...PROPOSAL,
    verdict: v.picklist(["better", "no evidence", "mixed", "worse"]),
    test: TEST,
    asked: v.optional(v.number()),
    method: v.picklist(["split", "cross-validated", "untuned"]),
    notes: TEXTS,
    proposed: v.object(PROPOSAL),
    weightsProven: v.optional(v.boolean()),
    regeneration: v.optional(REGENERATION),
    objective: v.optional(
      v.object({
        want: v.string(),
        direction: DIRECTION,
        ...numbers("baseline", "tuned", "levels"),
        gain: ESTIMATE,
        heldBack: v.optional(v.array(v.object({ by: v.string(), more: v.number() }))),
      }),
    ),
    targets: v.optional(v.array(v.object({ ...TARGET, baseline: FIGURE, low: FIGURE, high: FIGURE }))),
    conflicts: v.optional(
      v.array(
        v.object({
          want: v.string(),
          reach: FIGURE,
          reachable: v.boolean(),
          underToday: v.optional(v.boolean()),
          against: TEXTS,
        }),
      ),
    ),
    dungeon: v.optional(DUNGEON, () => []),
    drift: v.optional(v.number()),
    atEdge: v.optional(v.array(v.object({ source: v.string(), setting: v.string(), value: v.number() }))),
    effects: v.optional(v.array(EFFECT)),
    lost: v.optional(v.array(v.object({ settings: SETTINGS_BY_SOURCE, why: v.string() }))),
    failures: v.optional(
      v.object({ count: v.number(), examples: v.array(v.object({ settings: SETTINGS_BY_SOURCE, error: v.string() })) }),
    ),
    settingsFrom: v.optional(v.string()),
    front: v.optional(v.array(FRONT_POINT)),
    evidence: v.optional(EVIDENCE),
    insight: v.optional(INSIGHT),
  }),
  v.transform(({ front, ...bucket }) => ({
    ...bucket,
    weightsProven: bucket.weightsProven ?? bucket.verdict === "better",
    ...(front && { front: namedPoints(bucket.name, front) }),
  })),
);

/** A concluded run, with what an earlier release left out filled in. The `results` view reads this JSON too. */
export const RESULT = v.object({
  run: v.string(),
  stoppedBy: v.picklist(["convergence", "budget"]),
  why: v.optional(v.string()),
  budget: v.nullable(v.number()),
  baseline: v.string(),
  lossIsShare: v.boolean(),
  notes: v.optional(TEXTS, () => []),
  examples: v.optional(
    v.object({
      ...{
        ...numbers("count", "agreement", "baseline"),
        gain: v.nullable(ESTIMATE),
        verdict: v.picklist(["better", "no evidence"]),
      },
      excluded: v.array(v.object({ condition: v.string(), count: v.number() })),
    }),
  ),
  unusable: v.object({ count: v.number(), examples: TEXTS }),
  unplayed: v.optional(v.object({ count: v.number(), examples: TEXTS })),
  buckets: v.array(BUCKET),
  preset: PRESET,
});
export type StoredResult = v.InferOutput<typeof RESULT>;

/** How a run got to a result, and so how it would go on. Only the release that stored it reads it. */
export const ROUND = v.object({
  round: v.object({
    /** From 0. */
    number: v.number(),
    maps: v.object({ train: v.number(), validation: v.number(), test: v.number() }),
    /** By bucket, the trials up to its end. */
    trials: v.array(v.number()),
    seconds: v.number(),
    /** Whether the budget ended its search. */
    isCut: v.boolean(),
    /** Why another would not change the answer, if so. */
    settled: v.optional(v.string()),
  }),
});
export type Round = v.InferOutput<typeof ROUND>["round"];
