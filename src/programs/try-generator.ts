import { slices } from "../base/collections.ts";
import { describeRequest, roomsOf } from "../base/map-id.ts";
import { requestsIn } from "../sources/requests.ts";
import type { GeneratorSource } from "../sources/source.ts";
import { settingsAt } from "../study/settings.ts";
import type { CachedProgram } from "./cached-program.ts";
import { type HashedMap, readAnswer } from "./map-answers.ts";
import type { MapsJob } from "./runner.ts";

const SEEDS_PER_SIZE = 2;
const ROUNDS = 8;

/** Checks that a user's generator gives one map per seed and that the seed matters, and returns those maps' hashes. */
export async function tryGenerator(
  generator: CachedProgram<MapsJob>,
  source: GeneratorSource,
  index: number,
): Promise<string[]> {
  const { study, runner } = generator.context;
  const ask = async (requests: number[]) => {
    const maps: HashedMap[] = [];
    for (const ofOneSize of slices(requests, SEEDS_PER_SIZE)) {
      const settings = settingsAt(study, source, roomsOf(ofOneSize[0]));
      // Straight to the runner: these answers wait for the program to start, which is no part of its pace.
      const { output } = await runner.run(generator, { source: index, settings, requests: ofOneSize });
      maps.push(...output.map((text) => readAnswer(text, source.tiles)));
    }
    return maps;
  };
  // Seeds are compared at one size, or a generator that ignores its seed would pass by obeying `rooms`.
  const { low, high } = source.rooms;
  const sizes = [Math.round((3 * low + high) / 4), high];
  const hashesBySize = sizes.map(() => new Set<string>());
  const maps: HashedMap[] = [];

  for (let round = 0; round < ROUNDS; round++) {
    const requests = sizes.flatMap((size, bucket) => {
      const rooms = { low: size, high: size, whole: true };
      const stream = { studySeed: 0, source: "", bucket, split: "fresh", rooms } as const;
      return requestsIn(stream, round * SEEDS_PER_SIZE, SEEDS_PER_SIZE);
    });
    // Backwards the second time, to catch a generator that remembers its last map.
    const [first, second] = await Promise.all([ask(requests), ask(requests.toReversed())]);
    second.reverse();
    for (const [at, { hash, problem }] of first.entries()) {
      if (hash !== second[at].hash) {
        throw generator.refusal(
          `gave two different maps for ${describeRequest(requests[at])}. A map must depend on the request alone: ` +
            "seed the random numbers anew for each request, clear what the last one left, and do not use the clock.",
        );
      }
      if (!problem) hashesBySize[Math.floor(at / SEEDS_PER_SIZE)].add(hash);
    }
    maps.push(...first);
    if (hashesBySize.some((hashes) => hashes.size > 1)) return maps.map(({ hash }) => hash);
  }
  const problems = maps.flatMap(({ problem }) => problem ?? []);
  throw generator.refusal(
    maps.length - problems.length > sizes.length
      ? 'gives the same map for every seed. Seed its random numbers with the request\'s "seed".'
      : `gave next to no usable map in ${maps.length} requests: ${problems[0]}`,
  );
}
