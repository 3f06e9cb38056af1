import { digest } from "../base/digest.ts";
import { VERSION } from "../base/version.ts";
import { driftOf, factsHeld, shiftsOf } from "../evaluate/drift.ts";
import { frontOf } from "../evaluate/front.ts";
import { regenerationOf } from "../evaluate/regeneration.ts";
import type { BucketResult, TestFigures } from "../evaluate/result.ts";
import { shapesIn } from "../evaluate/tally.ts";
import { targetsFor } from "../evaluate/targets.ts";
import type { Preset } from "../level/preset.ts";
import type { Watch } from "../maps/map-source.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { enforces, presetWith, untunedPicker } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import { searchesSettings } from "../study/study.ts";
import { proposalOf, weighEvidence } from "./evidence.ts";
import { askFront, asProposal, settingsAtEdge, testPoint } from "./front.ts";
import type { Plan } from "./plan.ts";
import type { Proof } from "./prove.ts";
import { prove } from "./prove.ts";
import type { Entrant } from "./test-maps.ts";
import { passTestMaps, TestMaps } from "./test-maps.ts";
import type { Winner } from "./validate.ts";

const NO_MAPS: TestFigures = { maps: 0, baseline: null, weightsAlone: null, tuned: null, floor: null, gain: null };

/** Tests each bucket's winner against the baseline, and gives the verdicts. All the lists are by bucket. */
export async function conclude(
  plans: Plan[],
  winners: Winner[],
  maps: RunMaps,
  watch: Watch,
  remaking: Watch,
): Promise<BucketResult[]> {
  const { study } = maps;
  const ask = (bucket: number, accepted: Proof["accepted"], test: TestMaps) => {
    const others = winners.flatMap((other, at) =>
      at !== bucket && other.insight ? { from: study.buckets[at].name, picker: other.picker } : [],
    );
    const point = searchesSettings(study)
      ? testPoint(accepted.shipped, { picker: winners[bucket].ruled }, test)
      : undefined;
    return { point, proven: prove({ study, winner: winners[bucket], accepted, others }, test) };
  };

  // The winner is nearly always accepted whole, so its figures are gathered in the same pass as the evidence for it.
  const tests = plans.map(({ bucket }) => new TestMaps(maps, bucket));
  const verdicts = winners.map((winner, bucket) => weighEvidence(study, winner, tests[bucket]));
  const fronts = winners.map((winner, bucket) => askFront(study, winner, tests[bucket]));
  const asked = winners
    .map(proposalOf)
    .map((proposal, bucket) => ask(bucket, { proposal, shipped: proposal, described: proposal }, tests[bucket]));
  await passTestMaps(plans, tests, maps, watch, remaking);

  const accepted = verdicts.map((verdict) => verdict());
  const again = accepted.map((own, bucket) => {
    const essence = ({ picker, settings }: Entrant) => digest([picker, settings]);
    if (essence(own.shipped) === essence(own.proposal)) return undefined;
    const test = new TestMaps(maps, bucket);
    asked[bucket] = ask(bucket, own, test);
    return test;
  });
  if (again.some(Boolean)) await passTestMaps(plans, again, maps, {});

  const proven = asked.map((own) => own.proven());
  // A generator that is asked for one bucket's size may make a map of another's, which is an attempt all the same.
  const sizes = study.sources.map(({ name }, source) => ({
    name,
    sizes: proven.map(({ tuned }) => tuned[source].sizes),
  }));
  return plans.map(({ bucket, method, notes }): BucketResult => {
    const [winner, { figures, tuned }] = [winners[bucket], proven[bucket]];
    const { proposal, shipped, described, weightsProven } = accepted[bucket];
    const known = {
      ...{ ...study.buckets[bucket], method, notes, insight: winner.insight },
      proposed: asProposal(study, bucket, proposal),
      regeneration:
        enforces(study) || (study.goals.length === 0 && figures.evidence?.broken?.tuned.length)
          ? regenerationOf(sizes, study.buckets[bucket].minRooms, study.buckets[bucket + 1]?.minRooms ?? Infinity)
          : undefined,
    };
    if (figures.test.maps === 0) {
      const untuned = asProposal(study, bucket, { picker: untunedPicker(study, bucket) });
      return { ...known, ...untuned, verdict: "no evidence", weightsProven: study.taught !== undefined, test: NO_MAPS };
    }
    const point = asked[bucket].point?.();
    const others = fronts[bucket]
      .map((other) => other())
      .filter(({ settings }) => digest([settings]) !== digest([point?.settings]));
    return {
      ...known,
      ...asProposal(study, bucket, shipped),
      ...figures,
      weightsProven: weightsProven || study.taught !== undefined,
      conflicts: figures.targets?.some(({ verdict }) => verdict !== "met") ? winner.conflicts : undefined,
      ...(point && {
        drift: driftOf(shiftsOf(shapesIn(tuned), factsHeld(targetsFor(study, bucket)))),
        atEdge: settingsAtEdge(study, described.settings),
        front: frontOf([{ ...point, inPreset: true }, ...others.map((other) => ({ ...other, inPreset: false }))]),
      }),
    };
  });
}

export function presetOf(study: Study, run: string, fingerprint: string, buckets: BucketResult[]): Preset {
  return {
    ...presetWith(
      study,
      buckets.map(({ name, minRooms, rule, weights, settings }) => ({ name, minRooms, rule, weights, settings })),
    ),
    provenance: {
      run,
      fingerprint,
      dungeonTuner: VERSION,
      test: buckets.map(({ name, verdict, test }) => ({ bucket: name, verdict, ...test })),
    },
  };
}
