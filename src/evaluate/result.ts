import type { Preset, SettingsBySource, Weights } from "../level/preset.ts";
import type { Direction } from "./aims.ts";
import type { Allowing, Blame, Breakage, Easing, RoleFailure } from "./blame.ts";
import type { ShapeFigures } from "./drift.ts";
import type { Histogram } from "./histogram.ts";
import type { LetdownRate } from "./letdowns.ts";
import type { Regeneration } from "./regeneration.ts";
import type { Estimate } from "./statistics.ts";
import type { TargetVerdict } from "./targets.ts";
import type { WhatIfLosses } from "./what-ifs.ts";

// What `tune` gives its caller. Losses and rates run from 0 to 1.

export interface RunResult {
  run: string;
  /** `budget` when the clock ended the search, so that a larger budget would go on with it. */
  stoppedBy: "convergence" | "budget";
  /** With a budget: why the run did not go on to more maps, as a sentence. */
  why?: string;
  /** In seconds. */
  budget: number | null;
  baseline: string;
  /** Whether every goal costs 1, which makes a loss the share of bad maps. */
  lossIsShare: boolean;
  /** The maps that could not be read or made, with the first few named. */
  unusable: { count: number; examples: string[] };
  /** Where a bot could not play some levels: how many, and the first few. */
  unplayed?: { count: number; examples: string[] };
  /** About how the maps were read. */
  notes: string[];
  /** Where the study has examples. */
  examples?: ExamplesResult;
  buckets: BucketResult[];
  preset: Preset;
}

/** Of all buckets together, since they learn from each other's examples. */
export interface ExamplesResult {
  count: number;
  /** The share of the choices that weights fitted without them foresee, and that the baseline's weights do. */
  agreement: number;
  baseline: number;
  gain: Estimate | null;
  verdict: "better" | "no evidence";
  /** The choices that the rule or a goal excludes. */
  excluded: { condition: string; count: number }[];
}

/** `mixed` is a clear gain in the loss, the targets or the objective, and a clear loss in another of them. */
export type Verdict = "better" | "no evidence" | "mixed" | "worse";

export interface Proposal {
  weights: Weights;
  rule: string[];
  /** The searched generator settings, by source. */
  settings?: SettingsBySource;
}

/**
 * The figures are null where there were no maps. `tuned` and `floor` are the preset's, before any regeneration. Where
 * the preset is simply the baseline kept, they are the proposal's.
 */
export interface TestFigures {
  maps: number;
  baseline: number | null;
  /** The proposed weights under the baseline's rule and settings, with nothing enforced. */
  weightsAlone: number | null;
  tuned: number | null;
  floor: number | null;
  gain: Estimate | null;
}

/** Its own `weights`, `rule` and `settings` are the preset's: as much of the proposal as there is evidence for. */
export interface BucketResult extends Proposal {
  name: string;
  minRooms: number;
  verdict: Verdict;
  method: "split" | "cross-validated" | "untuned";
  notes: string[];
  proposed: Proposal;
  /** Whether the weights are the proposal's, rather than the baseline's. */
  weightsProven: boolean;
  test: TestFigures;
  /** Where the maps come from generators: the mean room count that this bucket's were asked for. */
  asked?: number;
  /** Absent where no goal is enforced, unless the study has none and some level is broken. */
  regeneration?: Regeneration;
  /** Where the study has one, and there are levels to measure it on. */
  objective?: ObjectiveResult;
  /** Where the study has targets for this bucket. */
  targets?: TargetResult[];
  /** Where they cannot all be met. */
  conflicts?: Conflict[];
  /** The facts of the whole map. */
  dungeon: ShapeFigures[];
  /** Where settings were searched: the drift of those that the figures describe, and the ones that lie at an end of their range. */
  drift?: number;
  atEdge?: { source: string; setting: string; value: number }[];
  /** Where the preset has other settings than today's: one for each that was searched. */
  effects?: Effect[];
  /** The settings that were in the running, and did not reach the preset. */
  lost?: Lost[];
  /** Those under which the generator failed: how many, and the first few. */
  failures?: { count: number; examples: Failure[] };
  /** For an untuned bucket whose sizes come out in another: that one, whose settings it has. */
  settingsFrom?: string;
  /** The best settings found at several drifts, the least first. */
  front?: FrontPoint[];
  /** Absent for a bucket without maps. */
  evidence?: Evidence;
  /** Absent for an untuned bucket. */
  insight?: Insight;
}

/** What one setting is worth. */
export interface Effect {
  source: string;
  setting: string;
  /** Null for the generator's own default. */
  today: unknown;
  value: unknown;
  /** How much more is lost if it alone is put back, on validation maps. Null where it stays as today, or cannot be put back. */
  effect: Estimate | null;
  /** The same in the objective, where there is one. */
  inObjective?: Estimate;
  /** What else would suffer from that. */
  holds?: string;
}

export interface Lost {
  settings: SettingsBySource;
  why: string;
}

export interface Failure {
  settings: SettingsBySource;
  error: string;
}

/** From the levels that a game keeps of the test maps. The gain is paired, and above zero where it is for the better. */
export interface ObjectiveResult {
  want: string;
  direction: Direction;
  baseline: number;
  tuned: number;
  gain: Estimate;
  levels: number;
  heldBack?: HeldBack[];
}

/** What kept the objective from going further, and about how much further, by the training maps. */
export interface HeldBack {
  by: string;
  more: number;
}

/** From the test maps on which nothing is missed; null where there is none. `low` and `high` are the 95% interval of `tuned`. */
export interface TargetResult {
  want: string;
  baseline: number | null;
  tuned: number | null;
  low: number | null;
  high: number | null;
  verdict: TargetVerdict;
}

/** What the training maps showed of one target. */
export interface Conflict {
  want: string;
  /** How far it goes when nothing else is asked for. */
  reach: number | null;
  reachable: boolean;
  /** Set where the study searches settings, and that goes by today's alone. */
  underToday?: boolean;
  /** The targets that can be met, but not together with this one. */
  against: string[];
}

export interface FrontPoint extends Proposal {
  /** What `export --point` knows it by. */
  name: string;
  drift: number;
  /** On so many test maps, before any regeneration. */
  loss: Estimate;
  maps: number;
  dungeon: ShapeFigures[];
  targets: { want: string; tuned: number | null; verdict: TargetVerdict }[];
  objective?: Pick<ObjectiveResult, "direction" | "tuned">;
  inPreset: boolean;
  typical: Pictured[];
}

export interface Losses {
  farthest: Estimate;
  leafFirst: Estimate;
  baseline: Estimate;
  tuned: Estimate;
  floor: Estimate;
  /** The floor under the baseline's rule and settings: the most that weights alone could reach. */
  weightsFloor: Estimate;
}

export interface GoalFigures extends Omit<Easing, "saving"> {
  /** Null where it was not measured. */
  saving: number | null;
  goal: string;
  cost: number;
  /** The share of maps whose final room misses it. */
  baseline: number;
  tuned: number;
  /** The share of maps on which none of the rooms that the floor is taken over meets it. */
  unmet: number;
  /** The final room's fact under the baseline and under the proposal. */
  distribution: Histogram;
}

/** A map that shows something: its source's position, its id, and for a file the hash of its content. */
export interface Pictured {
  source: number;
  id: number;
  key?: number;
}

/** What the test maps showed. */
export interface Evidence extends WhatIfLosses {
  losses: Losses;
  sources: { name: string; test: TestFigures; losses: Losses }[];
  gainFrom: { weights: number; rule: number; settings: number };
  goals: GoalFigures[];
  /** Where the study has roles: why they stay empty under the preset. */
  roles?: RoleFailure[];
  /** Where any level is broken: how, under the baseline and under the preset. */
  broken?: { baseline: Breakage[]; tuned: Breakage[] };
  letdowns?: LetdownRate[];
  /** Where most levels are broken in a way that `allow` could waive. */
  withAllowed?: Allowing;
  blame?: { baseline: Blame; tuned: Blame };
  skipped: Record<"baseline" | "tuned", { condition: string; rate: number }[]>;
  /** The bad maps for each one that meets every goal; null if none did. The bucket's `regeneration` goes by room count. */
  regenerations: number | null;
  /** The loss of the other buckets' proposals on these maps, and how much more that is than this bucket's own. */
  borrowed: { from: string; loss: number; extra: Estimate }[];
  examples: Record<"improved" | "worsened" | "remaining", Pictured[]> & { typical?: Pictured[] };
}

/** What the training and validation maps showed of the proposal. */
export interface Insight {
  maps: { train: number; validation: number };
  /** For searched settings that only probes have met, the loss that the search expected of them. */
  trainLoss: number;
  validationLoss: number;
  /** For each weight: the loss as it runs from 0 to 1, and the range that stays within `tolerance` of the proposal. */
  sweeps: { term: string; curve: { weight: number; loss: number }[]; low: number; high: number }[];
  tolerance: number;
  /** From depth alone, the term that helps most at each step, and the loss with it. */
  ladder: { term: string; loss: number }[];
  /** Set where every goal is enforced, so that weights cannot change the loss: these and `borrowed` go by weights alone. */
  alone?: boolean;
}
