import { requestOf } from "../../base/request.ts";
import type { Goal } from "../../core/preset/goals.ts";
import { bucketIndex, rulesOf, termsOf } from "../../core/preset/rules.ts";
import type { Survey } from "../../core/survey/survey.ts";
import type { Picks } from "../../evaluate/judge.ts";
import { judge } from "../../evaluate/judge.ts";
import { goalsStepOf, letsGuards, pickersOf, withoutGoals } from "../../evaluate/picker.ts";
import { regenerationOf } from "../../evaluate/regeneration.ts";
import { meanOf } from "../../evaluate/statistics.ts";
import { TableBuilder } from "../../evaluate/table-builder.ts";
import { lacksFor, type TableSpec } from "../../evaluate/table-spec.ts";
import { lossIn, mapsTallied, Tally, targetsIn } from "../../evaluate/tally.ts";
import type { TargetFigures } from "../../evaluate/targets.ts";
import { targetsFor, targetText } from "../../evaluate/targets.ts";
import type { Preset } from "../../level/preset.ts";
import type { ShownMap, StudyView } from "../messages.ts";

export interface Loaded extends Omit<ShownMap, "json"> {
  /** Undefined for one that is unusable. */
  map: Survey | undefined;
}

export interface Recounted {
  picks: Picks;
  buckets: {
    maps: number;
    loss: number;
    broken: number;
    attempts: number | undefined;
    targets: (TargetFigures & { want: string })[];
  }[];
}

/** Picks on a whole batch as the tuner does. Each map keeps its facts, so only the table is made again. */
export function recount(maps: Loaded[], preset: Preset, study: StudyView, goals: Goal[]): Recounted {
  const pickers = pickersOf(preset);
  const steps = pickers.flatMap(({ rule }) => rule);
  const enforced = goalsStepOf(preset);
  const measured = study.targets.map(({ fact }) => fact);
  const spec: TableSpec = {
    ...{ special: preset.special, terms: termsOf(preset.terms), goals, enforced: [enforced] },
    ...{ facts: [...withoutGoals(steps).map(({ fact }) => fact), ...measured], guarding: letsGuards(steps) },
    counting: rulesOf(preset).buckets.map(({ minRooms, counted }) => ({
      minRooms,
      counted: counted & enforced.counted,
    })),
  };
  const [builder, lackIn] = [new TableBuilder(spec), lacksFor(spec)];
  for (const { map, asked } of maps) {
    const rooms = map?.dungeon.rooms.length ?? asked ?? 0;
    builder.add(requestOf(0, asked ?? rooms), rooms, undefined, map && lackIn(map) ? undefined : map);
  }
  const picks = judge(builder.build(), pickers, { facts: measured, enforced });

  const targets = study.buckets.map((_, bucket) => targetsFor(study, bucket));
  const tallies = targets.map((own) => study.sources.map(() => new Tally({ pickers, targets: own })));
  for (const [at, { source }] of maps.entries())
    tallies[bucketIndex(study.buckets, picks.rooms[at])][source].add(picks, at);
  const sizes = study.sources.map((name, source) => ({ name, sizes: tallies.map((own) => own[source].sizes) }));
  return {
    picks,
    buckets: tallies.map((own, bucket) => ({
      maps: mapsTallied(own),
      loss: lossIn(own).mean,
      broken: meanOf(own.map(({ anyBroken }) => anyBroken)),
      attempts: regenerationOf(sizes, study.buckets[bucket].minRooms, study.buckets[bucket + 1]?.minRooms ?? Infinity)
        ?.mean,
      targets: targetsIn(own, targets[bucket]).map((figures, at) => ({
        ...figures,
        want: targetText(targets[bucket][at]),
      })),
    })),
  };
}
