import { expect, test, vi } from "vitest";
import { OutOfTime, TrialLog } from "../../src/search/trial-log.ts";
import { withHistory } from "../../src/store/history.ts";
import { Recorder } from "../../src/store/recorder.ts";
import { MemoryRecorder } from "../support/memory-recorder.js";
import { studyOf } from "../support/run-maps.js";
import { SMALL_STUDY, until, workshop } from "../support/workshop.js";

const RECORD = { study: studyOf(SMALL_STUDY), inputs: [], versions: { dungeonTuner: "", node: "" } };
const LABEL = { stage: "weights", comparable: true };
const picker = (leaf) => ({ rule: [{ fact: "area", op: ">=", value: 9 }], weights: { leaf, "values.x": 1 - leaf } });

/** One session, on maps where a picker's loss is its weight on leaves. */
function session(db, deadline) {
  const recorder = new Recorder(db, "same", () => RECORD);
  recorder.start(() => 1, expect.fail);
  return sessionOn(recorder, deadline);
}

function sessionOn(recorder, deadline = () => {}) {
  const losses = vi.fn(async (pickers) => pickers.map(({ weights }) => ({ loss: weights.leaf })));
  const open = vi.fn(async () => ({ scores: losses }));
  return { recorder, losses, open, log: new TrialLog(recorder, "small", { count: () => 40, open, aim: {} }, deadline) };
}
const trying =
  (...batches) =>
  async ({ evaluate }) => {
    for (const batch of batches) await evaluate(batch.map(picker));
    return [{ picker: picker(0), loss: 0 }];
  };
const stored = (db) =>
  withHistory(db, (history) => [...history.trials(history.find("study"), { buckets: ["small"], sort: "number" })]);

test("trials reach the disk by themselves, numbered as asked for, with their weights by name", async () => {
  const db = workshop().path("h.db");
  const { recorder, log } = session(db);
  await log.search({ ...LABEL, fold: 2, settings: { gen: { loops: 1 } } }, trying([0.5, 0.25], [1]));
  await until(async () => (await stored(db)).length > 0);
  expect(await stored(db)).toEqual(
    [0.5, 0.25, 1].map((loss, at) => ({
      ...{ ...LABEL, bucket: "small", number: at + 1, fold: 2, restart: null, maps: 40, loss },
      ...{ weights: picker(loss).weights, rule: ["area >= 9"], settings: { gen: { loops: 1 } } },
    })),
  );
  recorder.close();
});

test("a resume steps over a finished search, replays an open one, and scores only what is new", async () => {
  const db = workshop().path("h.db");
  let calls = 0;
  const first = session(db, () => {
    if (++calls > 2) throw new OutOfTime();
  });
  const finalists = await first.log.search(LABEL, trying([0.5]));
  expect(await first.log.search(LABEL, trying([0.75, 0.25], [0.125]))).toEqual([{ picker: picker(0.25), loss: 0.25 }]);
  expect([first.log.outOfTime, await first.log.search(LABEL, expect.fail)]).toEqual([true, []]);
  first.recorder.close();

  const second = session(db);
  expect(await second.log.search(LABEL, expect.fail)).toEqual(finalists);
  expect(second.open).not.toHaveBeenCalled();
  await second.log.search(LABEL, trying([0.75, 0.25], [0.125]));
  expect(second.losses.mock.calls).toEqual([[[picker(0.125)]]]);
  second.recorder.close();
  expect((await stored(db)).map(({ loss }) => loss)).toEqual([0.5, 0.75, 0.25, 0.125]);
});

test("a search that asks for other trials than history holds is refused", async () => {
  const db = workshop().path("h.db");
  const first = session(db);
  await expect(first.log.search(LABEL, (trials) => trying([0.5])(trials).then(expect.fail))).rejects.toThrow();
  first.recorder.close();
  const second = session(db);
  await expect(second.log.search(LABEL, trying([0.25]))).rejects.toThrow(/trial 1 of study@1 is not the one/);
  second.recorder.close();
});

test("the recorder's twin in memory resumes as the recorder does", async () => {
  const db = workshop().path("h.db");
  const inMemory = new MemoryRecorder();
  const resumed = [];
  for (const open of [() => session(db), () => sessionOn(inMemory)]) {
    const first = open();
    await first.log.search(LABEL, trying([0.5]));
    await expect(first.log.search(LABEL, (trials) => trying([0.75])(trials).then(expect.fail))).rejects.toThrow();
    first.recorder.close?.();
    const { log, losses, recorder } = open();
    const found = [await log.search(LABEL, expect.fail), await log.search(LABEL, trying([0.75], [0.25]))];
    resumed.push([found, log.count, losses.mock.calls]);
    recorder.close?.();
  }
  expect(resumed[1]).toEqual(resumed[0]);
  expect(resumed[0][2]).toEqual([[[picker(0.25)]]]);
});
