import { describe, expect, test } from "vitest";
import { bucketInMemory, tuneInMemory } from "../support/in-memory.js";
import { MemoryRecorder } from "../support/memory-recorder.js";
import { workshop } from "../support/workshop.js";

/** Six rooms, whatever size is asked for. Every setting stirs the dice, and the bot finds them on the map. */
function six({ seed, settings }) {
  let state = Object.values(settings).reduce((all, value) => (all * 7919 + value) % 2147483646, seed) + 1;
  const below = (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
  const rooms = [0, 1, 2, 3, 4, 5].map((id) => ({ id, x: 12 * id, y: 0, width: 5 + below(5), height: 5 + below(5) }));
  const corridors = [1, 2, 3, 4, 5].map((to) => ({ from: to < 4 ? to - 1 : to - 3, to }));
  return { start: 0, rooms, corridors, settings, luck: below(1000) / 1000 };
}

function bot({ seed, map: { settings, luck, rooms }, level: { finalRoom } }) {
  const { monsters = 0, a = 1, b = 1, c = 1 } = settings;
  const roomLuck = ((seed % 9973) * (finalRoom + 7) * 7919) % 1009;
  return {
    hurt: monsters / 10 + (luck - 0.5) / 5,
    shaken: monsters / 10 + (roomLuck / 1009 - 0.5) / 5,
    died: luck < (a + b + c - 3) / 50,
    crushed: luck < (monsters > 7 ? 0.95 : monsters === 7 ? 0.5 : 0.02),
    width: rooms[finalRoom].width,
  };
}

const PROGRAMS = { generate: six, play: bot };
const sourceWith = (names, more) => ({
  module: "./six.mjs",
  settings: Object.fromEntries(names.map((name) => [name, "1..10"])),
  baseline: Object.fromEntries(names.map((name) => [name, 1])),
  ...more,
});
const studyWith = (names, more) => ({
  source: sourceWith(names),
  buckets: [],
  play: { module: "./bot.mjs" },
  maps: { train: 120, validation: 80, test: 200 },
  ...more,
});
const HURT = studyWith(["monsters"], { targets: ["mean(play.hurt) in 0.25..0.35"] });
const shopFor = (studies) =>
  workshop({ "six.mjs": `export default ${six}`, "bot.mjs": `export default ${bot}`, ...studies });

test.each([1, 2, 3])("a near miss ships, whatever the bad maps do, and is not called met, seed %i", async (seed) => {
  const study = studyWith(["monsters", "idle"], {
    seed,
    goals: ["area >= 50"],
    targets: ["mean(play.hurt) in 0.54..0.56"],
  });
  const { result, summary } = await tuneInMemory(study, PROGRAMS);
  const [{ settings, effects, front }] = result.buckets;
  expect([[5, 6].includes(settings.six.monsters), settings.six.idle]).toEqual([true, 1]);
  expect(summary).toMatch(/^study@1: the target is missed, but nearer than before\n/);
  const { aim, effect, curve } = effects.find(({ setting }) => setting === "monsters");
  expect([aim, effect.mean]).toEqual([study.targets[0], expect.closeTo((settings.six.monsters - 1) / 10, 1)]);
  expect(curve.map(({ value, mean }) => mean - value / 10)).toEqual(curve.map(() => expect.closeTo(0, 1)));
  expect(front.map((point) => point.settings.six.idle)).toEqual(front.map(() => 1));
});

test.each([1, 2, 3])("settings that reach a target only together stay together, seed %i", async (seed) => {
  const { settings } = await bucketInMemory(
    studyWith(["a", "b", "c"], { seed, targets: ["mean(play.died) in 0.3..0.5"] }),
    PROGRAMS,
  );
  const { a, b, c } = settings.six;
  expect(Math.abs((a + b + c - 3) / 50 - 0.4)).toBeLessThanOrEqual(0.11);
});

test.each([1, 2, 3])("a target is found on the one step of a cliff, seed %i", async (seed) => {
  const source = sourceWith(["monsters", "idle"], { settings: { monsters: "1..30", idle: "1..10" } });
  const study = studyWith([], { seed, source, targets: ["mean(play.crushed) in 0.35..0.65"] });
  expect((await bucketInMemory(study, PROGRAMS)).settings.six).toEqual({ monsters: 7, idle: 1 });
});

test("a setting whose default is not known has an effect all the same", async () => {
  const { settings, effects } = await bucketInMemory(
    { ...HURT, source: sourceWith(["monsters", "idle"], { baseline: undefined }) },
    PROGRAMS,
  );
  expect(settings.six).toEqual({ monsters: 3 });
  expect(effects.map(({ effect }) => effect?.mean)).toEqual([undefined, expect.closeTo(0.3, 1)]);
});

test("targets that need opposite settings are named as a conflict, and one of them is met", async () => {
  const targets = ["mean(play.hurt) <= 0.25", "mean(play.shaken) >= 0.75"];
  const { result, summary } = await tuneInMemory(studyWith(["monsters"], { targets }), PROGRAMS);
  expect(result.buckets[0].conflicts.map(({ against }) => against)).toEqual([[targets[1]], [targets[0]]]);
  expect(summary).toMatch(/1 of 2 targets met[\s\S]*it conflicts with/);
});

test("maxAttempts bounds a study with targets", async () => {
  // Each monster spoils a tenth of the maps.
  const generate = (request) => {
    const map = six(request);
    const values = { spoilt: +(request.seed % 10 < request.settings.monsters) };
    return { ...map, rooms: map.rooms.map((room) => ({ ...room, values })) };
  };
  const more = {
    goals: ["values.spoilt == 0"],
    targets: ["mean(play.hurt) >= 0.85"],
    maps: { train: 300, validation: 300, test: 600 },
  };
  const { settings, regeneration } = await bucketInMemory(studyWith(["monsters"], more), { generate, play: bot });
  expect([[5, 6].includes(settings.six.monsters), regeneration.mean <= 3]).toEqual([true, true]);
});

test("where the choice of room moves no target, the weights get next to no trials, and every target is told", async () => {
  const floors = Array.from({ length: 10 }, (_, at) => `floor${at + 1}`);
  const recorder = new MemoryRecorder();
  const study = studyWith([], {
    source: floors.map((name) => sourceWith(["monsters"], { name })),
    maps: { train: 40, validation: 20, test: 60 },
    targets: floors.map((source, at) => ({
      want: `mean(play.shaken) in ${(at + 0.6) / 10}..${(at + 1.4) / 10}`,
      source,
    })),
  });
  const { result, summary } = await tuneInMemory(study, { ...PROGRAMS, recorder });
  expect(floors.map((name) => result.buckets[0].settings[name].monsters)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  expect(recorder.lastTrial("all")).toBeLessThan(600);
  for (const name of floors) expect(summary).toMatch(new RegExp(`${name}: mean.* → [\\d.]+\\.\\n`));
});

test("the report's figures about weights are in the objective", async () => {
  const { insight, proposed } = await bucketInMemory(studyWith([], { maximize: "mean(play.width)" }), PROGRAMS);
  const { curve, low } = insight.sweeps.find(({ term }) => term === "areaShare");
  expect([insight.aim.want, proposed.weights.areaShare >= low, low > 0]).toEqual(["mean(play.width)", true, true]);
  expect(curve.at(-1).figure - curve[0].figure).toBeGreaterThan(0.1);
});

test("a result that the budget cut short stands, if the next try ranks below it", async () => {
  const recorder = new MemoryRecorder();
  const { result } = await tuneInMemory(HURT, { ...PROGRAMS, recorder });
  // The second try is made to find nothing: its training levels all seem to hit the target already.
  const later = new MemoryRecorder();
  later.latest = { result, round: { ...recorder.latest.round, isCut: true } };
  const play = (request) => (later.activity.includes("test maps") ? bot(request) : { hurt: 0.3 });
  const [bucket] = (await tuneInMemory(HURT, { generate: six, play, recorder: later })).result.buckets;
  expect([bucket.settings.six.monsters, bucket.targets[0].verdict]).toEqual([3, "met"]);
});

describe("with a precision", () => {
  /** Each monster makes one more map in 20 good. */
  function generate(request) {
    const map = six(request);
    const values = { good: +(request.seed % 100 < 5 * request.settings.monsters) };
    return { ...map, rooms: map.rooms.map((room) => ({ ...room, values })) };
  }
  const study = { source: sourceWith(["monsters"]), buckets: [], goals: ["values.good == 1"], precision: 3 };

  test("today's settings get only the test maps that their own interval needs", async () => {
    const { test: figures, evidence } = await bucketInMemory(study, { generate });
    expect(figures).toMatchObject({ maps: 1070, baseline: expect.closeTo(0.95, 1), tuned: expect.closeTo(0.5, 1) });
    expect(figures.baselineMaps).toBeLessThan(550);
    for (const { low, high } of [evidence.losses.baseline, evidence.losses.tuned])
      expect(high - low).toBeLessThan(0.061);
  });

  test("settings that fail only on the preset's further maps do not ship", async () => {
    const seenToday = new Set();
    const failing = (request) => {
      if (request.settings.monsters === 1) seenToday.add(request.seed);
      else if (!seenToday.has(request.seed)) throw new Error("no room");
      return generate(request);
    };
    const { settings, failures } = await bucketInMemory(study, { generate: failing });
    expect([settings.six.monsters, failures.examples[0].error]).toEqual([1, "no room"]);
  });
});

describe("a stored run", () => {
  const other = { ...HURT, source: { ...HURT.source, name: "bsp" }, targets: ["mean(play.hurt) in 0.65..0.75"] };
  const shop = shopFor({ "s.json": HURT, "other.json": other });
  let tuning;
  const tuned = () => (tuning ??= shop.json("tune", "s.json"));

  test("is listed by its target, and so are its trials", async () => {
    await tuned();
    expect((await shop.json("list"))[0].result).toBe("the target is met");
    expect(await shop.text("trials", "s")).toMatch(/^bucket +number +stage +maps +mean\(play.hurt\).*\n.*monsters 3/);
    for (const sort of ["targets", "MEAN(play.hurt)", HURT.targets[0]])
      expect((await shop.json("trials", "s", "--sort", sort, "--top", "1"))[0].settings).toEqual({
        six: { monsters: 3 },
      });
    expect(await shop.refusal("trials", "s", "--sort", "mean(play.fun)")).toContain("mean(play.hurt)");
  });

  test("has every play, with its settings", async () => {
    const [{ test: figures, targets }] = (await tuned()).buckets;
    const query = `SELECT count(*) AS plays, avg(answer ->> 'hurt') AS hurt FROM plays WHERE split = 'test' AND settings ->> 'monsters' = 3`;
    expect(await shop.json("sql", query)).toEqual([{ plays: figures.maps, hurt: expect.closeTo(targets[0].tuned, 6) }]);
  });

  test("exports a trial once it has tested it", async () => {
    await tuned();
    const { number } = (await shop.json("trials", "s")).find(({ settings }) => settings?.six.monsters === 10);
    const { stdout, stderr } = await shop.run("export", "s", "--trial", String(number));
    const { buckets, provenance } = JSON.parse(stdout);
    expect(buckets[0].settings).toEqual({ six: { monsters: 10 } });
    expect(provenance.figures.buckets[0].targets[HURT.targets[0]]).toBeCloseTo(1, 1);
    expect(stderr).toMatch(/, met +[\d.]+ .*, missed[\s\S]*s@1 is better, by the targets/);
    expect(await shop.refusal("export", "s", "--trial", "99999")).toMatch(/--trial: s@1 has trials 1 to \d+/);
  });

  test("keeps its time for a level when it is tuned again", async () => {
    await tuned();
    const before = await shop.text("show", "s");
    const stored = () => shop.json("sql", "SELECT record ->> '$.inputs[0].secondsPerMap' AS times FROM run LIMIT 1");
    const times = await stored();
    expect([await shop.text("tune", "s.json"), await stored()]).toEqual([before, times]);
  });

  test("is compared with the settings of a run whose source has another name", async () => {
    await tuned();
    await shop.json("tune", "other.json");
    const [{ targets }] = (await shop.json("compare", "s", "other", "--maps", "100")).buckets;
    expect([targets[0].first.figure.mean, targets[0].second.figure.mean]).toEqual([
      expect.closeTo(0.3, 1),
      expect.closeTo(0.7, 1),
    ]);
    shop.write("two.json", { ...HURT, source: ["x", "y"].map((name) => ({ ...HURT.source, name })) });
    expect(await shop.refusal("compare", "s", "other", "--study", "two.json")).toMatch(/settings for "six".*"x", "y"/);
  });

  test("has a chart of the setting against the target", async () => {
    await tuned();
    await shop.text("report", "s");
    expect(shop.read("report.html")).toContain('aria-label="mean(play.hurt) against one setting"');
  });
});

test("a trial's settings also go to a bucket whose sizes come out in the trial's", async () => {
  const shop = shopFor({ "s.json": { ...HURT, buckets: undefined } });
  await shop.json("tune", "s.json");
  const { number } = (await shop.json("trials", "s")).find(({ settings }) => settings?.six.monsters === 10);
  await shop.text("export", "s", "--trial", String(number), "--out", "p.json");
  expect(JSON.parse(shop.read("p.json")).buckets.map(({ settings }) => settings.six.monsters)).toEqual([10, 10]);
  expect((await shop.json("check", "s.json", "--against", "p.json", "--maps", "200")).passed).toBe(true);
});

test("a target is told as the game will get it, where the proposal is dropped", async () => {
  // The settings only seem to help: on the test maps they do harm.
  const recorder = new MemoryRecorder();
  const play = (request) =>
    recorder.activity.includes("test maps") ? { hurt: request.map.settings.monsters > 1 ? 0 : 0.1 } : bot(request);
  const [{ settings, targets }] = (await tuneInMemory(HURT, { generate: six, play, recorder })).result.buckets;
  expect([settings.six.monsters, targets[0].tuned]).toEqual([1, expect.closeTo(0.1, 6)]);
});

test("check leaves a map's own keys to the bot, and names no size for a generator that ignores it", async () => {
  const text = await shopFor({ "s.json": { ...HURT, goals: ["area >= 50"] } }).text("check", "s.json", "--details");
  expect(text).toContain("Your own keys, which are passed on to the bot: settings on 200 maps; luck on 200 maps.");
  expect(text).toMatch(/draw s.json --seed \d+\n[\s\S]*six, seed \d+: final room/);
  expect(text).not.toMatch(/Ignored|--rooms|\d rooms/);
});
