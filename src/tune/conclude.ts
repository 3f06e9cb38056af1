import { VERSION } from "../base/version.ts";
import { stepText } from "../evaluate/picker.ts";
import { regenerationOf } from "../evaluate/regeneration.ts";
import type { BucketResult, Proposal, TestFigures } from "../evaluate/result.ts";
import type { MapSet } from "../evaluate/table.ts";
import { mapsIn } from "../evaluate/table.ts";
import type { Tally } from "../evaluate/tally.ts";
import { conditionText } from "../level/condition.ts";
import { PRESET_VERSION, type Preset } from "../level/preset.ts";
import type { Watch } from "../maps/map-source.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { enforcedGoals, enforcedStep, untunedPicker } from "../study/pickers.ts";
import { atAllSizes, carriedSettings, TODAY } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import { weighEvidence } from "./evidence.ts";
import type { Plan } from "./plan.ts";
import { isBetter, prove } from "./prove.ts";
import type { Entrant } from "./test-maps.ts";
import { TestMaps } from "./test-maps.ts";
import type { Winner } from "./validate.ts";

const NO_MAPS: TestFigures = { maps: 0, baseline: null, weightsAlone: null, tuned: null, floor: null, gain: null };

/** Tests each bucket's winner against the baseline, and gives the verdicts. All the lists are by bucket. */
export async function conclude(
  plans: Plan[],
  winners: Winner[],
  split: MapSet[],
  maps: RunMaps,
  watch: Watch,
): Promise<BucketResult[]> {
  const { study } = maps;
  const concluded = await Promise.all(
    plans.map((plan) => concludeBucket(plan, winners, split[plan.bucket], maps, watch)),
  );
  // A generator that is asked for one bucket's size may make a map of another's, which is an attempt all the same.
  const sources = study.sources.map(({ name }, source) => ({
    name,
    sizes: concluded.flatMap(({ tuned }) => tuned[source]?.sizes ?? []),
  }));
  return concluded.map(({ result }, bucket) => ({
    ...result,
    regeneration:
      enforcedStep(study) && regenerationOf(sources, result.minRooms, study.buckets[bucket + 1]?.minRooms ?? Infinity),
  }));
}

async function concludeBucket(
  plan: Plan,
  winners: Winner[],
  split: MapSet,
  maps: RunMaps,
  watch: Watch,
): Promise<{ result: BucketResult; tuned: Tally[] }> {
  const { study } = maps;
  const { bucket, method, notes } = plan;
  const winner = winners[bucket];
  const { settings, insight } = winner;
  const proposalOf = ({ picker, remade }: Entrant): Proposal => ({
    weights: picker.weights,
    rule: picker.rule.map(stepText),
    settings: carriedSettings(study, bucket, remade && settings ? atAllSizes(settings) : TODAY),
  });
  const known = {
    ...study.buckets[bucket],
    method,
    notes,
    proposed: proposalOf({ picker: winner.picker, remade: true }),
    insight,
  };
  const today = plan.whole ? plan.train : plan.only(split);
  if (mapsIn(today.flat()) === 0) {
    const untuned = proposalOf({ picker: untunedPicker(study, bucket) });
    return { result: { ...known, ...untuned, verdict: "no evidence", weightsProven: false, test: NO_MAPS }, tuned: [] };
  }

  const remade = settings && (await maps.remake(today, { split: "test", bucket, settings }, watch));
  const testMaps = new TestMaps(today, remade, plan.folds, maps.pool);
  const others = winners.flatMap((other, at) =>
    at !== bucket && other.insight ? { from: study.buckets[at].name, picker: other.picker } : [],
  );
  const accepted = await weighEvidence(study, bucket, winner, testMaps);
  const { test, evidence, tuned } = await prove({ study, bucket, winner, accepted, others }, testMaps);
  const verdict = isBetter(test) ? "better" : "no evidence";
  return {
    result: {
      ...known,
      ...proposalOf(accepted.shipped),
      verdict,
      weightsProven: accepted.weightsProven,
      test,
      evidence,
    },
    tuned,
  };
}

export function presetOf(study: Study, run: string, fingerprint: string, buckets: BucketResult[]): Preset {
  return {
    version: PRESET_VERSION,
    special: study.special,
    terms: study.terms,
    goals: enforcedGoals(study).map((goal) => ({ want: conditionText(goal), cost: goal.cost })),
    buckets: buckets.map(({ name, minRooms, rule, weights, settings }) => ({
      name,
      minRooms,
      rule,
      weights,
      settings,
    })),
    provenance: {
      run,
      fingerprint,
      dungeonTuner: VERSION,
      test: buckets.map(({ name, verdict, test }) => ({ bucket: name, verdict, ...test })),
    },
  };
}
