import type { Measured } from "../../measure/measure.ts";
import type { Measurement } from "../../measure/measurement.ts";
import type { Tally } from "../../measure/tally.ts";
import type { Study } from "../../study/study.ts";
import type { Decision } from "../decide.ts";
import type { BucketPlan } from "../plan.ts";
import type { Winner } from "../winner.ts";

/** A round once its test maps have passed: all that its result is made from. The lists are by bucket. */
export interface TestedRound {
  study: Study;
  plans: BucketPlan[];
  winners: Winner[];
  decisions: Decision[];
  measured: Measured;
  /** The preset as a game would use it: where it needs more maps than today's settings, or where maps stray. */
  replayed?: Measurement;
  /** Whether some maps came out in other buckets than they were asked for. */
  hasStrays: boolean;
}

/** The tallies of what the result describes, by source. A generator's come from the replay, if there was one. */
export function tunedTallies({ study, plans, decisions, measured, replayed }: TestedRound, bucket: number): Tally[] {
  return measured.of(decisions[bucket].described).tallies[bucket].map((tally, source) => {
    const isReplayed = replayed && study.sources[source].kind !== "files" && plans[bucket].countsHere[source];
    return isReplayed ? replayed.tallies[bucket][source] : tally;
  });
}
