import { type Aims, aimsFor, needsPlays, objectiveGain } from "../aims/aims.ts";
import type { Lead } from "../aims/ranking.ts";
import { decidingStep, onBalance, type RankingStep } from "../aims/ranking.ts";
import { statisticText } from "../aims/statistic.ts";
import type { TargetFigures } from "../aims/target.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import { partOf } from "../execute/tabulate.ts";
import type { Preset } from "../level/preset.ts";
import { PARTS_OF } from "../maps/file-tables.ts";
import type { StudyMaps } from "../maps/study-maps.ts";
import { asShipped, USUAL_PLAYS } from "../measure/candidate.ts";
import { compareLevels } from "../measure/contrast.ts";
import { shapeFigures } from "../measure/drift.ts";
import { type Figures, shapeChanges } from "../measure/figures.ts";
import { FreshMaps } from "../measure/fresh-maps.ts";
import { measure } from "../measure/measure.ts";
import type { BucketResult } from "../result/result.ts";
import { type Estimate, gapBetween } from "../stats/intervals.ts";
import type { MapLosses } from "../tables/picks.ts";

const USUAL_MAPS = 2000;

export interface Compared {
  name: string;
  maps: number;
  /** The two presets' losses, and how much less the second loses. Null without maps. */
  first: Estimate | null;
  second: Estimate | null;
  gain: Estimate | null;
  /** Where the study has one: its figure under each, and how much better the second does. */
  objective?: { want: string; first: number; second: number; gain: Estimate };
  /** Each target's figures under the two presets. */
  targets: { want: string; first: TargetFigures; second: TargetFigures }[];
  /** The facts of the whole map under each one's settings, and among the levels of each with nothing missed. */
  dungeon: {
    fact: string;
    first: number;
    second: number;
    firstKept: number | null;
    secondKept: number | null;
    /** Each source's means, where there are several. */
    sources?: { source: string; first: number; second: number }[];
  }[];
  /** The mean room count that generators were asked for. */
  asked?: number;
  verdict: (typeof WINNERS)[number];
  /** The step of the ranking at which they differ. */
  decidedBy?: RankingStep;
}

/** By the second preset's lead in the ranking, from -1 to 1. */
const WINNERS = ["first is better", "no evidence", "second is better"] as const;

function objectiveOf({ objective }: Aims, { objective: first }: Figures, { objective: second }: Figures) {
  const gain = objectiveGain(objective, second, first);
  if (!objective || !first || !second || !gain) return undefined;
  return { want: statisticText(objective), first: first.figure.mean, second: second.figure.mean, gain };
}

/**
 * Both presets on the same seeds, each with the generator settings that it carries. Files have no fresh maps, so
 * where a run split them (`methods`), only its test maps are used.
 */
export async function compare(
  maps: StudyMaps,
  presets: [Preset, Preset],
  count?: number,
  methods: BucketResult["method"][] = [],
): Promise<Compared[]> {
  const { study } = maps;
  const candidates = presets.map((preset) => asShipped(study, preset));
  const bucketOf = ({ rooms }: MapLosses, map: number) => bucketIndex(study.buckets, rooms[map]);
  /** The buckets that some seed's map is in under one preset only. */
  const unpaired = new Set<number>();
  const fresh = new FreshMaps(maps, { maps: count, usual: needsPlays(study) ? USUAL_PLAYS : USUAL_MAPS });
  const measured = await measure(candidates, fresh, {
    paired: true,
    only: (picks, map) =>
      picks.keys.length === 0 ||
      methods[bucketOf(picks, map)] !== "split" ||
      PARTS_OF.test.includes(partOf(picks.keys[map], study.seed)),
    onChunk(_, pickedBy) {
      const both = candidates.map((candidate) => pickedBy(candidate).picks as MapLosses);
      for (const map of both[0].ids.keys()) {
        const [bucket, other] = both.map((picks) => bucketOf(picks, map));
        if (other !== bucket) unpaired.add(bucket).add(other);
      }
    },
  });
  const measurements = candidates.map(measured.of);

  return study.buckets.map(({ name }, bucket): Compared => {
    const [first, second] = measurements.map((measurement) => measurement.figures(bucket));
    if (first.maps === 0 || second.maps === 0) {
      return {
        name,
        maps: first.maps + second.maps,
        first: first.maps > 0 ? first.loss : null,
        second: second.maps > 0 ? second.loss : null,
        gain: null,
        targets: [],
        dungeon: [],
        verdict: "no evidence",
      };
    }
    const gain = unpaired.has(bucket)
      ? gapBetween(first.loss, second.loss)
      : measurements[1].gainOver(measurements[0], bucket);
    const { lead } = compareLevels(gain, aimsFor(study, bucket), second, first);
    return {
      objective: objectiveOf(study, first, second),
      name,
      maps: first.maps,
      first: first.loss,
      second: second.loss,
      gain,
      asked: second.asked || undefined,
      ...sideBySide(first, second, lead),
    };
  });
}

type Side = Pick<Figures, "targets" | "shapes">;

/** The targets and the dungeon under each preset, and the verdict that the second one's `lead` gives. */
export function sideBySide(
  first: Side,
  second: Side,
  lead: Lead,
): Pick<Compared, "targets" | "dungeon" | "verdict" | "decidedBy"> {
  const [keptFirst, keptSecond] = [shapeChanges(second, first), shapeChanges(first, second)].map(shapeFigures);
  const withoutText = ({ figure, verdict }: TargetFigures) => ({ figure, verdict });
  return {
    targets: first.targets.map((target, at) => ({
      want: target.want,
      first: withoutText(target),
      second: withoutText(second.targets[at]),
    })),
    dungeon: keptSecond.map(({ fact, before, after, kept, sources }, at) => ({
      fact,
      first: before,
      second: after,
      firstKept: keptFirst[at].kept,
      secondKept: kept,
      sources: sources?.map((means) => ({ source: means.source, first: means.before, second: means.after })),
    })),
    verdict: WINNERS[1 + onBalance(lead)],
    decidedBy: decidingStep(lead),
  };
}
