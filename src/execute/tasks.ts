import { InputError, messageOf } from "../base/errors.ts";
import { toFile } from "../dungeon/dungeon.ts";
import { type Contest, contestOf, scoreContest } from "../evaluate/contest.ts";
import { judge, type Picker, totalLoss } from "../evaluate/judge.ts";
import { meanLoss } from "../evaluate/statistics.ts";
import { inSharedMemory, mapsIn, type Table } from "../evaluate/table.ts";
import type { Condition } from "../level/condition.ts";
import type { Settings } from "../level/preset.ts";
import { builtInGenerator, type GeneratorName } from "../sources/generators/index.ts";
import { askModule, type Heartbeat } from "../sources/programs/module.ts";
import { roomsOf, seedOf } from "../sources/requests.ts";
import { inspect } from "./inspect.ts";
import { tabulate } from "./tabulate.ts";

/** All that a thread can be asked to do. Inputs and outputs are plain data; where they are lists, one per source. */
const TASKS = {
  tabulate,
  inspect,
  narrow: ({ sample, rule }: { sample: Table[][]; rule: Condition[] }) =>
    sample.map((tables) => contestOf(tables, rule)),
  scoreWeights: ({ contests, proposals }: { contests: Contest[]; proposals: number[][] }) =>
    proposals.map((weights) => meanLoss(contests.map((c) => ({ total: scoreContest(c, weights), maps: c.maps })))),
  scorePickers: ({ sample, proposals }: { sample: Table[][]; proposals: Picker[] }) =>
    proposals.map((picker) =>
      meanLoss(sample.map((tables) => ({ total: totalLoss(tables, picker), maps: mapsIn(tables) }))),
    ),
  judge: ({ groups, facts }: { groups: Parameters<typeof judge>[0]; facts: string[] }) =>
    inSharedMemory(judge(groups, facts)),
  askModule: (task: { path: string; settings: Settings; requests: number[]; heartbeat: Heartbeat }) =>
    askModule(task.path, task.settings, task.requests, task.heartbeat),
  askBuiltIn: (task: { generator: GeneratorName; settings: Settings; requests: number[] }) => {
    const generate = builtInGenerator(task.generator, task.settings);
    return task.requests.map((request) => {
      const dungeon = generate(seedOf(request), roomsOf(request));
      return JSON.stringify(dungeon && toFile(dungeon));
    });
  },
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

/** An error loses its class on the way out of a thread, so it travels as data. */
export type Reply<T> = { output: T; seconds: number } | { error: string; badInput: boolean };

export async function runTask({ name, input }: { name: TaskName; input: never }): Promise<Reply<unknown>> {
  const began = performance.now();
  try {
    return { output: await TASKS[name](input), seconds: (performance.now() - began) / 1000 };
  } catch (error) {
    return { error: messageOf(error), badInput: error instanceof InputError };
  }
}
