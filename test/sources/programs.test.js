import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { roomsOf, seedOf } from "../../src/base/map-id.ts";
import { withMaps } from "../../src/maps/study-maps.ts";
import { SAMPLE_SIZE } from "../../src/programs/map-sample.ts";
import { readStudy } from "../../src/study/read-study.ts";
import { functionRunner } from "../support/function-runner.js";
import { COMMAND, moduleText, programText, TINY } from "../support/generators.js";
import { generated } from "../support/layouts.js";
import { freshMaps } from "../support/run-maps.js";
import trees from "../support/trees.js";
import { GOALS, isAlive, parseLines, ROOT, roughExample, until, workshop } from "../support/workshop.js";

// A module runs in the working directory, which for a test in this process is not its folder.
const moduleInItsFolder = (body) => `${moduleText(body)}process.chdir(import.meta.dirname);\n`;
const KINDS = { command: [programText, { command: COMMAND }], module: [moduleInItsFolder, { module: "gen.mjs" }] };
const TUNE = ["tune", "s.json", "--workers", "2"];
const MAKE = "return make(seed, rooms, settings);";
const CHATTER = `console.log("Loading {level}"); console.log(JSON.stringify({ seed, rooms })); console.error("warning");
  console.log(JSON.stringify({ dropped: { rooms: [3, 4] } })); return { ...make(seed, rooms), ms: Math.random() };`;
/** A generator is first tried on 11 and 13 rooms, so one of these sizes comes only afterwards. */
const SMALL = { rooms: "10..13" };

function shopFor(kind, body, source = {}) {
  const [text, program] = KINDS[kind];
  return workshop({
    "gen.mjs": text(body),
    "s.json": { source: { name: "gen", ...program, ...source }, goals: GOALS, maps: TINY },
  });
}
const logged = (shop, name) => (shop.has(name) ? shop.read(name).trim().split("\n") : []);
/** Does `act` the first time that a 12-room map is asked for. */
const once = (act) => `if (rooms === 12 && !fs.existsSync("done")) { fs.writeFileSync("done", ""); ${act} } ${MAKE}`;

const inShop = (shop, use, options) => withMaps(readStudy(shop.path("s.json")), { workers: 1, ...options }, use);
const someMaps = (shop) => inShop(shop, (maps) => freshMaps(maps, 20));
const refusalOf = (message) => ({ name: "InputError", message: expect.stringMatching(message) });

async function expectBuiltInMaps(shop) {
  const made = await someMaps(shop);
  const builtIn = made.map(({ request }) => generated("branching", seedOf(request), roomsOf(request)));
  expect([made.length, made.map(({ map }) => ({ ...map, ms: undefined }))]).toEqual([20, builtIn]);
}

describe.each(Object.keys(KINDS))("a %s", (kind) => {
  test("that chatters gives what the same generator gives built in", () =>
    expectBuiltInMaps(shopFor(kind, CHATTER, SMALL)));

  test.each([
    ["dies", "process.exit(3);"],
    ["throws", 'throw new Error("oops");'],
  ])("that %s once is asked again", async (_, act) => {
    const shop = shopFor(kind, once(act), SMALL);
    await expectBuiltInMaps(shop);
    expect(shop.has("done")).toBe(true);
  });

  test("that keeps failing is named with the seed and its last output", async () => {
    const body = `console.log("no room for a shop"); await new Promise((go) => setTimeout(go, 50)); process.exit(3);`;
    await expect(someMaps(shopFor(kind, `if (rooms === 12) { ${body} } ${MAKE}`, SMALL))).rejects.toThrow(
      /failed 3 times on seed \d+, 12 rooms[\s\S]*no room for a shop/,
    );
  });

  test("that fails with a long stack trace is shown with the message above it", async () => {
    const trace = `console.error("KeyException: no shop" + "\\n  at ThrowException (one frame)".repeat(200));`;
    const body = `${trace} await new Promise((go) => setTimeout(go, 50)); process.exit(3);`;
    await expect(someMaps(shopFor(kind, `if (rooms === 12) { ${body} } ${MAKE}`, SMALL))).rejects.toThrow(
      /output:\n {2}\| KeyException: no shop\n {2}\| \.\.\.\n {2}\| {3}at ThrowException/,
    );
  });

  test("that cannot be used is stopped before the run", async () => {
    const shop = shopFor(kind, "return make(7, rooms);");
    expect(await shop.refusal(...TUNE)).toMatch(/same map for every seed/);
    expect(shop.has("studies/history.db")).toBe(false);
  });

  test("that was edited during the run is not restarted, lest its new maps pass for the old", async () => {
    const edit = 'fs.appendFileSync("gen.mjs", "// edited"); process.exit(3);';
    await expect(someMaps(shopFor(kind, once(edit), SMALL))).rejects.toMatchObject({
      name: "RunError",
      message: expect.stringContaining("was edited during the run"),
    });
  });
});

// These wait for a timeout, so they do that together.
describe.concurrent("hanging", () => {
  const HANG = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);";

  test.each(Object.keys(KINDS))("a %s that hangs once is asked again", async (kind) => {
    const shop = shopFor(kind, once(HANG), { ...SMALL, timeout: "2s" });
    await expectBuiltInMaps(shop);
    expect(shop.has("done")).toBe(true);
  });

  test("a module that is stuck inside execFileSync is ended, with what it started", async () => {
    const child = 'require("fs").appendFileSync("pids.log", process.pid + "\\n"); setInterval(() => {}, 999)';
    const body = `(await import("node:child_process")).execFileSync(process.execPath, ["-e", ${JSON.stringify(child)}]);`;
    const shop = shopFor("module", body, { timeout: "1s" });
    await expect(someMaps(shop)).rejects.toThrow("gave no answer within 1s");
    await until(() => !logged(shop, "pids.log").map(Number).some(isAlive));
  });
});

test.each([
  [({ rooms }) => trees({ seed: 1e9 * Math.random(), rooms }), /s\.json:\d+: .* two different maps for seed \d+/],
  [({ rooms }) => trees({ seed: 7, rooms }), /same map for every seed/],
  [() => ({ start: 2, rooms: [{ id: 1 }] }), /no usable map.*"start" is room 2/],
  [(request) => ({ ...trees(request), start: undefined }), /no "start".*start: any/],
])("generator %# is refused before the run", async (generate, message) => {
  const preparing = inShop(shopFor("module"), (maps) => maps.prepare(), { runner: functionRunner({ generate }) });
  await expect(preparing).rejects.toMatchObject(refusalOf(message));
});

test("a run of a command: how it is started, that it resumes after a failure, and that it makes no map twice", async () => {
  const body = `fs.appendFileSync("asked.log", seed + "\\n");
    if (rooms === 12 && fs.existsSync("broken") && fs.existsSync("../studies/history.db")) process.exit(3);
    ${CHATTER}`;
  const study = { goals: GOALS, buckets: [], maps: TINY };
  const source = { name: "gen", rooms: "10..24" };
  const shop = workshop({
    "game/gen.mjs": programText(body),
    "game/broken": "",
    "game/s.json": { ...study, source: { ...source, command: [...COMMAND, "$(touch hacked); *"] } },
    "built-in.json": { ...study, source: { ...source, generator: "branching" } },
  });
  const tune = ["tune", "game/s.json", "--workers", "2"];
  expect(await shop.run(...tune)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/failed 3 times on seed \d+, 12 rooms[\s\S]*To resume/),
  });
  rmSync(shop.path("game/broken"));
  const { buckets } = await shop.json("tune", "built-in.json", "--workers", "2");
  expect(await shop.json(...tune)).toMatchObject({ run: "s@1", buckets });

  // Beside the 8 that it is tried on, a command is asked for its first map again now and then, to show that it is in step.
  async function expectToAskFor(maps, run) {
    for (const log of ["game/asked.log", "game/pids.log"]) shop.write(log, "");
    expect((await shop.json(...tune)).run).toBe(run);
    const extra = logged(shop, "game/asked.log").length - maps - 8;
    expect([extra >= 0, extra <= 25]).toEqual([true, true]);
  }
  shop.write("game/s.json", shop.read("game/s.json").replace("area >= 42", "area >= 30"));
  await expectToAskFor(SAMPLE_SIZE, "s@2");
  shop.write("game/gen.mjs", `${shop.read("game/gen.mjs")}// edited`);
  await expectToAskFor(TINY.train + TINY.validation + TINY.test, "s@3");
  // It is started once for each worker, in the study's folder, and its arguments meet no shell.
  expect(logged(shop, "game/pids.log")).toHaveLength(2);
  expect(shop.has("game/hacked")).toBe(false);
});

test("the fingerprint covers an imported file, a watched file and the first answers", async () => {
  const shop = shopFor("module", MAKE, { watch: "data/*" });
  const files = { offset: "0", "data/table.txt": "a", "helper.mjs": "", "gen.mjs": 'import "./helper.mjs";' };
  for (const [name, text] of Object.entries(files)) shop.write(name, text);
  const generate = ({ seed, rooms }) => trees({ seed: seed + Number(shop.read("offset")), rooms });
  const fingerprint = async () =>
    (await inShop(shop, (maps) => maps.verify(), { runner: functionRunner({ generate }) }))[0];
  const seen = [await fingerprint()];
  for (const [name, text] of [
    ["unrelated", "x"],
    ["helper.mjs", "// x"],
    ["data/table.txt", "b"],
    ["offset", "1"],
  ]) {
    shop.write(name, text);
    seen.push(await fingerprint());
  }
  expect(seen.map((hash) => seen.indexOf(hash))).toEqual([0, 0, 2, 3, 4]);
});

describe.each(Object.keys(KINDS))("ten sources that name one %s", (kind) => {
  const [text, program] = KINDS[kind];
  const floors = Array.from({ length: 10 }, (_, floor) => ({
    ...program,
    ...SMALL,
    name: `floor${floor}`,
    settings: { loops: floor / 10 },
  }));

  test("share a process for each worker, get their own maps, and are named when they fail", async () => {
    const body = `if (rooms === 12 && settings.loops === 0.7 && fs.existsSync("broken")) process.exit(3); ${MAKE}`;
    const noteStart = 'fs.appendFileSync(new URL("starts.log", import.meta.url), "started\\n");';
    const gen = text(body).replace("const make", `${noteStart}\nconst make`);
    const shop = workshop({ "gen.mjs": gen, "s.json": { source: floors, goals: GOALS } });
    const use = async (maps) => {
      const made = await Promise.all(floors.map((_, source) => freshMaps(maps, 8, source)));
      for (const [source, { settings }] of floors.entries()) {
        for (const { request, map } of made[source])
          expect(map).toEqual(generated("branching", seedOf(request), roomsOf(request), settings));
      }
      expect(logged(shop, "starts.log")).toHaveLength(2);
      shop.write("broken", "");
      await expect(freshMaps(maps, 8, 7)).rejects.toThrow('the generator "floor7" failed 3 times');
    };
    await inShop(shop, use, { workers: 2 });
  });
});

test("a command that is shared is not restarted after an edit to a file that another of its sources watches", async () => {
  const source = [{ watch: "table.txt" }, {}].map((more) => ({ command: COMMAND, ...SMALL, ...more }));
  const gen = programText(once('fs.writeFileSync("table.txt", "b"); process.exit(3);'));
  const shop = workshop({ "gen.mjs": gen, "table.txt": "a", "s.json": { source, goals: GOALS } });
  await expect(inShop(shop, (maps) => freshMaps(maps, 20, 1))).rejects.toThrow("was edited during the run");
});

test("a program that is not there is named", async () => {
  await expect(someMaps(shopFor("command", MAKE, { command: ["no-such-engine"] }))).rejects.toMatchObject(
    refusalOf(/s\.json:\d+: cannot start "no-such-engine"/),
  );
});

test.each([
  ["export const generate = 1;", /s\.json:\d+: gen\.mjs needs a default export/],
  ["export default () => {};", /gen\.mjs returned nothing/],
  ["\nexport default (", /cannot load gen\.mjs:2: /],
])("the module %s is refused", async (text, message) => {
  const shop = shopFor("module");
  shop.write("gen.mjs", text);
  expect(await shop.refusal("tune", "s.json", "--workers", "1")).toMatch(message);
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
  const shop = workshop({ "gen.mjs": moduleText(body) });
  // One search soon gives up on the trick, so it takes several to try it on enough maps.
  for (const seed of [1, 2, 3, 4]) {
    shop.write("s.json", { source, goals: ["values.good == 1"], maps: TINY, seed });
    const [small] = (await shop.json(...TUNE)).buckets;
    expect(small).toMatchObject({ verdict: "no evidence", test: { gain: { mean: 0 } } });
  }
  const [{ loss, maps }] = await shop.json(
    "sql",
    `SELECT sum(loss * maps) / sum(maps) AS loss, sum(maps) AS maps FROM trials WHERE bucket = 'small' AND settings LIKE '%"trick":1%'`,
  );
  // Half of all seeds give a bad map, and three standard errors are allowed. Had the trick worked, the loss would be 0.
  expect(maps).toBeGreaterThan(30);
  expect(Math.abs(loss - 0.5)).toBeLessThan(1.5 / Math.sqrt(maps));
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

test("a command that cannot run twice at once gets a hint, and works once any of its sources has one instance", async () => {
  const alone = `if (!globalThis.locked) fs.mkdirSync("lock"); globalThis.locked = true; return make(seed, rooms);`;
  const mapsWith = (more) => {
    const source = [{ command: COMMAND }, { command: COMMAND, ...more }];
    const shop = workshop({ "gen.mjs": programText(alone), "s.json": { source, goals: GOALS } });
    return inShop(shop, (maps) => freshMaps(maps, 20), { workers: 2 });
  };
  await expect(mapsWith({})).rejects.toThrow('give it "instances: 1"');
  expect(await mapsWith({ instances: 1 })).toHaveLength(20);
});
