import { digest } from "../base/digest.ts";
import type { Preset } from "../level/preset.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { adviceSampleFor } from "../maps/study-tables.ts";
import { asShipped, type Candidate, type PresetCandidate, type Recording } from "../measure/candidate.ts";
import type { Comparison } from "../measure/contrast.ts";
import { FreshMaps } from "../measure/fresh-maps.ts";
import { measure } from "../measure/measure.ts";
import type { Measurement } from "../measure/measurement.ts";
import type { Watch } from "../programs/cached-program.ts";
import type { BucketResult, RunResult } from "../result/result.ts";
import { weightsAloneCandidates } from "../search/weights-alone.ts";
import { pickerOf } from "../study/pickers.ts";
import { unfixedSettings } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import { bucketResults } from "./assemble/bucket-result.ts";
import { frontCandidates } from "./assemble/settings-result.ts";
import { borrowings, simplerPickers, withoutFolds } from "./assemble/test-evidence.ts";
import { presetBuckets, presetFrom } from "./assemble/tuned-preset.ts";
import { advanceOver, baselineOf, decide, type EarlierWinner, fallbackFor, shippable } from "./decide.ts";
import type { LossSoFar } from "./loss-so-far.ts";
import { type BucketPlan, splitMaps, type Watches } from "./plan.ts";
import type { Winner } from "./validate.ts";

/** Tests each bucket's winner, decides what ships, and gives the results. `advances` compare them with the `previous` round. */
export async function conclude(
  plans: BucketPlan[],
  validated: Winner[],
  maps: RunMaps,
  watches: Watches,
  previous?: RunResult,
  lossSoFar?: LossSoFar,
): Promise<{ buckets: BucketResult[]; advances: (Comparison | undefined)[] }> {
  const { study } = maps;
  const earlier = plans.map(({ bucket }) => previous && earlierWinner(previous, study, bucket));
  // One pass over the test maps is enough, unless it makes some winner give way to a fallback.
  for (let winners = validated; ; ) {
    const testMaps = splitMaps(plans, "test", maps, watches);
    const candidates = winners.flatMap((winner, bucket) => testCandidates(study, winner, winners, earlier[bucket]));
    const measured = await measure(candidates, testMaps, {
      paired: true,
      onChunk(chunk, pickedBy) {
        if (winners === validated) lossSoFar?.addTested(chunk, pickedBy(winners[chunk.bucket].proposal).picks);
      },
    });
    const fallbacks = winners.map((winner, bucket) => fallbackFor(measured, winner, earlier[bucket]));
    if (fallbacks.some(Boolean)) {
      winners = winners.map((winner, bucket) => fallbacks[bucket] ?? winner);
      continue;
    }
    const decisions = winners.map((winner) => decide(measured, study, winner));
    const needsReplay = testMaps.hasStrays && decisions.some(({ shipped }) => shipped.settings);
    const replayed = needsReplay
      ? await replay(presetFrom(study, presetBuckets(study, plans, decisions)), maps, watches.remaking)
      : undefined;
    return {
      buckets: bucketResults({ study, plans, winners, decisions, measured, replayed }),
      advances: winners.map((winner, bucket) => advanceOver(measured, winner, earlier[bucket])),
    };
  }
}

/** All that is tried on one bucket's test maps: what may ship, and what the result compares it with. */
export function testCandidates(study: Study, winner: Winner, winners: Winner[], earlier?: EarlierWinner): Candidate[] {
  const { proposal, underToday, firstStage } = winner;
  const baseline = baselineOf(study, proposal.bucket);
  const inFull: Recording = { reasons: true, aims: true, shapes: true };
  const mayShip = shippable(study, winner);
  const recorded = (candidates: Candidate[], record: Recording) =>
    candidates.map((candidate) => ({ ...candidate, record }));
  return [
    ...recorded([baseline, ...mayShip], inFull),
    ...recorded([...mayShip, ...mayShip.map(withoutFolds)], { examplesAgainst: baseline }),
    ...recorded(earlier ? [earlier.shipped] : [], { aims: true }),
    ...recorded(frontCandidates(study, winner), { aims: true, shapes: true, examplesAgainst: baseline }),
    ...recorded(
      frontCandidates(study, winner).map(({ limit }) => ({ ...underToday, limit })),
      { shapes: true },
    ),
    ...Object.values(simplerPickers(study, proposal.bucket)),
    ...borrowings(study, winner, winners).flatMap(({ borrowed, rival }) => [borrowed, rival]),
    ...weightsAloneCandidates(study, [...mayShip, underToday]),
    firstStage,
    underToday,
  ];
}

function earlierWinner({ preset, buckets }: RunResult, study: Study, bucket: number): EarlierWinner {
  const { settings, effects, insight } = buckets[bucket];
  const areTodays = digest([settings]) === digest([unfixedSettings(study, bucket)]);
  return {
    shipped: { bucket, picker: pickerOf(preset, study, bucket), settings: areTodays ? undefined : settings },
    effects,
    insight,
  };
}

/**
 * A game takes its settings by the size that it asks for, and its picker by the size that it gets. Where those differ,
 * the preset is tried once more on the test seeds, as a game would use it.
 */
async function replay(preset: Preset, { maps, study }: RunMaps, watch: Watch): Promise<Measurement> {
  const candidate: PresetCandidate = {
    ...asShipped(study, preset),
    adviceSample: adviceSampleFor(study, study.maps.test),
    plays: Infinity,
    record: { reasons: true, aims: true, shapes: true },
  };
  const testSeeds = new FreshMaps(maps, { maps: study.maps.test, usual: study.maps.test, run: { watch } });
  return (await measure([candidate], testSeeds)).of(candidate);
}
