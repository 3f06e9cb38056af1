import { digest } from "../base/digest.ts";
import { VERSION } from "../base/version.ts";
import { amountWithin, percent, plural, points, span } from "../base/wording.ts";
import { aimsFor } from "../evaluate/aims.ts";
import { onBalance } from "../evaluate/contrast.ts";
import { Ledger } from "../evaluate/figures.ts";
import { frontOf } from "../evaluate/front.ts";
import { goalText } from "../evaluate/loss.ts";
import { promisedIn } from "../evaluate/promised.ts";
import type { BucketResult, Failure, Lost, Proposal, RunResult, TestFigures } from "../evaluate/result.ts";
import type { Duel } from "../evaluate/shipping.ts";
import { contrastIn, gainsIn } from "../evaluate/shipping.ts";
import { PARTS } from "../execute/tabulate.ts";
import type { Preset } from "../level/preset.ts";
import { PARTS_OF } from "../maps/file-tables.ts";
import type { Watch } from "../maps/map-source.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { asTested } from "../search/conflicts.ts";
import { enforces, pickerOf, presetWith } from "../study/pickers.ts";
import { unfixedSettings } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import { searchesSettings } from "../study/study.ts";
import { type Accepted, proposalOf, weighEvidence } from "./evidence.ts";
import { askFront, asProposal, pointFigures, settingsAtEdge, testPoint } from "./front.ts";
import type { Plan } from "./plan.ts";
import type { Proof } from "./prove.ts";
import { prove } from "./prove.ts";
import { lenderOf, replay } from "./replay.ts";
import type { SoFar } from "./so-far.ts";
import type { Entrant } from "./test-maps.ts";
import { passTestMaps, TestMaps } from "./test-maps.ts";
import type { Winner } from "./validate.ts";

const NO_MAPS: TestFigures = { maps: 0, baseline: null, weightsAlone: null, tuned: null, floor: null, gain: null };
const FAILURES_NAMED = 3;

/** Tests each bucket's winner against the baseline, and gives the verdicts. All the lists are by bucket. `advances` set
 * the winners against the `previous` round's preset. */
export async function conclude(
  plans: Plan[],
  winners: Winner[],
  maps: RunMaps,
  watch: Watch,
  remaking: Watch,
  previous?: RunResult,
  soFar?: SoFar,
): Promise<{ buckets: BucketResult[]; advances: Duel[] }> {
  const { study } = maps;
  const ask = (bucket: number, accepted: Proof["accepted"], test: TestMaps) => {
    const others = winners.flatMap((other, at) =>
      at !== bucket && other.insight ? { from: study.buckets[at].name, picker: other.picker } : [],
    );
    const point = searchesSettings(study)
      ? testPoint(accepted.shipped, { picker: winners[bucket].ruled }, test)
      : undefined;
    return { point, ...prove({ study, winner: winners[bucket], accepted, others }, test) };
  };

  // The winner is nearly always accepted whole, so its figures are gathered in the same pass as the evidence for it.
  const tests = plans.map(({ bucket }) => new TestMaps(maps, bucket));
  const verdicts = winners.map((winner, bucket) => weighEvidence(study, winner, tests[bucket]));
  const fronts = winners.map((winner, bucket) => askFront(study, winner, tests[bucket]));
  const asked = winners
    .map(proposalOf)
    .map((proposal, bucket) => ask(bucket, { proposal, shipped: proposal, described: proposal }, tests[bucket]));
  const earlier = previous ? plans.map(({ bucket }) => entrantIn(previous, study, bucket)) : [];
  const advances = earlier.map((own, bucket) => tests[bucket].duel(proposalOf(winners[bucket]), own));
  if (soFar) soFar.tested = asked.map(({ tuned }) => tuned.map(({ loss }) => loss));
  await passTestMaps(plans, tests, maps, watch, remaking);

  const failed = winners.map(({ settings }, bucket) => tests[bucket].failureUnder(settings));
  const revised = winners.map((winner, bucket) =>
    failed[bucket].length > 0
      ? withoutSettings(winner, failed[bucket])
      : previous && isSetback(winner, advances[bucket], earlier[bucket], tests[bucket])
        ? backTo(earlier[bucket], previous.buckets[bucket], winner)
        : winner,
  );
  if (revised.some((own, bucket) => own !== winners[bucket]))
    return conclude(plans, revised, maps, { unplayed: watch.unplayed }, { unplayed: watch.unplayed }, previous);

  const accepted = verdicts.map((verdict) => verdict());
  const again = accepted.map((own, bucket) => {
    const essence = ({ picker, settings }: Entrant) => digest([picker, settings]);
    if (essence(own.shipped) === essence(own.proposal)) return undefined;
    const test = new TestMaps(maps, bucket);
    asked[bucket] = ask(bucket, own, test);
    return test;
  });
  if (again.some(Boolean)) await passTestMaps(plans, again, maps, { unplayed: watch.unplayed });

  const lenders = plans.map(({ bucket }) =>
    searchesSettings(study) ? lenderOf(plans, bucket, study.buckets) : undefined,
  );
  const shipped = accepted.map((own, bucket) =>
    asProposal(study, bucket, { ...own.shipped, settings: accepted[lenders[bucket] ?? bucket].shipped.settings }),
  );
  const played =
    tests.some(({ strays }) => strays) && accepted.some((own) => own.shipped.settings)
      ? await replay(presetFrom(study, shipped), maps, remaking)
      : undefined;
  const seen = plans.map(({ whole }) => (whole ? 1 : PARTS_OF.test.length / PARTS));
  const ledgers = [
    asked.map(({ baseline }) => baseline),
    asked.map(({ tuned }, bucket) =>
      tuned.map(
        (own, source) => (maps.generators[source] && plans[bucket].takes[source] && played?.[bucket][source]) || own,
      ),
    ),
  ].map((tallies) => new Ledger(study, tallies, seen));

  const buckets = plans.map(({ bucket, method, notes }): BucketResult => {
    const [winner, own, lender] = [winners[bucket], accepted[bucket], lenders[bucket]];
    const [before, after] = ledgers.map((ledger) => ledger.figures(bucket));
    const figures = asked[bucket].figures(ledgers[0], ledgers[1]);
    const aims = aimsFor(study, bucket);
    const regenerates = enforces(study) || (study.goals.length === 0 && after.broken > 0);
    const known = {
      ...{ ...study.buckets[bucket], ...shipped[bucket], method, insight: winner.insight },
      proposed: asProposal(study, bucket, own.proposal),
      weightsProven: (own.weightsProven && before.maps > 0) || study.taught !== undefined,
      settingsFrom: lender === undefined ? undefined : study.buckets[lender].name,
      regeneration: regenerates ? after.regeneration : undefined,
    };
    if (before.maps === 0) {
      const gained = `Under the tuned settings ${plural(after.maps, "test map")} came out at this size, ${percent(after.loss.mean)} of them bad.`;
      return {
        ...known,
        notes: [...notes, ...(after.maps > 0 ? [gained] : [])],
        verdict: "no evidence",
        test: NO_MAPS,
        dungeon: [],
      };
    }
    const point = asked[bucket].point?.();
    const front = fronts[bucket]();
    const others = front.points.filter(({ settings }) => digest([settings]) !== digest([point?.settings]));
    const described = pointFigures(before, after, aims);
    const { loss, maps: count, targets: met, objective } = described;
    const failures = [...winner.failures, ...front.failures];
    const lost = [...lostOnTest(own), ...winner.lost];
    return {
      ...{ ...known, ...figures, notes: [...notes, ...figures.notes], asked: after.asked || undefined },
      conflicts: winner.conflicts && figures.targets && asTested(winner.conflicts, aims.targets, figures.targets),
      ...(point && {
        // A bucket's edges hide a change of size, which the same seeds show.
        drift: Math.max(described.drift, played ? point.drift : 0),
        atEdge: settingsAtEdge(study, bucket, own.described.settings),
        effects: own.shipped.settings && winner.effects,
        lost: lost.length > 0 ? lost : undefined,
        failures:
          failures.length > 0 ? { count: failures.length, examples: failures.slice(0, FAILURES_NAMED) } : undefined,
        front: frontOf(known.name, [
          {
            ...point,
            ...(played && (described.drift > point.drift ? described : { loss, maps: count, targets: met, objective })),
            inPreset: true,
          },
          ...others.map((other) => ({ ...other, inPreset: false })),
        ]),
      }),
    };
  });
  return { buckets, advances };
}

function entrantIn({ preset, buckets }: RunResult, study: Study, bucket: number): Entrant {
  const { settings } = buckets[bucket];
  const areTodays = digest([settings]) === digest([unfixedSettings(study, bucket)]);
  return { picker: pickerOf(preset, study, bucket), settings: areTodays ? undefined : settings };
}

/** More time must not give a worse answer. In a cross-validation the earlier one has seen the test maps, and so proves nothing. */
function isSetback({ folds }: Winner, advance: Duel, earlier: Entrant, test: TestMaps): boolean {
  return folds.length === 0 && test.failureUnder(earlier.settings).length === 0 && onBalance(contrastIn(advance)) < 0;
}

function backTo({ picker, settings }: Entrant, { effects, insight }: BucketResult, winner: Winner): Winner {
  const lost = winner.settings
    ? [{ settings: winner.settings, why: "on the test maps they lose to the answer of the round before" }]
    : [];
  const ruled = settings ? winner.ruled : picker;
  return { ...winner, picker, ruled, settings, effects, insight, lost: [...lost, ...winner.lost] };
}

function withoutSettings(winner: Winner, failures: Failure[]): Winner {
  if (failures.length === 0) return winner;
  return { ...winner, picker: winner.ruled, settings: undefined, failures: [...failures, ...winner.failures] };
}

function lostOnTest({ proposal: { settings }, shipped, ofSettings }: Accepted): Lost[] {
  if (!settings || shipped.settings || !ofSettings) return [];
  const { inLoss, inObjective } = gainsIn(ofSettings);
  const gained = `on the test maps they gain ${inObjective ? amountWithin(inObjective) : `${points(inLoss.mean)} points (95% interval ${span(inLoss)})`}`;
  const but =
    contrastIn(ofSettings).inTargets < 0 ? "but take a target further off" : "which is not enough to be sure of";
  return [{ settings, why: `${gained}, ${but}` }];
}

const presetFrom = (study: Study, proposals: Proposal[]): Preset =>
  presetWith(
    study,
    proposals.map(({ rule, weights, settings }, bucket) => ({ ...study.buckets[bucket], rule, weights, settings })),
  );

export function presetOf(study: Study, run: string, fingerprint: string, buckets: BucketResult[]): Preset {
  return {
    ...presetFrom(study, buckets),
    provenance: {
      run,
      fingerprint,
      dungeonTuner: VERSION,
      test: buckets.map(({ name, verdict, test }) => ({ bucket: name, verdict, ...test })),
      figures: { goals: study.goals.map(goalText), buckets: buckets.flatMap((own) => promisedIn(own)) },
    },
  };
}
