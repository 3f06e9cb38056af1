import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { requestOf } from "../../src/base/map-id.ts";
import { StudyMaps } from "../../src/maps/study-maps.ts";
import { connect } from "../../src/redis/connection.ts";
import { runOnWorkers } from "../../src/redis/redis-runner.ts";
import { lend } from "../../src/redis/worker.ts";
import { readStudy } from "../../src/study/read-study.ts";
import { COMMAND, moduleText, programText } from "../support/generators.js";
import { generated } from "../support/layouts.js";
import { lacksProgram } from "../support/needs.js";
import { startRedis } from "../support/redis.js";
import { GOALS, until, workshop } from "../support/workshop.js";

const BODY = `if (seed === 13) return null;
  if (seed === 66) throw new Error("unlucky");
  if (seed === 77 && !fs.existsSync(new URL(import.meta.url + ".died"))) { fs.writeFileSync(new URL(import.meta.url + ".died"), ""); process.exit(1); }
  if (seed === 99) await new Promise(() => setInterval(() => {}, 1000));
  return make(seed, rooms, settings);`;
const settings = { loops: "0.0..1.0", bends: 0.9 };
const source = [
  { generator: "branching", settings },
  { module: "module.mjs", settings },
  { command: COMMAND, settings },
];

/** Each gives a runner for the study, and a way to stop whatever stands behind it. */
const RUNNERS = {
  local: async (maps) => ({ runner: maps.programs.runner, stop() {} }),
  async redis(maps) {
    const server = await startRedis();
    const stop = new AbortController();
    const worker = lend(maps.study, server.url, { workers: 2, signal: stop.signal, report() {} }).catch(() => {});
    const redis = await connect(server.url);
    const runner = await runOnWorkers(maps, redis);
    await until(() => runner.slots > 0);
    return {
      runner,
      async stop() {
        stop.abort();
        await worker;
        redis.disconnect();
        await server.kill();
      },
    };
  },
};

for (const [name, open] of Object.entries(RUNNERS)) {
  describe.skipIf(name === "redis" && lacksProgram("redis-server"))(`the ${name} runner`, () => {
    let maps;
    let runner;
    let stop;
    beforeAll(async () => {
      const shop = workshop({
        "s.json": { source, goals: GOALS },
        "module.mjs": moduleText(BODY),
        "gen.mjs": programText(BODY),
      });
      maps = new StudyMaps(readStudy(shop.path("s.json")), { workers: 2 });
      await maps.verify();
      ({ runner, stop } = await open(maps));
    });
    afterAll(async () => {
      await stop();
      await maps.close();
    });
    const run = (index, seeds, loops = 0.5) =>
      runner.run(maps.programs.generators[index], {
        source: index,
        settings: { loops, bends: 0.9 },
        requests: seeds.map((seed) => requestOf(seed, 12)),
      });
    const mapsOf = async (...args) => (await run(...args)).output.map((text) => JSON.parse(text));
    const expected = (seed, loops = 0.5) => generated("branching", seed, 12, { loops, bends: 0.9 });

    test("has a slot for each thread", () => {
      expect(runner.slots).toBe(2);
    });

    test.each([0, 1, 2])("answers each of many jobs for source %i with its own maps, in order", async (index) => {
      const jobs = Array.from({ length: 9 }, (_, at) => [[300 + at, 2 ** 31 - 1, 200 + at], at / 8]);
      expect(await Promise.all(jobs.map(([seeds, loops]) => mapsOf(index, seeds, loops)))).toEqual(
        jobs.map(([seeds, loops]) => seeds.map((seed) => expected(seed, loops))),
      );
      expect((await run(index, [1])).seconds).toBeGreaterThan(0);
    });

    test.each([1, 2])("passes on a failed map of source %i as null, and retries a crash", async (index) => {
      expect(await mapsOf(index, [1, 13, 77, 2])).toEqual([expected(1), null, expected(77), expected(2)]);
    });

    test.each([1, 2])("rejects, naming the seed, when source %i keeps failing, and works afterwards", async (index) => {
      await expect(run(index, [1, 66])).rejects.toThrow(/seed 66, 12 rooms[\s\S]*unlucky/);
      expect(await mapsOf(index, [5])).toEqual([expected(5)]);
    });

    test("rejects what is outstanding when it is closed, and whatever comes later", async () => {
      const outstanding = expect(run(2, [99])).rejects.toThrow(/stopped/);
      await run(0, [1]);
      await runner.close();
      await outstanding;
      await expect(run(2, [1])).rejects.toThrow(/stopped/);
    });
  });
}

test("closing the maps ends the reading of a program's files, and gives no hash of half of them", async () => {
  const shop = workshop({ "s.json": { source: { command: [process.execPath] }, goals: GOALS } });
  const maps = new StudyMaps(readStudy(shop.path("s.json")), { workers: 1 });
  const refused = expect(maps.programs.generators[0].pinFiles()).rejects.toThrow("was stopped");
  await maps.close();
  await refused;
});
