import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { startRedis } from "../../test/support/redis.js";
import { alternate, defaultStudyWith, inProject, launch, row, scratch, tuneAnew } from "./measure.js";

const MAPS = { train: 600, validation: 300, test: 600 };
const GENERATOR = `import { setTimeout as sleep } from "node:timers/promises";
import { toFile } from "${pathToFileURL(inProject("dist/src/dungeon/write.js"))}";
import { builtInGenerator } from "${pathToFileURL(inProject("dist/src/sources/generators/index.js"))}";
const generate = builtInGenerator("branching", {});
export default ({ seed, rooms }) => sleep(50, toFile(generate(seed, rooms)));`;

/** A whole run, with workers of one thread each that are already waiting. */
async function withWorkers(study, count, url) {
  const start = () =>
    launch(process.execPath, [inProject("dist/src/cli/main.js"), "worker", study, "--redis", url, "--workers", "1"]);
  const workers = Array.from({ length: count }, start);
  try {
    while (!workers.every(({ output, child }) => output.stderr.includes("Waiting") || child.exitCode !== null))
      await sleep(50);
    return await tuneAnew(study, "--redis", url, "--workers", "2");
  } finally {
    for (const { child } of workers) child.kill();
    await Promise.all(workers.map(({ done }) => done));
  }
}

export async function* machines(skip) {
  const server = await startRedis().catch(() => skip("the rows on many machines: they need redis-server"));
  if (!server) return;
  try {
    const slow = defaultStudyWith({ source: { module: scratch("slow.mjs", GENERATOR) }, maps: MAPS });
    const [eight, one] = await alternate(
      3,
      [8, 1].map((count) => () => withWorkers(slow, count, server.url)),
    );
    yield row("3,000 maps at 50 ms each, eight workers against one", "s", {
      ours: eight.seconds,
      peer: one.seconds,
      ratio: one.seconds / eight.seconds,
      atLeast: 7,
    });
    // With a generator that takes no time, what is left of the coordinator's work is the cost of each map to it.
    const [{ processor }] = await alternate(3, [() => withWorkers(defaultStudyWith({}), 1, server.url)]);
    yield row("Maps received, cached and analysed per second of the coordinator's processor time", "maps/s", {
      ours: 80_000 / processor,
    });
  } finally {
    await server.kill();
  }
}
