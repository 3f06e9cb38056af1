import { InputError, messageOf } from "../base/errors.ts";
import { joinColumns } from "../evaluate/columns.ts";
import { type Contest, contestOf, scoreContest } from "../evaluate/contest.ts";
import type { Detail } from "../evaluate/judge.ts";
import { judge, totalLoss } from "../evaluate/judge.ts";
import type { Picker, Step } from "../evaluate/picker.ts";
import { forAllSizes } from "../evaluate/picker.ts";
import { meanLoss } from "../evaluate/statistics.ts";
import type { MapSet } from "../evaluate/table.ts";
import { mapsIn, type Table } from "../evaluate/table.ts";
import type { Weights } from "../level/score.ts";
import { writeBatch } from "../sources/batch.ts";
import { judgeBatch } from "./judge-batch.ts";
import { tabulate } from "./tabulate.ts";

/** All that a thread can be asked to do. Inputs and outputs are plain data; where they are lists, one per source. */
const TASKS = {
  tabulate,
  judgeBatch,
  writeBatch,
  narrow: ({ maps, rule }: { maps: MapSet; rule: Step[] }) => maps.map((tables) => contestOf(tables, rule)),
  scoreWeights: ({ contests, proposals }: { contests: Contest[]; proposals: Weights[] }) =>
    proposals.map((weights) => meanLoss(contests.map((c) => ({ total: scoreContest(c, weights), maps: c.maps })))),
  scorePickers: ({ maps, proposals }: { maps: MapSet; proposals: Picker[] }) =>
    proposals.map((picker) =>
      meanLoss(maps.map((tables) => ({ total: totalLoss(tables, picker), maps: mapsIn(tables) }))),
    ),
  judge: ({ tables, picker, detail }: { tables: Table[]; picker: Picker; detail?: Detail }) =>
    joinColumns(tables.map((table) => judge(table, forAllSizes(picker), detail))),
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;

/** An error loses its class on the way out of a thread, so it travels as data. */
export type Reply<T> = { output: T; seconds: number } | { error: string; badInput: boolean };

export function runTask({ name, input }: { name: TaskName; input: never }): Reply<unknown> {
  const began = performance.now();
  try {
    return { output: TASKS[name](input), seconds: (performance.now() - began) / 1000 };
  } catch (error) {
    return { error: messageOf(error), badInput: error instanceof InputError };
  }
}
