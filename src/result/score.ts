import * as v from "valibot";
import { FIGURE, named, numberKeys } from "./schema-parts.ts";

/** Before 0.3.2 the means were stored as a list, of these facts. */
const LISTED_FACTS = ["rooms", "loops", "deadEnds", "deepest", "meanArea"];
const byFact = (means: number[]) => Object.fromEntries(LISTED_FACTS.map((fact, at) => [fact, means[at]]));
const MEANS = v.union([v.pipe(v.array(v.number()), v.transform(byFact)), named(v.number())]);

/** What some settings did to some of one source's training maps. */
const READOUT = v.object({
  ...numberKeys("maps", "loss"),
  /** How many maps were usable both under today's settings and under these. */
  pairs: v.number(),
  /** The facts of the whole map under today's settings, and under these. */
  before: MEANS,
  after: MEANS,
  /** See `funnelOf`. Only a probe has one. */
  funnel: v.optional(v.array(v.number())),
});
export type Readout = v.InferOutput<typeof READOUT>;

/** What a trial measures besides its loss. Each figure is there only if the study needs it. */
export const TRIAL_FIGURES = v.partial(
  v.object({
    /** Ranks trials that are level in all else: the less the better. */
    tieBreak: v.number(),
    /** How badly the weights explain the designer's examples. */
    surprise: v.number(),
    /** Each target's figure, by its text. */
    targets: named(FIGURE),
    /** For each target: 0 or less where it is met with the margin that the search aims for, and 1 on the very line. */
    gaps: v.array(v.number()),
    /** For each target: the standard deviation of a level's value. */
    spreads: v.array(v.number()),
    objective: FIGURE,
    /** The objective as the search minimises it: smoothed, and negated if it is to be maximised. */
    lack: v.number(),
    /** The standard deviation of the objective from level to level. */
    spread: v.number(),
    /** The mean maps a level, and how far that is past `maxAttempts`. */
    ...numberKeys("attempts", "overAttempts"),
    /** With an objective: how far the weights lie outside those that the examples allow. */
    offExamples: v.number(),
    drift: v.number(),
    /** With floors: which it was on, and how many levels its figures are of. */
    ...numberKeys("floor", "levels"),
    /** The means of the facts of the whole map. */
    facts: named(v.number()),
    /** How the generator or the bot failed under the trial's settings. All its maps then count as bad. */
    error: v.string(),
    /** What the model of the settings learns from, by source. */
    readouts: v.array(READOUT),
  }),
);

/** How good a trial is. */
export type Score = { loss: number } & v.InferOutput<typeof TRIAL_FIGURES>;
