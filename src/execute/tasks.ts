import { messageOf } from "../base/errors.ts";
import { InputError } from "../core/runtime.ts";
import { contestOf } from "../evaluate/contest.ts";
import type { Way } from "../evaluate/judge.ts";
import { joinPicks, judge, totalsOf } from "../evaluate/judge.ts";
import type { Picker, Step } from "../evaluate/picker.ts";
import { scoreWeights } from "../evaluate/score-contest.ts";
import type { MapSet, Table } from "../evaluate/table.ts";
import { sizesIn, writeBatch } from "../sources/batch.ts";
import { judgeBatch } from "./judge-batch.ts";
import { tabulate } from "./tabulate.ts";
import { writeLevels } from "./write-levels.ts";

/** All that a thread can be asked to do. Inputs and outputs are plain data; where they are lists, one per source. */
const TASKS = {
  tabulate,
  judgeBatch,
  writeBatch,
  sizesIn,
  writeLevels,
  narrow: ({ maps, rule, isMeasured }: { maps: MapSet; rule: Step[]; isMeasured: boolean }) =>
    maps.map((tables) => contestOf(tables, rule, isMeasured)),
  scoreWeights,
  scorePickers: ({ maps, proposals, isMeasured }: { maps: MapSet; proposals: Picker[]; isMeasured: boolean }) =>
    proposals.map((picker) => maps.map((tables) => totalsOf(tables, picker, isMeasured))),
  judge: ({ tables, ways }: { tables: Table[]; ways: Way[] }) =>
    ways.map(({ pickers, detail }) => joinPicks(tables.map((table) => judge(table, pickers, detail)))),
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
