import { messageOf } from "../base/errors.ts";
import { InputError } from "../core/runtime.ts";
import { sizesIn, writeBatch } from "../sources/batch.ts";
import { contendersOf } from "../tables/contenders.ts";
import type { Picker, Step } from "../tables/picker.ts";
import { type Picking, pickOnTables, totalsOf } from "../tables/picks.ts";
import { scoreWeights } from "../tables/score-contenders.ts";
import type { MapSet, Table } from "../tables/table.ts";
import { pickOnBatch } from "./pick-on-batch.ts";
import { tabulate } from "./tabulate.ts";
import { writeLevels } from "./write-levels.ts";

/** All that a thread can be asked to do. Inputs and outputs are plain data; where they are lists, one per source. */
const TASKS = {
  tabulate,
  pickOnBatch,
  writeBatch,
  sizesIn,
  writeLevels,
  findContenders: ({ maps, rule, withAims }: { maps: MapSet; rule: Step[]; withAims: boolean }) =>
    maps.map((tables) => contendersOf(tables, rule, withAims)),
  scoreWeights,
  scorePickers: ({ maps, pickers, withAims }: { maps: MapSet; pickers: Picker[]; withAims: boolean }) =>
    pickers.map((picker) => maps.map((tables) => totalsOf(tables, picker, withAims))),
  pickOnTables: ({ tables, pickings }: { tables: Table[]; pickings: Picking[] }) =>
    pickings.map((picking) => pickOnTables(tables, picking)),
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
