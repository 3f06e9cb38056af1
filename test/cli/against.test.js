import { expect, test } from "vitest";
import { readPreset } from "../../src/index.ts";
import { checkAgainst, storedIn } from "../../src/inspect/check-against.ts";
import { inMemoryStudy, tuneInMemory, withMapsInMemory } from "../support/in-memory.js";
import trees, { TREES } from "../support/trees.js";
import { workshop } from "../support/workshop.js";

const STUDY = {
  source: { module: "./g.mjs", rooms: "10..50" },
  goals: ["depthShare >= 0.9", "area >= 49"],
  targets: ["mean(area) >= 61"],
  maps: { train: 200, validation: 200, test: 2000 },
};
/** The generator, as if its code had been edited. */
const edited = (settings) => ({
  "g.mjs": `import trees from "./trees.mjs"; export default (r) => trees({ ...r, settings: ${JSON.stringify(settings)} });`,
});

const worseIn = (buckets) => [
  ...new Set(buckets.flatMap(({ changes }) => changes.filter(({ worse }) => worse).map(({ what }) => what))),
];

test("check --against fails on what an edit made clearly worse, from a run or a preset file", async () => {
  const shop = workshop({ ...TREES, ...edited({}), "s.json": STUDY });
  await shop.text("tune", "s.json");
  await shop.text("export", "s", "--out", "p.json");
  const commandFinds = async (name, maps) => {
    const { code, stdout } = await shop.run("check", "s.json", "--against", name, "--maps", maps, "--json");
    const { passed, buckets } = JSON.parse(stdout);
    expect([code, passed]).toEqual(worseIn(buckets).length > 0 ? [1, false] : [0, true]);
    return worseIn(buckets);
  };
  expect(await commandFinds("s", "2000")).toEqual([]);
  expect(await shop.text("check", "s.json", "--against", "p.json")).toMatch(
    /stored +now[\s\S]*Bad maps[\s\S]*map.loot[\s\S]*Nothing is clearly worse/,
  );
  shop.write("g.mjs", edited({ loot: 30 })["g.mjs"]);
  for (const name of ["s", "p.json"]) expect(await commandFinds(name, "100")).toEqual(["map.loot"]);

  const preset = readPreset(JSON.parse(shop.read("p.json")));
  const worseAfter = async (settings, count) => {
    const generate = (request) => trees({ ...request, settings });
    const { buckets } = await withMapsInMemory(inMemoryStudy(STUDY), { generate }, (maps) =>
      checkAgainst(maps, preset, storedIn(preset), count),
    );
    return worseIn(buckets);
  };
  expect(await worseAfter({ shrunk: 7 }, 2000)).toEqual(["bad maps"]);
  expect(await worseAfter({ least: 6, most: 8 }, 300)).toContain("mean(area) >= 61");
  expect((await worseAfter({ size: "scaled", scale: 0.7 }, 300)).join()).toContain("rooms");

  shop.write("t.json", { ...STUDY, goals: ["area >= 50"] });
  expect(await shop.refusal("check", "t.json", "--against", "p.json")).toMatch(/^p.json: .*other goals/);
  expect(await shop.refusal("check", "s.json", "--against", "classic")).toContain("no figures");
});

test("it fails when one floor of five drifts, though their mean does not", async () => {
  const source = [1, 2, 3, 4, 5].map((floor) => ({
    module: "./g.mjs",
    name: `floor${floor}`,
    rooms: "20..25",
    settings: { floor },
  }));
  const study = { ...STUDY, source, targets: [], maps: { train: 20, validation: 20, test: 100 } };
  const withLoot = (loot) => ({
    generate: ({ settings, ...request }) => trees({ ...request, settings: { loot: settings.floor === 2 ? loot : 10 } }),
  });
  const preset = readPreset((await tuneInMemory(study, withLoot(10))).result.preset);
  const worseWith = async (loot) => {
    const { buckets } = await withMapsInMemory(inMemoryStudy(study), withLoot(loot), (maps) =>
      checkAgainst(maps, preset, storedIn(preset), 100),
    );
    return worseIn(buckets);
  };
  expect(await worseWith(10)).toEqual([]);
  expect(await worseWith(18)).toEqual(["floor2: map.loot"]);
});

test("it fails when maps come out at a size that the run never saw", async () => {
  const study = { ...STUDY, targets: [], drift: "any", maps: { train: 100, validation: 100, test: 500 } };
  const shop = workshop({ ...TREES, ...edited({ size: "twelve" }), "s.json": study });
  await shop.text("tune", "s.json");
  shop.write("g.mjs", edited({ size: "any" })["g.mjs"]);
  expect(await shop.run("check", "s.json", "--against", "s", "--maps", "300")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("bad maps in large, no maps to"),
  });
});

test("compare says that the generator changed, and sets the stored figures side by side", async () => {
  const shop = workshop({
    ...TREES,
    ...edited({}),
    "s.json": { ...STUDY, maps: { train: 60, validation: 40, test: 100 } },
  });
  const first = await shop.json("tune", "s.json");
  expect((await shop.json("compare", "s@1", "s@1", "--maps", "50")).stored).toBeUndefined();
  shop.write("g.mjs", edited({ shrunk: 60 })["g.mjs"]);
  const second = await shop.json("tune", "s.json");
  const { changed, stored } = await shop.json("compare", "s@1", "s@2", "--maps", "50");
  expect(changed).toEqual(["g"]);
  expect([stored[0].first.bad, stored[0].second.bad]).toEqual(
    [first, second].map(({ buckets }) => buckets[0].test.tuned),
  );
  expect(await shop.text("compare", "s@1", "s@2", "--maps", "50")).toMatch(
    /^The generator changed[\s\S]*As stored, small/,
  );
});

test("--max-bad fails on a missed target", async () => {
  const study = (want) => ({ ...STUDY, goals: ["area >= 25"], targets: [want] });
  const shop = workshop({
    ...TREES,
    ...edited({}),
    "s.json": study("mean(depth) >= 40"),
    "t.json": study("mean(depth) >= 2"),
  });
  expect(await shop.run("check", "s.json", "--max-bad", "0.05")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("The target mean(depth) >= 40 is missed in small"),
  });
  await shop.text("check", "s.json");
  await shop.text("check", "t.json", "--max-bad", "0.05");
});
