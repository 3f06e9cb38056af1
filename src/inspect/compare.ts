import { aimsFor, needsPlays, objectiveGain } from "../evaluate/aims.ts";
import type { Contrast } from "../evaluate/contrast.ts";
import { contrastOf, verdictOf } from "../evaluate/contrast.ts";
import { shapeFigures } from "../evaluate/drift.ts";
import { Ledger, movedBetween } from "../evaluate/figures.ts";
import type { BucketResult } from "../evaluate/result.ts";
import { statisticText } from "../evaluate/statistic.ts";
import { type Estimate, gapBetween } from "../evaluate/statistics.ts";
import { gainIn } from "../evaluate/tally.ts";
import type { TargetFigures } from "../evaluate/targets.ts";
import { partOf } from "../execute/tabulate.ts";
import type { Preset } from "../level/preset.ts";
import { PARTS_OF } from "../maps/file-tables.ts";
import { playedSide, type StudyMaps, USUAL_PLAYS } from "../maps/study-maps.ts";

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
  dungeon: { fact: string; first: number; second: number; firstKept: number | null; secondKept: number | null }[];
  verdict: Comparison;
}

export type Comparison = "first is better" | "second is better" | "mixed" | "no evidence";

/** `contrast` is the second's over the first. */
const comparisonOf = (contrast: Contrast): Comparison =>
  (({ better: "second is better", worse: "first is better", mixed: "mixed", "no evidence": "no evidence" }) as const)[
    verdictOf(contrast)
  ];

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
  const ledgers = presets.map(() => Ledger.open(study, { shapes: true }));
  /** The buckets that some seed's map is in under one preset only. */
  const unpaired = new Set<number>();
  const sides = presets.map((preset) => playedSide(study, preset));
  for await (const { source, sides: judged } of maps.judgeFresh(sides, {
    maps: count,
    usual: needsPlays(study) ? USUAL_PLAYS : USUAL_MAPS,
  })) {
    const both = judged.map(({ picks }) => picks[0]);
    for (const map of both[0].ids.keys()) {
      const [bucket, other] = both.map((picks) => ledgers[0].bucketOf(picks, map));
      if (other !== bucket) unpaired.add(bucket).add(other);
      const key = both[0].keys.at(map);
      if (key !== undefined && methods[bucket] === "split" && !PARTS_OF.test.includes(partOf(key, study.seed)))
        continue;
      for (const [side, picks] of both.entries()) ledgers[side].add(source, picks, map, both[0]);
    }
  }

  return study.buckets.map(({ name }, bucket): Compared => {
    const [first, second] = ledgers.map((ledger) => ledger.figures(bucket));
    if (first.maps === 0 || second.maps === 0) {
      const [one, other] = [first, second].map(({ maps, loss }) => (maps > 0 ? loss : null));
      return {
        name,
        maps: first.maps + second.maps,
        first: one,
        second: other,
        gain: null,
        targets: [],
        dungeon: [],
        verdict: "no evidence",
      };
    }
    const gain = unpaired.has(bucket) ? gapBetween(first.loss, second.loss) : gainIn(ledgers[1].tallies[bucket]);
    const [keptFirst, keptSecond] = [movedBetween(second, first), movedBetween(first, second)].map(shapeFigures);
    const sideOf = ({ figure, verdict }: TargetFigures) => ({ figure, verdict });
    const { objective } = study;
    const further = objectiveGain(objective, second.objective, first.objective);
    return {
      objective: objective &&
        further &&
        first.objective &&
        second.objective && {
          want: statisticText(objective),
          first: first.objective.figure.mean,
          second: second.objective.figure.mean,
          gain: further,
        },
      ...{ name, maps: first.maps, first: first.loss, second: second.loss, gain },
      targets: first.targets.map((own, at) => ({
        want: own.want,
        first: sideOf(own),
        second: sideOf(second.targets[at]),
      })),
      dungeon: keptSecond.map(({ fact, before, after, kept }, at) => ({
        ...{ fact, first: before, second: after, firstKept: keptFirst[at].kept, secondKept: kept },
      })),
      verdict: comparisonOf(contrastOf(gain, aimsFor(study, bucket), second, first)),
    };
  });
}
