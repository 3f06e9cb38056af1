import { expect, onTestFinished, test } from "vitest";
import { BucketSettings } from "../../src/search/settings/bucket-settings.ts";
import { TrialLog } from "../../src/search/trial-log.ts";
import { Recorder } from "../../src/store/recorder.ts";
import { untunedPicker } from "../../src/study/pickers.ts";
import { mapsIn } from "../../src/tables/table.ts";
import { planBucket } from "../../src/tune/plan.ts";
import { trainingMaps } from "../../src/tune/training-maps.ts";
import { MemoryRecorder } from "../support/memory-recorder.js";
import { runMaps, studyOf } from "../support/run-maps.js";
import { SMALL_STUDY, workshop } from "../support/workshop.js";

const GOALS = ["depthShare >= 0.7", "area >= 42", "leaf == 1"];
const SIDES = { minRoomSide: "4..6", maxRoomSide: "9..12", bends: "0.2..0.6" };

async function training(study) {
  const source = { generator: "branching", rooms: "10..29", settings: SIDES };
  const maps = await runMaps({ source, goals: GOALS, buckets: [], maps: { train: 100 }, ...study });
  // The next test takes over the thread, which has warmed up.
  onTestFinished(() => maps.pool.close());
  const plan = planBucket(maps, 0, (await maps.split("train"))[0]);
  return { study: maps.study, counts: plan.train.map(mapsIn), maps: trainingMaps(plan, maps) };
}

/** The finalists, and the sizes of the sets of maps that were made for them. */
async function search(definition, recorder = new MemoryRecorder()) {
  const { study, counts, maps } = await training(definition);
  const made = [];
  const open = (which, check) => {
    if (which.settings) made.push(which.limit);
    return maps.open(which, check);
  };
  const log = new TrialLog(recorder, "all", { ...maps, open }, () => {});
  const standard = await log.score({}, untunedPicker(study, 0));
  const settingsSearch = await BucketSettings.of({ study, log, bucket: 0, maps: counts, standard });
  return { finalists: await settingsSearch.finalists(), made };
}

const HISTORY = workshop().path("h.db");

/** A search with seed 1, in one session of a run that is stored. */
function session() {
  const record = { study: studyOf(SMALL_STUDY), inputs: [], versions: { dungeonTuner: "", node: "" } };
  const recorder = new Recorder(HISTORY, "same", () => record);
  recorder.start(() => 1, expect.fail);
  return search({ seed: 1 }, recorder).finally(() => recorder.close());
}

let stored;
const firstSession = () => (stored ??= session());

test.each([1, 2, 3])("a few hundred maps find the sides that gain most within the drift, seed %i", async (seed) => {
  const { finalists, made } = await (seed === 1 ? firstSession() : search({ seed }));
  expect(finalists[0].settings.branching).toMatchObject({ minRoomSide: 5, maxRoomSide: 10 });
  expect(made.reduce((a, b) => a + b)).toBeLessThan(350);
  expect(made).not.toContain(100);
});

test("where the picker matters, it is tuned anew on all the training maps", async () => {
  const { finalists, made } = await search({ enforce: false });
  expect(finalists[0].settings.branching.minRoomSide).toBe(5);
  expect(made).toContain(100);
});

test("history holds all that the model needs, so a second session makes no map and ends alike", async () => {
  const { finalists } = await firstSession();
  expect(await session()).toEqual({ finalists, made: [] });
});

test("two sources get settings of their own, and one that has none is left alone", async () => {
  const source = [
    { name: "a", generator: "branching", settings: { minRoomSide: "3..6" } },
    { name: "fixed", generator: "bsp" },
    { name: "b", generator: "branching", settings: { loops: "0..1.0", maxRoomSide: "7..12" } },
  ];
  const [{ settings }] = (await search({ source, drift: "any" })).finalists;
  expect(settings).toEqual({
    a: { minRoomSide: 6 },
    b: { loops: expect.any(Number), maxRoomSide: expect.any(Number) },
  });
  expect([settings.b.loops < 0.3, settings.b.maxRoomSide > 10]).toEqual([true, true]);
});

test("a probe counts the rooms that are left after each goal, and a cheap goal takes only its cost of a room", async () => {
  const funnelUnder = async (goals) => {
    const { study, maps } = await training({ goals });
    const settings = { branching: { minRoomSide: 4, maxRoomSide: 10, bends: 0.35 } };
    const probe = await maps.open({ settings, from: 10, limit: 20 }, () => {});
    return (await probe.scores([untunedPicker(study, 0)]))[0].readouts[0].funnel;
  };
  const [reaching, ...left] = await funnelUnder(["area >= 1", "area >= 42", "area < 42"]);
  expect(left).toEqual([reaching, expect.toSatisfy((large) => large > 0 && large < reaching), 0]);
  expect(await funnelUnder([{ want: "area >= 42", cost: 0.5 }])).toEqual([reaching, (reaching + left[1]) / 2]);
});
