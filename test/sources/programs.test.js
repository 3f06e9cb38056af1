import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { SPOTS } from "../../src/maps/spots.ts";
import { COMMAND, moduleText, programText, TINY } from "../support/generators.js";
import { GOALS, isAlive, parseLines, ROOT, roughExample, until, workshop } from "../support/workshop.js";

const KINDS = { command: [programText, { command: COMMAND }], module: [moduleText, { module: "gen.mjs" }] };
const TUNE = ["tune", "s.json", "--workers", "2"];
const MAKE = "return make(seed, rooms, settings);";

function shopFor(kind, body, source = {}) {
  const [text, own] = KINDS[kind];
  return workshop({
    "gen.mjs": text(body),
    "s.json": { source: { name: "gen", ...own, ...source }, goals: GOALS, maps: TINY },
  });
}
const logged = (shop, name) => (shop.has(name) ? shop.read(name).trim().split("\n") : []);
/** Does `act` the first time that a 12-room map is asked for. The probes ask for other sizes. */
const once = (act) => `if (rooms === 12 && !fs.existsSync("done")) { fs.writeFileSync("done", ""); ${act} } ${MAKE}`;

let expected;
beforeAll(async () => {
  const study = { source: { name: "gen", generator: "branching" }, goals: GOALS, maps: TINY };
  expected = (await workshop({ "s.json": study }).json(...TUNE)).buckets;
});

describe.each(Object.keys(KINDS))("a %s", (kind) => {
  test("that chatters gives what the same generator gives built in", async () => {
    const chatter = `console.log("Loading {level}"); console.log(JSON.stringify({ seed, rooms })); console.error("warning"); return { ...make(seed, rooms), ms: Math.random() };`;
    expect((await shopFor(kind, chatter).json(...TUNE)).buckets).toEqual(expected);
  });

  test.each([
    ["dies", "process.exit(3);"],
    ["throws", 'throw new Error("oops");'],
    ["hangs", "for (;;);"],
  ])("that %s once is asked again", async (_, act) => {
    const shop = shopFor(kind, once(act), { timeout: "2s" });
    expect((await shop.json(...TUNE)).buckets).toEqual(expected);
    expect(shop.has("done")).toBe(true);
  });

  test("that keeps failing stops the run with the seed and its last output, and the run resumes", async () => {
    const shop = shopFor(
      kind,
      `if (rooms === 12 && fs.existsSync("broken") && fs.existsSync("studies/history.db")) { console.log("no room for a shop"); await new Promise((go) => setTimeout(go, 50)); process.exit(3); } ${MAKE}`,
    );
    shop.write("broken", "");
    const { code, stderr } = await shop.run(...TUNE);
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/failed 3 times on seed \d+, 12 rooms[\s\S]*no room for a shop[\s\S]*To resume/),
    ]);
    rmSync(shop.path("broken"));
    expect(await shop.json(...TUNE)).toMatchObject({ run: "s@1", buckets: expected });
  });

  test.each([
    ["return make(Math.floor(Math.random() * 1e9), rooms);", /s\.json:\d+: .* two different maps for seed \d+/],
    ["return make(7, rooms);", /same map for every seed/],
    ["return { start: 2, rooms: [{ id: 1 }] };", /no usable map.*"start" is room 2/],
    ["return { ...make(seed, rooms), start: undefined };", /no "start".*start: any/],
  ])("is stopped before the run for: %s", async (body, message) => {
    const shop = shopFor(kind, body);
    expect(await shop.refusal(...TUNE)).toMatch(message);
    expect(shop.has("studies/history.db")).toBe(false);
  });

  test("that was edited during the run is not restarted, lest its new maps pass for the old", async () => {
    const edit = 'fs.appendFileSync("gen.mjs", "// edited"); process.exit(3);';
    const { code, stderr } = await shopFor(kind, once(edit)).run(...TUNE);
    expect([code, stderr]).toEqual([1, expect.stringContaining("was edited during the run")]);
  });

  test("makes no map twice, until it changes", async () => {
    const body = `fs.appendFileSync("asked.log", seed + "\\n"); ${MAKE}`;
    const shop = shopFor(kind, body);
    const asked = async () => {
      shop.write("asked.log", "");
      await shop.text(...TUNE);
      return logged(shop, "asked.log").length;
    };
    const probes = 8;
    // A command is asked for its first map again now and then, to show that it is in step.
    const expectAbout = (count, maps) =>
      expect([count >= maps, count <= maps + (kind === "command" ? 25 : 0)]).toEqual([true, true]);
    expectAbout(await asked(), 600 + probes);
    shop.write("s.json", shop.read("s.json").replace("area >= 42", "area >= 30"));
    expectAbout(await asked(), probes + SPOTS);
    shop.write("gen.mjs", `${shop.read("gen.mjs")}// edited`);
    expectAbout(await asked(), 600 + probes);
  });
});

test("a change in an imported file, a watched file or the probes' answers starts a new run", async () => {
  const shop = shopFor("module", 'return make(seed + Number(fs.readFileSync("offset", "utf8")), rooms);', {
    watch: "data/*",
  });
  const files = {
    offset: "0",
    "data/table.txt": "a",
    "helper.mjs": "",
    "gen.mjs": `import "./helper.mjs";\n${shop.read("gen.mjs")}`,
  };
  for (const [name, text] of Object.entries(files)) shop.write(name, text);
  const runs = [(await shop.json(...TUNE)).run];
  for (const [name, text] of [
    ["unrelated", "x"],
    ["helper.mjs", "// x"],
    ["data/table.txt", "b"],
    ["offset", "1"],
  ]) {
    shop.write(name, text);
    runs.push((await shop.json(...TUNE)).run);
  }
  expect(runs).toEqual(["s@1", "s@1", "s@2", "s@3", "s@4"]);
});

test("a program is started once per worker, in the study's folder, and its arguments meet no shell", async () => {
  const source = { command: [...COMMAND, "$(touch hacked); *"] };
  const shop = workshop({ "game/gen.mjs": programText(), "game/s.json": { source, goals: GOALS, maps: TINY } });
  await shop.text("tune", "game/s.json", "--workers", "2");
  expect(logged(shop, "game/pids.log")).toHaveLength(2);
  expect(shop.has("game/hacked")).toBe(false);
});

test("a program that is not there is named", async () => {
  expect(await shopFor("command", MAKE, { command: ["no-such-engine"] }).refusal(...TUNE)).toMatch(
    /s\.json:\d+: cannot start "no-such-engine"/,
  );
});

test("a module that is stuck inside execFileSync is ended, with what it started", async () => {
  const child = 'require("fs").appendFileSync("pids.log", process.pid + "\\n"); setInterval(() => {}, 999)';
  const body = `(await import("node:child_process")).execFileSync(process.execPath, ["-e", ${JSON.stringify(child)}]);`;
  const shop = shopFor("module", body, { timeout: "1s" });
  expect(await shop.run(...TUNE)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("gave no answer within 1s"),
  });
  await until(() => !logged(shop, "pids.log").map(Number).some(isAlive));
});

test.each([
  ["export const generate = 1;", /s\.json:\d+: gen\.mjs needs a default export/],
  ["export default () => {};", /gen\.mjs returned nothing/],
  ["\nexport default (", /cannot load gen\.mjs:2: /],
])("the module %s is refused", async (text, message) => {
  const shop = shopFor("module");
  shop.write("gen.mjs", text);
  expect(await shop.refusal(...TUNE)).toMatch(message);
});

test.each(["SIGKILL", "SIGINT"])("no child outlives %s, not even a hung one's own child", async (signal) => {
  const grandchild =
    '(await import("node:child_process")).spawn(process.execPath, ["-e", "setInterval(() => {}, 999)"]).pid';
  const shop = shopFor(
    "command",
    once(`fs.appendFileSync("pids.log", ${grandchild} + "\\n"); fs.writeFileSync("hung", ""); for (;;);`),
  );
  const run = shop.start(...TUNE);
  await until(() => shop.has("hung"));
  const pids = logged(shop, "pids.log").map(Number);
  expect(pids.filter(isAlive).length).toBeGreaterThanOrEqual(3);
  run.child.kill(signal);
  await run.done;
  await until(() => !pids.some(isAlive));
});

test("maps go by their actual size, failures stay in the counts, and a bucket that never fills is reported", async () => {
  const { buckets, unusable } = await shopFor(
    "module",
    "return rooms < 30 && seed % 10 === 0 ? null : make(seed, Math.min(rooms, 20));",
  ).json(...TUNE);
  expect(buckets[0].test.maps).toBeGreaterThanOrEqual(TINY.test);
  expect(unusable.count).toBeGreaterThan(5);
  expect(unusable.examples[0]).toMatch(/gen, seed \d+0, \d+ rooms: the generator failed/);
  expect(buckets[1]).toMatchObject({
    test: { maps: 0 },
    notes: [expect.stringContaining("never makes a usable map of this size")],
  });
});

test.each([
  ["fail", "null"],
  ["leave their bucket", "make(seed, 40)"],
])("settings do not win by making bad maps %s", async (_, wayOut) => {
  // With the trick on, the maps that would be bad are got rid of, and the rest are as they were.
  const body = `const map = make(seed, rooms); const good = seed % 2; for (const room of map.rooms) room.values = { good }; return settings.trick && !good ? ${wayOut} : map;`;
  const source = { module: "gen.mjs", rooms: "10..20", settings: { trick: "0..1" } };
  const shop = workshop({ "gen.mjs": moduleText(body), "s.json": { source, goals: ["values.good == 1"], maps: TINY } });
  const [small] = (await shop.json(...TUNE)).buckets;
  expect(small).toMatchObject({ verdict: "no evidence", test: { gain: { mean: 0 } } });
  const [{ loss, maps }] = await shop.json(
    "sql",
    `SELECT sum(loss * maps) / sum(maps) AS loss, sum(maps) AS maps FROM trials WHERE bucket = 'small' AND settings LIKE '%"trick":1%'`,
  );
  // The probes meet few maps, so three standard errors are allowed. Had the trick worked, the loss would be 0.
  expect(maps).toBeGreaterThan(30);
  expect(Math.abs(loss - small.insight.trainLoss)).toBeLessThan(1.5 / Math.sqrt(maps));
});

test("generate writes the same maps for any number of workers", async () => {
  const shop = shopFor("command", MAKE);
  const text = await shop.text("generate", "s.json", "--maps", "130", "--workers", "1");
  expect(await shop.text("generate", "s.json", "--maps", "130", "--workers", "3")).toBe(text);
  const sizes = parseLines(text).map(({ rooms }) => rooms.length);
  expect([sizes.length, Math.min(...sizes) >= 10, Math.max(...sizes) <= 60, new Set(sizes).size > 30]).toEqual([
    130,
    true,
    true,
    true,
  ]);
});

describe("the example studies", () => {
  const example = (name) => join(ROOT, "studies", name);

  test.each(["default", "rot-uniform", "rot-rogue", "rot-digger", "wall-to-wall"])(
    "%s is better in both buckets",
    async (name) => {
      const { buckets } = await roughExample(name, 7).json("tune", "study.json");
      expect(buckets.map(({ verdict }) => verdict)).toEqual(["better", "better"]);
    },
  );

  test("variety meets all its targets", async () => {
    const { buckets } = await roughExample("variety", 2).json("tune", "study.json");
    expect(buckets.flatMap(({ targets }) => targets.map(({ verdict }) => verdict))).toEqual(new Array(8).fill("met"));
  });

  test.each(["overnight", "rot-settings", "cave", "treasure", "vault", "screens"])(
    "%s can be checked",
    async (name) => {
      expect(
        (await workshop().json("check", example(`${name}.yaml`), "--maps", "20")).buckets[0].ladder.enforced,
      ).toBeLessThan(0.9);
    },
  );
});

test("a command that cannot run twice at once gets a hint, and works with one instance", async () => {
  const alone = `if (!globalThis.locked) fs.mkdirSync("lock"); globalThis.locked = true; return make(seed, rooms);`;
  const study = (more) => ({ source: { command: COMMAND, ...more }, goals: ["leaf == 1"], maps: TINY });
  const run = (more) =>
    workshop({ "gen.mjs": programText(alone), "s.json": study(more) }).run("tune", "s.json", "--workers", "2");
  expect((await run({})).stderr).toContain('give it "instances: 1"');
  expect((await run({ instances: 1 })).code).toBe(0);
});
