import { senseOf } from "../aims/aims.ts";
import { leadBy } from "../aims/ranking.ts";
import { statisticText } from "../aims/statistic.ts";
import type { FloorFigures } from "../floors/play-descent.ts";
import { gainsInTargets, playDescent } from "../floors/play-descent.ts";
import type { Preset } from "../level/preset.ts";
import type { StudyMaps } from "../maps/study-maps.ts";
import { floorName } from "../result/stored-figures.ts";
import { sum } from "../stats/averages.ts";
import type { Estimate } from "../stats/intervals.ts";
import { gapBetween } from "../stats/intervals.ts";
import type { Study } from "../study/study.ts";
import { floorsOf } from "../study/study.ts";
import type { Compared } from "./compare.ts";
import { sideBySide } from "./compare.ts";

/** One floor under two presets. */
export interface ComparedFloor extends Compared {
  floor: number;
  /** The share of games that get there. */
  reach: { first: number; second: number };
}

/** Plays games through all floors under each preset. The heroes soon differ, so the figures are not paired. */
export async function compareFloors(
  maps: StudyMaps,
  presets: [Preset, Preset],
  count?: number,
): Promise<ComparedFloor[]> {
  const descent = { split: "fresh", levels: count ?? maps.study.maps.test } as const;
  const firsts = await playDescent(maps, presets[0], descent);
  const seconds = await playDescent(maps, presets[1], descent);
  return floorsOf(maps.study).map((study, at) => comparedFloor(study, firsts[at], seconds[at]));
}

function comparedFloor(study: Study, first: FloorFigures, second: FloorFigures): ComparedFloor {
  const { floor } = first;
  const objective = objectiveOn(study, first.objective, second.objective);
  const gain = gapBetween(first.loss, second.loss);
  const inTargets = gainsInTargets(study, first, second);
  const lead = { targets: Math.sign(sum(inTargets)), objective: leadBy(objective?.gain), loss: leadBy(gain) };
  return {
    floor,
    name: floorName(floor),
    reach: { first: first.reach, second: second.reach },
    maps: first.begun,
    first: first.loss,
    second: second.loss,
    gain,
    objective,
    ...sideBySide(first, second, lead),
  };
}

function objectiveOn({ objective }: Study, first: Estimate | null, second: Estimate | null): Compared["objective"] {
  if (!objective || !first || !second) return undefined;
  const gain = senseOf(objective) > 0 ? gapBetween(second, first) : gapBetween(first, second);
  return { want: statisticText(objective), first: first.mean, second: second.mean, gain };
}
