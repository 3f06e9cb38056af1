import { type Aims, aimsFor } from "../../aims/aims.ts";
import { decidingStep, onBalance } from "../../aims/ranking.ts";
import { digest } from "../../base/digest.ts";
import { unlessEmpty } from "../../dungeon/write.ts";
import { settingsOf } from "../../level/settings.ts";
import type { Candidate } from "../../measure/candidate.ts";
import { compareMeasured } from "../../measure/contrast.ts";
import { driftOf, shapeFigures } from "../../measure/drift.ts";
import { type Figures, type LevelFigures, shapeChanges } from "../../measure/figures.ts";
import type { Measured } from "../../measure/measure.ts";
import { mapsTallied } from "../../measure/tally.ts";
import { ifPutBackText } from "../../report/stored-sentences.ts";
import { namedPoints } from "../../result/pareto-front.ts";
import type { BucketResult, FrontPoint } from "../../result/result.ts";
import { frontMaps } from "../../search/settings/bucket-settings.ts";
import { effectsOf } from "../../search/settings/setting-effects.ts";
import { searchedIn } from "../../search/settings/settings-grid.ts";
import { type Study, searchesCounts, searchesSettings } from "../../study/study.ts";
import type { Winner } from "../winner.ts";
import type { TestedRound } from "./tested-round.ts";
import { written } from "./tuned-preset.ts";

// The part of a bucket's result that only a search of settings has.

const FAILURES_NAMED = 3;

/** Today's settings, the proposal's, and the best at other drifts, which are tried on only some of the test maps. */
export function frontCandidates(study: Study, { proposal, underToday, front }: Winner): Candidate[] {
  if (!searchesSettings(study)) return [];
  const others = front
    .filter(({ settings }) => digest([settings]) !== digest([proposal.settings]))
    .map((candidate) => ({ ...candidate, limit: frontMaps(study.maps.test) }));
  return [underToday, ...(proposal.settings ? [proposal] : []), ...others];
}

/** `before` and `after` are the bucket's figures under the baseline and under the preset. */
export function settingsResult(
  { study, winners, decisions, measured, replayed }: TestedRound,
  bucket: number,
  before: Figures,
  after: Figures,
) {
  const winner = winners[bucket];
  const { shipped, described, lost } = decisions[bucket];
  const aims = aimsFor(study, bucket);
  const hasSearchedSettings = (source: number) =>
    searchesCounts(study) || Object.keys(study.sources[source].ranges).length > 0;
  const pointOf = (candidate: Candidate, inPreset: boolean) => {
    const measurement = measured.of(candidate);
    const today = measured.of({ ...winner.underToday, limit: candidate.limit }).levels(bucket);
    const figures = {
      ...measurement.levels(bucket),
      loss: measurement.loss(bucket),
      maps: mapsTallied(measurement.tallies[bucket]),
    };
    return {
      ...written(study, candidate),
      ...pointFigures(today, figures, aims),
      typical: measurement.examples.of("typical", 2, hasSearchedSettings),
      inPreset,
    };
  };
  const point = pointOf(shipped, true);
  const overall = pointFigures(before, after, aims);
  // A bucket's edges hide a change of size, which the same seeds show. So the greater drift is the one to give.
  const { drift, dungeon } = overall.drift > point.drift ? overall : point;

  const failures = [...winner.failures];
  const others = frontCandidates(study, winner).flatMap((candidate) => {
    const error = measured.of(candidate).failure;
    if (error === undefined) return { candidate, point: pointOf(candidate, false) };
    failures.push({ settings: candidate.settings ?? {}, error });
    return [];
  });
  const preset = { candidate: shipped, point: replayed ? { ...point, ...overall, drift, dungeon } : point };
  const differs = ({ point: { settings } }: Offer) => digest([settings]) !== digest([point.settings]);
  const effects = winner.model && effectsOf(winner.model, shipped.settings);
  return {
    drift: replayed ? drift : overall.drift,
    atEdge: settingsAtEdge(study, described),
    effects: effects?.map(({ obstacle, ...effect }) => ({
      ...effect,
      holds: obstacle && ifPutBackText(study, obstacle),
    })),
    lost: unlessEmpty([...lost, ...winner.lost]),
    failures: failures.length > 0 ? { count: failures.length, examples: failures.slice(0, FAILURES_NAMED) } : undefined,
    front: namedPoints(study.buckets[bucket].name, frontOf(measured, preset, others.filter(differs))),
  } satisfies Partial<BucketResult>;
}

interface Offer {
  candidate: Candidate;
  point: Omit<FrontPoint, "name">;
}

/** Orders the points by drift. Besides the preset, it keeps only those that rank above all with less drift. */
function frontOf(measured: Measured, preset: Offer, others: Offer[]): Offer["point"][] {
  const leadOf = (offer: Offer, rival: Offer) => compareMeasured(measured, offer.candidate, rival.candidate).lead;
  const front: Offer[] = [];
  for (const offer of [preset, ...others].sort((a, b) => a.point.drift - b.point.drift))
    if (offer === preset || front.every((nearer) => onBalance(leadOf(offer, nearer)) > 0)) front.push(offer);
  return front.map((offer, at) =>
    at > front.indexOf(preset) ? { ...offer.point, beatsPresetIn: decidingStep(leadOf(offer, preset)) } : offer.point,
  );
}

function pointFigures(
  before: LevelFigures,
  after: LevelFigures & Pick<Figures, "loss" | "maps">,
  { targets, objective }: Aims,
) {
  const changes = shapeChanges(before, after);
  return {
    drift: driftOf(changes, targets).drift,
    loss: after.loss,
    maps: after.maps,
    dungeon: shapeFigures(changes),
    targets: after.targets.map(({ want, figure, verdict }) => ({ want, tuned: figure?.mean ?? null, verdict })),
    objective: objective && after.objective && { direction: objective.direction, tuned: after.objective.figure.mean },
  };
}

/** The settings that have moved to an end of a range with values between. */
const settingsAtEdge = (study: Study, { bucket, settings }: Candidate): BucketResult["atEdge"] =>
  searchedIn(study, bucket).flatMap(({ source, name, scale: { values, isOrdered }, today }) => {
    const value = settingsOf(settings, source)[name];
    const atEdge = (value === values[0] || value === values.at(-1)) && values.length > 2 && value !== today;
    return atEdge && isOrdered ? { source, setting: name, value: value as number } : [];
  });
