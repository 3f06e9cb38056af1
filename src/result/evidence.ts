import * as v from "valibot";
import { ESTIMATE, FIGURE, numberKeys, TEXTS } from "./schema-parts.ts";

// What the test maps showed of one bucket. Losses and rates run from 0 to 1.

/** `tuned` and `floor` are the preset's, before any regeneration, or the proposal's where a study without aims keeps the baseline. */
export const TEST_FIGURES = v.object({
  /** The bucket's test maps in the last round. */
  maps: v.number(),
  /** How many of them the baseline met, where its interval needed fewer. */
  baselineMaps: v.optional(v.number()),
  baseline: FIGURE,
  tuned: FIGURE,
  floor: FIGURE,
  /** The loss of the proposed weights under the baseline's rule and settings, with nothing enforced. */
  weightsAlone: v.optional(FIGURE, null),
  gain: v.nullable(ESTIMATE),
});
export type TestFigures = v.InferOutput<typeof TEST_FIGURES>;

/** `weightsFloor` is the floor under the baseline's rule and settings. */
const LOSSES = v.object(
  v.entriesFromList(["farthest", "leafFirst", "baseline", "tuned", "floor", "weightsFloor"], ESTIMATE),
);
export type Losses = v.InferOutput<typeof LOSSES>;

/** The loss, split by its cause. */
const BLAME = v.object({
  /** The map has no better room. */
  generator: v.number(),
  /** The score passes over a better room among those that the rule leaves. */
  score: v.number(),
  /** A step of the rule removes the best rooms. */
  rule: v.array(v.object({ condition: v.string(), loss: v.number() })),
});
export type Blame = v.InferOutput<typeof BLAME>;

/** `baseline` and `tuned` are the shares of maps whose final room misses the goal. */
const GOAL_FIGURES = v.object({
  goal: v.string(),
  ...numberKeys("cost", "baseline", "tuned"),
  /** The share of maps on which no room that the rule leaves meets it. */
  unmet: v.number(),
  /** The final room's fact under the baseline and under the preset. */
  distribution: v.object({ ...numberKeys("start", "step"), whole: v.boolean(), shares: v.array(v.array(v.number())) }),
  /** The loss that dropping the goal would save. */
  saving: v.optional(FIGURE, null),
  /** The goal with the strictest threshold that would halve the bad maps, if any would. */
  halving: v.optional(v.nullable(v.string()), null),
});
export type GoalFigures = v.InferOutput<typeof GOAL_FIGURES>;
export type Easing = Pick<GoalFigures, "saving" | "halving">;

/** A map to draw: its source's position, its id, and for a map from a file the hash of its content. */
export const EXAMPLE_MAPS = v.array(v.object({ ...numberKeys("source", "id"), key: v.optional(v.number()) }));
export type ExampleMap = v.InferOutput<typeof EXAMPLE_MAPS>[number];

const BREAKAGES = v.array(v.object({ what: v.string(), rate: v.number() }));
export type Breakage = v.InferOutput<typeof BREAKAGES>[number];

const SKIPPED = v.array(v.object({ condition: v.string(), rate: v.number() }));

/** The figure of `insight.aim` under each picker. `lead` is 1 where the bucket's own ranks above the other, and -1 where below. */
const BORROWED_IN_AIM = v.object({ own: FIGURE, borrowed: FIGURE, lead: v.number() });

export const EVIDENCE = v.object({
  losses: LOSSES,
  sources: v.array(v.object({ name: v.string(), test: TEST_FIGURES, losses: LOSSES })),
  gainFrom: v.object(numberKeys("weights", "rule", "settings")),
  goals: v.array(GOAL_FIGURES),
  /** How often each role is the first to stay empty, and `on` which goal or other reason. */
  roles: v.optional(v.array(v.object({ role: v.string(), on: v.string(), rate: v.number() }))),
  broken: v.optional(v.object({ baseline: BREAKAGES, tuned: BREAKAGES })),
  /** About the loss that choosing the start, or letting the final room guard closets, would leave. */
  withAnyStart: v.optional(v.number()),
  withGuarding: v.optional(v.number()),
  /** What would disappoint a player in levels that meet their goals, and in what share of them. */
  letdowns: v.optional(v.array(v.object({ kind: v.picklist(["near-on-foot", "skippable"]), rate: v.number() }))),
  /** The ways in which most levels are broken, and the loss that would be left if `allow` waived them. */
  withAllowed: v.optional(v.object({ words: TEXTS, loss: v.number() })),
  blame: v.optional(v.object({ baseline: BLAME, tuned: BLAME })),
  skipped: v.object({ baseline: SKIPPED, tuned: SKIPPED }),
  /** The bad maps for each good one. */
  regenerations: FIGURE,
  /** The loss of each other bucket's proposal on these maps, and how much more that is than this bucket's. */
  borrowed: v.array(
    v.object({ from: v.string(), loss: v.number(), extra: ESTIMATE, aim: v.optional(BORROWED_IN_AIM) }),
  ),
  examples: v.object({
    improved: EXAMPLE_MAPS,
    worsened: EXAMPLE_MAPS,
    remaining: EXAMPLE_MAPS,
    typical: v.optional(EXAMPLE_MAPS),
  }),
});
export type Evidence = v.InferOutput<typeof EVIDENCE>;
export type RoleFailure = NonNullable<Evidence["roles"]>[number];
export type AllowGain = NonNullable<Evidence["withAllowed"]>;
export type WhatIfLosses = Pick<Evidence, "withAnyStart" | "withGuarding">;

/** What it costs to make maps until one meets every enforced goal, as `generateLevel` does. */
export const REGENERATION = v.object({
  /** The loss of the levels that come out. */
  loss: v.number(),
  /** Maps per level: on average, and at most for 99 levels in 100. */
  ...numberKeys("mean", "p99"),
  /** The cost by the room count asked for, in bands that clearly differ. */
  sizes: v.array(v.object({ source: v.string(), ...numberKeys("from", "to", "maps", "rejected", "mean", "runsOut") })),
  /** The 95% interval of `mean`. */
  ...numberKeys("low", "high"),
  /** The share of levels for which no attempt succeeds. */
  runsOut: v.number(),
});
export type Regeneration = v.InferOutput<typeof REGENERATION>;

/** A fact of the whole map: its mean under today's settings, under the new ones, and among the levels that a game keeps. */
export const SHAPE_FIGURES = v.object({
  fact: v.string(),
  ...numberKeys("before", "after"),
  kept: FIGURE,
  /** Each source's means, where there are several. The drift goes by these. */
  sources: v.optional(v.array(v.object({ source: v.string(), ...numberKeys("before", "after") }))),
});
export type ShapeFigures = v.InferOutput<typeof SHAPE_FIGURES>;
