import { slices } from "../base/flow.ts";
import { decides } from "../evaluate/contest.ts";
import type { Picker, Picks } from "../evaluate/judge.ts";
import { sum } from "../evaluate/statistics.ts";
import type { Pool } from "../execute/pool.ts";
import type { Condition } from "../level/condition.ts";
import type { Sample } from "./sampler.ts";

/** The loss of each picker, from 0 to 1. */
export type Score = (pickers: Picker[]) => Promise<number[]>;

/** Below this many rows scored, passing a task to a second thread costs more than it saves. */
const ROWS_WORTH_A_TASK = 60_000;

async function spread(pickers: Picker[], rows: number, pool: Pool, score: Score): Promise<number[]> {
  const tasks = Math.max(1, Math.min(pool.size, Math.floor((pickers.length * rows) / ROWS_WORTH_A_TASK)));
  return (await Promise.all([...slices(pickers, Math.ceil(pickers.length / tasks))].map(score))).flat();
}

/** Scores any pickers on a sample. */
export function pickerScore(sample: Sample, pool: Pool): Score {
  const rows = sum(sample.flat().map(({ loss }) => loss.length));
  return (pickers) => spread(pickers, rows, pool, (proposals) => pool.run("scorePickers", { sample, proposals }));
}

export interface WeightScore {
  rule: Condition[];
  /** For pickers that all have this rule; many times faster than `pickerScore`. */
  score: Score;
  /** Whether a term's weight can change any pick that matters. */
  matters(term: number): boolean;
}

export async function weightScore(sample: Sample, rule: Condition[], pool: Pool): Promise<WeightScore> {
  const contests = await pool.run("narrow", { sample, rule });
  const rows = sum(contests.map(({ loss }) => loss.length));
  const score: Score = (some) => pool.run("scoreWeights", { contests, proposals: some.map(({ weights }) => weights) });
  return {
    rule,
    score: (pickers) => spread(pickers, rows, pool, score),
    matters: (term) => contests.some((contest) => decides(contest, term)),
  };
}

/** What was picked on each map, by source. Each part of the maps has its own picker. */
export function picksOn(parts: { sample: Sample; picker: Picker }[], facts: string[], pool: Pool): Promise<Picks[]> {
  const judge = (source: number) =>
    pool.run("judge", { groups: parts.map(({ sample, picker }) => ({ tables: sample[source], picker })), facts });
  return Promise.all(parts[0].sample.map((_, source) => judge(source)));
}
