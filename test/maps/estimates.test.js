import { createWriteStream } from "node:fs";
import { expect, test } from "vitest";
import { Orders } from "../../src/maps/orders.ts";
import { RunMaps } from "../../src/maps/run-maps.ts";
import { withMaps } from "../../src/maps/study-maps.ts";
import { KeptMaps } from "../../src/store/kept-maps.ts";
import { mapsIn } from "../../src/tables/table.ts";
import { moduleText } from "../support/generators.js";
import { generated } from "../support/layouts.js";
import { lacksProgram } from "../support/needs.js";
import { studyOf } from "../support/run-maps.js";
import { GOALS, jsonLines, workshop } from "../support/workshop.js";

/** Runs `use` on a module's maps, each of which is said to take 1,000 seconds. */
function withSlowMaps(shop, seed, use) {
  const source = { module: shop.path("gen.mjs"), rooms: "10..29" };
  const study = studyOf({ source, seed, goals: GOALS, maps: { train: 200, validation: 100, test: 200 } });
  const kept = new KeptMaps(shop.path("h.db"));
  return withMaps(study, { workers: 1, kept }, async (maps) => {
    await maps.prepare();
    const make = async (order) => ({ ...(await maps.local.make(order)), seconds: 1000 * order.requests.length });
    return use(new RunMaps(maps, new Orders({ slots: 1, make, confirm: async () => {} }, kept)));
  });
}

test("the time to come counts the maps that miss their size", async () => {
  const shop = workshop({ "gen.mjs": moduleText("return make(seed, seed % 10 < 7 ? 30 : rooms);") });
  await withSlowMaps(shop, 1, async (maps) => {
    await maps.split("train");
    expect(maps.secondsFor("train")).toBe(0);
    expect(Math.abs(maps.secondsFor("validation", "test") / 1000 - 300 / 0.3)).toBeLessThan(200);
  });
});

test("a few maps that overshoot into a bucket which is not asked for cost no more than they lack", async () => {
  const shop = workshop({ "gen.mjs": moduleText("return make(seed, seed % 10 < 1 ? 30 : rooms);") });
  await withSlowMaps(shop, 1, async (maps) => {
    const [small] = await maps.split("train");
    expect(Math.round(mapsIn(small.flat()) / 20)).toBe(10);
  });
});

test("it leaves out the maps that are kept, but not those of another seed", async () => {
  const shop = workshop({ "gen.mjs": moduleText() });
  await withSlowMaps(shop, 1, (maps) => maps.split("test"));
  const toMake = (seed) =>
    withSlowMaps(shop, seed, async (maps) => {
      await maps.split("train");
      return [maps.secondsFor("validation", "test"), maps.secondsToRemake("test")].map((seconds) =>
        Math.round(seconds / 1000),
      );
    });
  expect([await toMake(1), await toMake(2)]).toEqual([
    [100, 200],
    [300, 200],
  ]);
});

test.skipIf(lacksProgram("mkfifo"))(
  "a file's fingerprint is that of the text which was analysed, in its one reading",
  async () => {
    const text = jsonLines([1, 2, 3].map((seed) => generated("bsp", seed, 12)));
    const shop = workshop({ "m.jsonl": text });
    await shop.launch("mkfifo", ["once.jsonl"]).done;
    createWriteStream(shop.path("once.jsonl")).end(text);
    const fingerprint = (name) =>
      withMaps(studyOf({ source: { files: shop.path(name) }, goals: GOALS }), { workers: 1 }, async (maps) => {
        await maps.prepare();
        return maps.inputs[0].fingerprint;
      });
    expect(await fingerprint("once.jsonl")).toBe(await fingerprint("m.jsonl"));
  },
);
