import { VERSION } from "../base/version.ts";
import type { Picker } from "../evaluate/judge.ts";
import type { BucketResult, Proposal, TestFigures } from "../evaluate/result.ts";
import { mapsIn } from "../evaluate/table.ts";
import { conditionText } from "../level/condition.ts";
import { PRESET_VERSION, type Preset, type Settings } from "../level/preset.ts";
import { termsOf } from "../level/score.ts";
import type { Sample, Sampler } from "../maps/sampler.ts";
import type { Watch } from "../maps/supply.ts";
import type { Findings } from "../search/bucket.ts";
import { bySourceName } from "../search/settings.ts";
import { isSeeded, pickerOf, presetSettings, type Study } from "../study/study.ts";
import type { Plan } from "./plan.ts";
import { examine, isBetter } from "./prove.ts";
import type { Nominee } from "./validate.ts";

export interface Contender {
  plan: Plan;
  folds: Findings["folds"];
  nominee: Nominee;
}

const NO_MAPS: TestFigures = { maps: 0, baseline: null, tuned: null, floor: null, gain: null };

/** Tests one bucket's nominee against the baseline, and gives the verdict. */
export async function concludeBucket(
  own: Contender,
  all: Contender[],
  drawn: Sample,
  sampler: Sampler,
  watch: Watch,
): Promise<BucketResult> {
  const { study } = sampler;
  const { plan, folds, nominee } = own;
  const { bucket, method, notes } = plan;
  const today = plan.whole ? plan.train : plan.only(drawn);
  const tomorrow = nominee.settings
    ? await sampler.redraw(today, "test", bucket, nominee.settings, Infinity, watch)
    : today;
  const others = all
    .filter((other) => other !== own && other.plan.method !== "untuned")
    .map((other) => ({ from: study.buckets[other.plan.bucket].name, picker: other.nominee.picker }));
  const { test, evidence } =
    mapsIn(today.flat()) > 0
      ? await examine({ study, bucket, nominee, folds, today, tomorrow, others }, sampler.supply.pool)
      : { test: NO_MAPS, evidence: undefined };

  const proposed = proposalOf(study, bucket, nominee.picker, nominee.settings);
  return {
    ...study.buckets[bucket],
    ...(isBetter(test) ? proposed : proposalOf(study, bucket, pickerOf(study.baseline, study, bucket))),
    verdict: isBetter(test) ? "better" : "no evidence",
    test,
    method,
    notes,
    proposed,
    evidence,
    insight: nominee.insight,
  };
}

function proposalOf(study: Study, bucket: number, { weights, rule }: Picker, chosen?: Settings[]): Proposal {
  const { minRooms } = study.buckets[bucket];
  // What the study fixes is the user's to keep; the preset carries only what was searched, now or for the baseline.
  const searched = study.sources.map((source, index) => {
    if (!isSeeded(source)) return {};
    const inherited = Object.entries(presetSettings(study.baseline, source, minRooms));
    const kept = inherited.filter(([name]) => !Object.hasOwn(source.settings, name));
    return { ...Object.fromEntries(kept), ...source.baseline, ...chosen?.[index] };
  });
  const settings = bySourceName(study, searched);
  return {
    weights: Object.fromEntries(termsOf(study.terms).map(({ fact }, at) => [fact, weights[at]])),
    rule: rule.map(conditionText),
    ...(Object.keys(settings).length > 0 && { settings }),
  };
}

export function presetOf(study: Study, run: string, fingerprint: string, buckets: BucketResult[]): Preset {
  return {
    version: PRESET_VERSION,
    special: study.special,
    terms: study.terms,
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
