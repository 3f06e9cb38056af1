import * as v from "valibot";
import { STEPS } from "../aims/ranking.ts";
import type { Estimate } from "../stats/intervals.ts";
import { EVIDENCE, EXAMPLE_MAPS, REGENERATION, SHAPE_FIGURES, TEST_FIGURES } from "./evidence.ts";
import { DIRECTION, ESTIMATE, FIGURE, numberKeys, PRESET, SETTINGS_BY_SOURCE, TEXTS, WEIGHTS } from "./schema-parts.ts";

// What `tune` returns and history stores. A key that an earlier release did not store needs a default, or a step in
// store/stored-result.ts. The SQL view `results` reads this JSON too.

const CANDIDATE = v.object({
  weights: WEIGHTS,
  rule: TEXTS,
  /** The generator settings that the study does not fix, by source. */
  settings: v.optional(SETTINGS_BY_SOURCE),
});
export type WrittenCandidate = v.InferOutput<typeof CANDIDATE>;

const TARGET = v.object({ want: v.string(), tuned: FIGURE, verdict: v.picklist(["met", "missed", "unclear"]) });

/** `low` and `high` are the 95% interval of `tuned`. `change` is there where it clearly differs from the baseline's. */
const TESTED_TARGET = v.object({
  ...TARGET.entries,
  baseline: FIGURE,
  low: FIGURE,
  high: FIGURE,
  change: v.optional(v.picklist(["nearer", "further"])),
});

/** Other settings on offer: the best that were found at some drift. */
export const FRONT_POINT = v.object({
  /** What `export --point` knows it by. */
  name: v.string(),
  ...CANDIDATE.entries,
  ...numberKeys("drift", "maps"),
  /** Before any regeneration. */
  loss: ESTIMATE,
  dungeon: v.array(SHAPE_FIGURES),
  targets: v.array(TARGET),
  inPreset: v.boolean(),
  /** For a point with more drift than the preset: the step of the ranking at which it is ahead. */
  beatsPresetIn: v.optional(v.picklist(STEPS)),
  typical: EXAMPLE_MAPS,
  objective: v.optional(v.object({ direction: DIRECTION, tuned: v.number() })),
});
export type FrontPoint = v.InferOutput<typeof FRONT_POINT>;

const OBJECTIVE = v.object({
  want: v.string(),
  direction: DIRECTION,
  ...numberKeys("baseline", "tuned", "levels"),
  /** Paired, and above zero where it is for the better. */
  gain: ESTIMATE,
  /** What kept the objective from going further, and about how much further it would go. */
  heldBack: v.optional(v.array(v.object({ by: v.string(), more: v.number() }))),
});
export type ObjectiveResult = v.InferOutput<typeof OBJECTIVE>;

/** What the training maps showed of one target, when not all could be met. */
const CONFLICT = v.object({
  want: v.string(),
  /** How far it goes when nothing else is asked for. That is the preset's own figure, unless it is clearly nearer. */
  reach: FIGURE,
  reachable: v.boolean(),
  /** True where it is the same whichever room is final. */
  ignoresRoom: v.optional(v.boolean()),
  /** Only versions before 0.4.2 stored this. */
  underToday: v.optional(v.boolean()),
  /** The targets that can be met, but not together with this one. */
  against: TEXTS,
});
export type Conflict = v.InferOutput<typeof CONFLICT>;

/** What one searched setting does, by the search's model. */
const EFFECT = v.object({
  source: v.string(),
  setting: v.string(),
  /** Null for the generator's own default. */
  today: v.unknown(),
  value: v.unknown(),
  /** The target or objective that `effect` and `curve` are in. Without one, they are in the loss. */
  aim: v.optional(v.string()),
  /**
   * Against putting only this setting back: what it adds to a target's figure, gains in the objective, or saves in loss.
   * Null if it stays as today, or cannot go back alone.
   */
  effect: v.nullable(ESTIMATE),
  inObjective: v.optional(ESTIMATE),
  inLoss: v.optional(ESTIMATE),
  /** For a setting that matters: the figure along its range, with the others as in the preset. */
  curve: v.optional(v.array(v.object({ value: v.unknown(), ...ESTIMATE.entries }))),
  /** What else would suffer if it were put back. */
  holds: v.optional(v.string()),
});
export type Effect = v.InferOutput<typeof EFFECT>;

const REJECTED_SETTINGS = v.object({ settings: SETTINGS_BY_SOURCE, why: v.string() });
export type RejectedSettings = v.InferOutput<typeof REJECTED_SETTINGS>;

const FAILED_SETTINGS = v.object({ settings: SETTINGS_BY_SOURCE, error: v.string() });
export type FailedSettings = v.InferOutput<typeof FAILED_SETTINGS>;

/** What the training and validation maps showed of the proposal. */
const INSIGHT = v.object({
  maps: v.object(numberKeys("train", "validation")),
  /** For settings that only probes have tried, `trainLoss` is what the search expected of them. */
  ...numberKeys("trainLoss", "validationLoss", "tolerance"),
  /** Where the weights move a target or the objective: the one that each `figure` below is of, and its figure on the training maps. */
  aim: v.optional(v.object({ want: v.string(), train: FIGURE })),
  /** For each weight: the figures as it runs from 0 to 1, and the range that does as well as the proposal. */
  sweeps: v.array(
    v.object({
      term: v.string(),
      curve: v.array(v.object({ ...numberKeys("weight", "loss"), figure: v.optional(FIGURE) })),
      ...numberKeys("low", "high"),
    }),
  ),
  /** Starting from depth, the term that helps most at each step, and the figures with it. */
  ladder: v.array(v.object({ term: v.string(), loss: v.number(), figure: v.optional(FIGURE) })),
  /** True where `sweeps`, `ladder` and `borrowed` are of the weights alone. */
  alone: v.optional(v.boolean()),
  /** Only version 0.1 stored this. */
  advice: v.optional(v.object({ condition: v.string(), gain: ESTIMATE })),
});
export type Insight = v.InferOutput<typeof INSIGHT>;

/** Its `weights`, `rule` and `settings` are the preset's: as much of the proposal as there is evidence for. */
export const BUCKET_RESULT = v.object({
  name: v.string(),
  minRooms: v.number(),
  ...CANDIDATE.entries,
  /** By the ranking. `mixed` is behind the baseline at the step that decides, and ahead at a lower one. */
  verdict: v.picklist(["better", "no evidence", "mixed", "worse"]),
  test: TEST_FIGURES,
  /** The mean room count that generators were asked for, among this bucket's maps. */
  asked: v.optional(v.number()),
  method: v.picklist(["split", "cross-validated", "untuned"]),
  notes: TEXTS,
  proposed: CANDIDATE,
  /** Whether the weights are the proposal's, rather than the baseline's. */
  weightsProven: v.boolean(),
  /** Absent where no goal is enforced, unless the study has none and some level is broken. */
  regeneration: v.optional(REGENERATION),
  objective: v.optional(OBJECTIVE),
  targets: v.optional(v.array(TESTED_TARGET)),
  conflicts: v.optional(v.array(CONFLICT)),
  dungeon: v.optional(v.array(SHAPE_FIGURES), () => []),
  drift: v.optional(v.number()),
  /** The tuned settings that lie at an end of their range. */
  atEdge: v.optional(v.array(v.object({ source: v.string(), setting: v.string(), value: v.number() }))),
  effects: v.optional(v.array(EFFECT)),
  /** The settings that were in the running, and did not reach the preset. */
  lost: v.optional(v.array(REJECTED_SETTINGS)),
  /** The settings under which the generator or the bot failed: how many, and the first few. */
  failures: v.optional(v.object({ count: v.number(), examples: v.array(FAILED_SETTINGS) })),
  /** An untuned bucket whose sizes come out in another bucket takes that one's settings. This names it. */
  settingsFrom: v.optional(v.string()),
  /** The least drift first. */
  front: v.optional(v.array(FRONT_POINT)),
  /** Absent for a bucket without maps. */
  evidence: v.optional(EVIDENCE),
  /** Absent for an untuned bucket. */
  insight: v.optional(INSIGHT),
});
export type BucketResult = v.InferOutput<typeof BUCKET_RESULT>;
export type Verdict = BucketResult["verdict"];
export type TargetResult = NonNullable<BucketResult["targets"]>[number];

/** What a designer's examples taught, over all buckets together. */
const EXAMPLES_RESULT = v.object({
  count: v.number(),
  /** The share of choices that are foreseen by weights fitted without them, and by the baseline's weights. */
  ...numberKeys("agreement", "baseline"),
  gain: v.nullable(ESTIMATE),
  verdict: v.picklist(["better", "no evidence"]),
  /** The choices that the rule or a goal excludes. */
  excluded: v.array(v.object({ condition: v.string(), count: v.number() })),
});
export type ExamplesResult = v.InferOutput<typeof EXAMPLES_RESULT>;

/** How one kind of thing fares on some levels. */
const THING_RESULT = v.object({
  kind: v.string(),
  levels: v.number(),
  /** The mean number on a level, and the share of levels on which it is crowded. */
  ...numberKeys("placed", "crowded"),
  /** What is most often to blame for that, in a word or a condition and as a reason. */
  cause: v.optional(v.string()),
  reason: v.optional(v.string()),
});
export type ThingResult = v.InferOutput<typeof THING_RESULT>;

/** A setting that would take a floor nearer to a target, but is at the end of its `range`, of what `fits`, or of its order. */
const HELD_SETTING = v.object({
  want: v.string(),
  source: v.string(),
  setting: v.string(),
  value: v.number(),
  /** Which way it would have to go. */
  needs: v.picklist(["more", "less"]),
  by: v.picklist(["range", "fits", "rising", "falling"]),
});
export type HeldSetting = v.InferOutput<typeof HELD_SETTING>;

/** One floor, from the test games. Its figures are null where they would be of a handful of heroes. */
const FLOOR_RESULT = v.object({
  floor: v.number(),
  /** The share of games that get here, under the preset and today. */
  ...numberKeys("reach", "baselineReach"),
  /** The levels that the figures are of, and how many games with a past of their own those are worth. */
  ...numberKeys("levels", "games"),
  /** The levels that were played, or made, for the search and for the figures of today. */
  ...numberKeys("searchLevels", "baselineLevels"),
  /** Of the maps as they are made, under the preset and today. */
  loss: ESTIMATE,
  baselineLoss: v.number(),
  /** The mean maps a level, and about the share of levels for which a game would find no good one. */
  ...numberKeys("attempts", "runsOut"),
  targets: v.array(TESTED_TARGET),
  objective: v.optional(v.object({ want: v.string(), baseline: FIGURE, tuned: v.nullable(ESTIMATE) })),
  /** The searched settings and counts, by source. */
  settings: SETTINGS_BY_SOURCE,
  held: v.array(HELD_SETTING),
  dungeon: v.array(SHAPE_FIGURES),
  drift: v.number(),
  things: v.optional(v.array(THING_RESULT)),
  failures: v.optional(v.array(FAILED_SETTINGS)),
});
export type FloorResult = v.InferOutput<typeof FLOOR_RESULT>;

const COUNTED_WITH_EXAMPLES = v.object({ count: v.number(), examples: TEXTS });

export const RUN_RESULT = v.object({
  run: v.string(),
  /** `budget` when the clock ended the search, so that a larger budget would go on with it. */
  stoppedBy: v.picklist(["convergence", "budget"]),
  /** With a budget: why the run did not go on to more maps, as a sentence. */
  why: v.optional(v.string()),
  /** In seconds. */
  budget: v.nullable(v.number()),
  baseline: v.string(),
  /** Whether every goal costs 1, which makes a loss the share of bad maps. */
  lossIsShare: v.boolean(),
  /** Remarks on how the maps were read. */
  notes: v.optional(TEXTS, () => []),
  examples: v.optional(EXAMPLES_RESULT),
  /** The maps that could not be read or made. */
  unusable: COUNTED_WITH_EXAMPLES,
  /** The levels that the bot could not play. */
  unplayed: v.optional(COUNTED_WITH_EXAMPLES),
  /** How the preset's things fit, on some of the test maps. */
  things: v.optional(v.array(THING_RESULT)),
  /** With floors, these give only the weights and the rule. */
  buckets: v.array(BUCKET_RESULT),
  floors: v.optional(v.array(FLOOR_RESULT)),
  preset: PRESET,
});
export type RunResult = v.InferOutput<typeof RUN_RESULT>;

/** A target's figure under the preset, with its interval. Null where it has none. */
export const figureIn = ({ tuned: mean, low, high }: Pick<TargetResult, "tuned" | "low" | "high">): Estimate | null =>
  mean === null || low === null || high === null ? null : { mean, low, high };
