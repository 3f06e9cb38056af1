import { requestOf } from "../../base/request.ts";
import type { Goal } from "../../core/preset/goals.ts";
import { rulesOf, termsOf } from "../../core/preset/rules.ts";
import type { Survey } from "../../core/survey/survey.ts";
import { type Figures, Ledger } from "../../evaluate/figures.ts";
import type { Picks } from "../../evaluate/judge.ts";
import { judge } from "../../evaluate/judge.ts";
import { goalsStepOf, letsGuards, pickersOf, withoutGoals } from "../../evaluate/picker.ts";
import { Reader, requireUsable } from "../../evaluate/reading.ts";
import { UNASKED } from "../../evaluate/sizes.ts";
import { TableBuilder } from "../../evaluate/table-builder.ts";
import { lacksFor, type TableSpec } from "../../evaluate/table-spec.ts";
import type { Preset } from "../../level/preset.ts";
import type { ShownMap, StudyView } from "../messages.ts";

export interface Loaded extends Omit<ShownMap, "json"> {
  /** Undefined for one that is unusable. */
  map: Survey | undefined;
  problem?: string;
}

export interface Recounted {
  picks: Picks;
  buckets: Figures[];
}

/**
 * Picks on a batch as the tuner does. Each map keeps its facts, so only the table is made again. Once the batch
 * `isWhole`, it refuses maps that cannot answer.
 */
export function recount(maps: Loaded[], preset: Preset, study: StudyView, goals: Goal[], isWhole = true): Recounted {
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
  const readers = study.sources.map(() => new Reader(spec));
  for (const { map, asked, source, caption, problem } of maps) {
    const rooms = map?.dungeon.rooms.length ?? asked ?? 0;
    const lack = map ? lackIn(map) : problem;
    readers[source].see(map?.dungeon, lack && `${caption}: ${lack}`);
    builder.add(requestOf(0, asked ?? UNASKED), rooms, undefined, lack ? undefined : map);
  }
  if (isWhole)
    requireUsable(
      [{}],
      readers.map(({ reading }) => reading),
      spec,
    );
  const picks = judge(builder.build(), pickers, { facts: measured, enforced });
  const ledger = Ledger.open({ ...study, sources: study.sources.map((name) => ({ name })) }, { pickers });
  for (const [at, { source }] of maps.entries()) ledger.add(source, picks, at);
  return { picks, buckets: study.buckets.map((_, bucket) => ledger.figures(bucket)) };
}
