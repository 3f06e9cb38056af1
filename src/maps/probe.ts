import { digest } from "../base/digest.ts";
import { slices } from "../base/flow.ts";
import { describeRequest, roomsOf } from "../base/request.ts";
import { VERSION } from "../base/version.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import type { Crew } from "../execute/crew.ts";
import type { LocalMaker } from "../execute/local-maker.ts";
import { type Answer, readAnswer } from "../sources/programs/answers.ts";
import { requestsIn } from "../sources/requests.ts";
import type { GeneratorSource, SettingsBySize } from "../sources/source.ts";

const SEEDS_PER_SIZE = 2;
const ROUNDS = 8;

/**
 * Checks that a generator gives one map per seed and that the seed matters, and returns its fingerprint:
 * a hash of its files and of its answers.
 */
export async function probe(maker: LocalMaker, index: number, today: SettingsBySize): Promise<string> {
  const [source, crew] = [maker.study.sources[index] as GeneratorSource, maker.crews[index] as Crew];
  if (source.kind === "generator") return digest([VERSION, source.generator]);
  const refuse = (why: string) => crew.refusal(why);
  const program = await crew.pin();
  const ask = async (requests: number[]) => {
    const answers: Answer[] = [];
    for (const ofOneSize of slices(requests, SEEDS_PER_SIZE)) {
      const { settings } = today[bucketIndex(today, roomsOf(ofOneSize[0]))];
      answers.push(
        ...(await maker.make({ source: index, settings, requests: ofOneSize })).output.map((text) =>
          readAnswer(text, source.tiles),
        ),
      );
    }
    return answers;
  };
  // Seeds are compared at one size, or a generator that ignores its seed would pass by obeying `rooms`.
  const { low, high } = source.rooms;
  const sizes = [Math.round((3 * low + high) / 4), high];
  const seen = sizes.map(() => new Set<string>());
  const answers: Answer[] = [];

  for (let round = 0; round < ROUNDS; round++) {
    const requests = sizes.flatMap((size, bucket) => {
      const stream = {
        studySeed: 0,
        source: "",
        bucket,
        split: "fresh",
        rooms: { low: size, high: size, whole: true },
      } as const;
      return requestsIn(stream, round * SEEDS_PER_SIZE, SEEDS_PER_SIZE);
    });
    // Backwards the second time, to catch a generator that remembers its last map.
    const [first, second] = await Promise.all([ask(requests), ask(requests.toReversed())]);
    second.reverse();
    requests.forEach((request, at) => {
      if (first[at].hash !== second[at].hash) {
        throw refuse(
          `gave two different maps for ${describeRequest(request)}. A map must depend on the request alone: ` +
            "seed the random numbers anew for each request, and do not use the clock.",
        );
      }
      if (!first[at].problem) seen[Math.floor(at / SEEDS_PER_SIZE)].add(first[at].hash);
    });
    answers.push(...first);
    if (seen.some((maps) => maps.size > 1)) {
      return digest([...program, answers.map(({ hash }) => hash)]);
    }
  }
  if (answers.filter(({ problem }) => !problem).length > sizes.length) {
    throw refuse('gives the same map for every seed. Seed its random numbers with the request\'s "seed".');
  }
  throw refuse(
    `gave next to no usable map in ${answers.length} tries: ${answers.find(({ problem }) => problem)?.problem}`,
  );
}
