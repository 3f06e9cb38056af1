import { VERSION } from "../base/version.ts";
import type { Picker } from "../evaluate/judge.ts";
import type { BucketResult, Proposal, TestFigures } from "../evaluate/result.ts";
import type { MapSet } from "../evaluate/table.ts";
import { mapsIn } from "../evaluate/table.ts";
import { conditionText } from "../level/condition.ts";
import type { SettingsBySource } from "../level/preset.ts";
import { PRESET_VERSION, type Preset } from "../level/preset.ts";
import type { Watch } from "../maps/map-source.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { atAllSizes, carriedSettings } from "../study/settings.ts";
import { pickerOf, type Study } from "../study/study.ts";
import type { Plan } from "./plan.ts";
import { isBetter, prove } from "./prove.ts";
import type { Winner } from "./validate.ts";

const NO_MAPS: TestFigures = { maps: 0, baseline: null, tuned: null, floor: null, gain: null };

/** Tests one bucket's winner against the baseline, and gives the verdict. `winners` holds every bucket's. */
export async function concludeBucket(
  plan: Plan,
  winners: Winner[],
  split: MapSet,
  maps: RunMaps,
  watch: Watch,
): Promise<BucketResult> {
  const { study } = maps;
  const { bucket, method, notes } = plan;
  const winner = winners[bucket];
  const { settings, insight } = winner;
  const today = plan.whole ? plan.train : plan.only(split);
  const tuned = settings ? await maps.remake(today, { split: "test", bucket, settings }, watch) : today;
  const others = winners.flatMap((other, at) =>
    at !== bucket && other.insight ? { from: study.buckets[at].name, picker: other.picker } : [],
  );
  const { test, evidence } =
    mapsIn(today.flat()) > 0
      ? await prove({ study, plan, winner, today, tuned, others }, maps.pool)
      : { test: NO_MAPS, evidence: undefined };

  const proposalOf = ({ weights, rule }: Picker, chosen?: SettingsBySource): Proposal => ({
    weights,
    rule: rule.map(conditionText),
    settings: carriedSettings(study, bucket, chosen && atAllSizes(chosen)),
  });
  const proposed = proposalOf(winner.picker, settings);
  return {
    ...study.buckets[bucket],
    ...(isBetter(test) ? proposed : proposalOf(pickerOf(study.baseline, study, bucket))),
    verdict: isBetter(test) ? "better" : "no evidence",
    ...{ test, method, notes, proposed, evidence, insight },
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
