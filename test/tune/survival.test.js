import { rmSync } from "node:fs";
import Database from "better-sqlite3";
import { beforeAll, describe, expect, test } from "vitest";
import { moduleText, TINY } from "../support/generators.js";
import { lacksProgram } from "../support/needs.js";
import { NODE_FLAGS } from "../support/node-flags.js";
import { GOALS, MAIN, SMALL_STUDY, until, workshop } from "../support/workshop.js";

const STUDY = {
  source: { generator: "branching", rooms: "8..19", settings: { minRoomSide: "4..6", loops: "0..0.3" } },
  goals: GOALS,
  rule: ["special == 0", "area >= 16..64"],
  buckets: [14],
  maps: { train: 200, validation: 100, test: 200 },
};
const TUNE = ["tune", "s.json", "--db", "h.db", "--workers", "2"];

function query(shop, sql) {
  if (!shop.has("h.db")) return [];
  const db = new Database(shop.path("h.db"), { readonly: true });
  try {
    return db.prepare(sql).raw().all();
  } catch {
    return [];
  } finally {
    db.close();
  }
}
const trialsIn = (shop) => query(shop, "SELECT * FROM trials ORDER BY bucket, number").map(String);
const countIn = (shop) => query(shop, "SELECT count(*) FROM trials")[0]?.[0] ?? 0;
const statusIn = async (shop) => (await shop.json("list", "--db", "h.db")).map(({ status }) => status);

let unbroken;
beforeAll(async () => {
  const shop = workshop({ "s.json": STUDY });
  unbroken = { result: await shop.json(...TUNE), trials: trialsIn(shop) };
});

async function expectToResume(shop) {
  const recorded = trialsIn(shop);
  expect(await shop.json(...TUNE)).toEqual(unbroken.result);
  expect(trialsIn(shop)).toEqual(unbroken.trials);
  const all = new Set(unbroken.trials);
  expect(recorded.filter((trial) => !all.has(trial))).toEqual([]);
}

test("after kill -9 at every stage, the run equals an unbroken one and no recorded trial is lost", async () => {
  const shop = workshop({ "s.json": STUDY });
  const total = unbroken.trials.length;
  const moments = [
    () => shop.has("h.db"),
    () => countIn(shop) > 0,
    () => countIn(shop) > total * 0.3,
    () => countIn(shop) > total * 0.7,
    ({ stderr }) => /validation|test maps|finished/i.test(stderr),
  ];
  for (const reached of moments) {
    const run = shop.start(...TUNE);
    await until(() => reached(run));
    const seen = countIn(shop);
    run.child.kill("SIGKILL");
    await run.done;
    expect(countIn(shop)).toBeGreaterThanOrEqual(seen);
    expect(await statusIn(shop)).not.toContain("running");
  }
  await expectToResume(shop);
});

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("%s stops the run and says how to resume", async (signal, exitCode) => {
  const shop = workshop({ "s.json": STUDY });
  const run = shop.start(...TUNE);
  await until(() => countIn(shop) > 0);
  run.child.kill(signal);
  expect(await run.done).toMatchObject({
    code: exitCode,
    stderr: expect.stringContaining(`To resume: dungeon-tuner ${TUNE.join(" ")}`),
  });
  expect(await statusIn(shop)).toEqual(["interrupted"]);
  expect(await shop.text("show", "s", "--db", "h.db")).toMatch(/is interrupted[\s\S]*To resume/);
  expect((await shop.run("export", "s", "--db", "h.db")).stderr).toMatch(/no proven preset yet/);
  await expectToResume(shop);
});

test.skipIf(lacksProgram("sh"))("a full disk stops the run, and it resumes when there is room", async () => {
  const shop = workshop({ "s.json": STUDY });
  const { code, stderr } = await shop.launch("sh", [
    "-c",
    'ulimit -f 1600; exec "$@"',
    "sh",
    process.execPath,
    ...NODE_FLAGS,
    MAIN,
    ...TUNE,
  ]).done;
  expect([code, stderr]).toEqual([1, expect.stringMatching(/h\.db: cannot write .*free space[\s\S]*To resume/)]);
  // Commits go by the clock, so the one that fails may be the first.
  expect(countIn(shop)).toBeLessThan(unbroken.trials.length);
  await expectToResume(shop);
});

describe("budget", () => {
  test("a larger one goes on with the same trials", async () => {
    const shop = workshop({ "s.json": STUDY });
    const run = shop.start(...TUNE);
    await until(() => countIn(shop) > unbroken.trials.length / 4);
    run.child.kill("SIGKILL");
    await run.done;
    // The clock is set by hand, so that the test does not depend on the machine's speed.
    new Database(shop.path("h.db")).exec("UPDATE run SET seconds = 3600").close();
    const before = trialsIn(shop);
    const stopped = await shop.json(...TUNE, "--budget", "1h");
    expect(stopped).toMatchObject({
      stoppedBy: "budget",
      buckets: [{ test: { maps: 200 } }, { test: { maps: 200 } }],
    });
    expect(trialsIn(shop)).toEqual(before);
    expect(await shop.json(...TUNE, "--budget", "1h")).toEqual(stopped);
    const longer = await shop.json(...TUNE, "--budget", "2h");
    expect(longer).toEqual(await workshop({ "s.json": STUDY }).json(...TUNE, "--budget", "2h"));
    expect(longer.buckets[0].test.maps).toBeGreaterThan(200);
    const trials = new Set(trialsIn(shop).map((trial) => JSON.stringify(trial)));
    expect(unbroken.trials.filter((trial) => !trials.has(JSON.stringify(trial)))).toEqual([]);
  });

  test("one that the maps alone would overrun is refused", async () => {
    const { code, stderr } = await workshop({ "s.json": STUDY }).run(...TUNE, "--budget", "1ms");
    expect([code, stderr]).toEqual([1, expect.stringMatching(/is too short.*\n[^\n]*cached\.\n$/)]);
  });
});

test("during a run, history answers, the same study is refused, and another shares the database", async () => {
  const hold =
    'while (settings.loops !== undefined && fs.existsSync("hold")) await new Promise((go) => setTimeout(go, 20)); return make(seed, rooms, settings);';
  const study = {
    source: { module: "gen.mjs", timeout: "10m", rooms: "8..12", settings: { loops: "0..1" } },
    goals: GOALS,
    buckets: [],
    maps: TINY,
  };
  const shop = workshop({
    "s.json": study,
    "other.json": { ...SMALL_STUDY, maps: TINY },
    "gen.mjs": moduleText(hold),
    hold: "",
  });
  const run = shop.begin(...TUNE);
  await until(() => countIn(shop) > 0);
  const db = ["--db", "h.db"];
  expect(await shop.run(...TUNE)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("being tuned by another process"),
  });
  expect((await shop.json("tune", "other.json", ...db)).run).toBe("other@1");
  expect(await statusIn(shop)).toEqual(["running", "finished"]);
  const { buckets } = await shop.json("show", "s", ...db);
  const [top] = await shop.json("trials", "s", "--top", "1", ...db);
  expect(buckets.find(({ name }) => name === top.bucket).best).toEqual(top);
  expect((await shop.run("delete", "s", "--yes", ...db)).stderr).toMatch(/is running/);
  await shop.text("delete", "other", "--yes", ...db);
  rmSync(shop.path("hold"));
  expect((await run.done).code).toBe(0);
});

test("a run whose database is removed says so, and does not claim that its work is kept", async () => {
  const shop = workshop({ "s.json": STUDY });
  const run = shop.start("tune", "s.json");
  await until(() => run.stderr.includes("s@1"));
  rmSync(shop.path("studies"), { recursive: true });
  const { code, stdout, stderr } = await run.done;
  expect([code, stdout, stderr]).toEqual([1, "", expect.stringMatching(/history\.db: was removed .*\n$/)]);
});
