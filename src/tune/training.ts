import type { Moved } from "../evaluate/drift.ts";
import { funnelOf } from "../evaluate/funnel.ts";
import type { Totals } from "../evaluate/judge.ts";
import { ShapeMeans } from "../evaluate/shapes.ts";
import type { Table } from "../evaluate/table.ts";
import { mapsIn, sliceTables } from "../evaluate/table.ts";
import { targetsFor } from "../evaluate/targets.ts";
import { asLevels } from "../evaluate/weigh.ts";
import type { Lesson } from "../examples/lesson.ts";
import type { Remade } from "../maps/generator-supply.ts";
import type { Watch } from "../maps/map-source.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { Scorer } from "../maps/scorer.ts";
import { Objective } from "../search/objective.ts";
import type { Aim } from "../search/score.ts";
import { driftScore, readoutOf } from "../search/score.ts";
import type { TrainingMaps, WhichMaps } from "../search/trials.ts";
import { ruleAlone, untunedPicker } from "../study/pickers.ts";
import { searchesSettings } from "../study/study.ts";
import type { Plan } from "./plan.ts";

export function aimOf({ bucket, train }: Plan, { study, generators }: RunMaps): Aim {
  return {
    targets: targetsFor(study, bucket).map((target) => ({ ...target, at: study.targets.indexOf(target) })),
    // Files have as many test maps as training maps.
    sizes: train.map((tables, at) => ({
      train: mapsIn(tables),
      test: generators[at]?.wanted("test", bucket) || mapsIn(tables),
    })),
  };
}

export const movedBy = (today: Table[], remade: Table[]): Moved => ({
  before: ShapeMeans.of(today),
  after: ShapeMeans.of(remade),
});

/** A plan's training maps, as a search asks for them. */
export function trainingMaps(plan: Plan, maps: RunMaps, lesson?: Lesson, watch: Watch = {}): TrainingMaps {
  const { bucket, train, folds } = plan;
  const { study, generators, pool } = maps;
  const aim = aimOf(plan, maps);
  // The first stage narrows the maps to the rule with nothing enforced, and the second needs just that again.
  const plainScorers = [train, ...folds.map(({ rest }) => rest)].map((own) => new Scorer(own, pool));
  const today = ({ fold, from = 0, limit }: WhichMaps) =>
    (fold === undefined ? train : folds[fold - 1].rest).map((tables, at) => {
      if (limit === undefined || !generators[at]) return tables;
      const start = Math.max(0, Math.min(from, mapsIn(tables) - limit));
      return sliceTables(tables, start, start + limit);
    });
  return {
    count: (which) => mapsIn(today(which).flat()),
    async open(which, check) {
      const { settings, aimless, fold = 0, from, limit } = which;
      const before = today(which);
      const probe = from !== undefined;
      const changes = (source: number) => settings !== undefined && Object.hasOwn(settings, study.sources[source].name);
      const remade = await Promise.all(
        before.map((tables, source) =>
          settings && changes(source)
            ? maps.remake(source, tables, { split: "train", bucket, settings, probe }, { ...watch, check })
            : ({ tables } as Remade),
        ),
      );
      const after = remade.map(({ tables }) => tables);
      const error = remade.find((own) => own.error !== undefined)?.error;
      const levels = aimless ? [] : after.map((tables) => asLevels(tables, study.targets));
      const shapes = searchesSettings(study) ? before.map((tables, source) => movedBy(tables, after[source])) : [];
      const present = shapes.filter((_, source) => mapsIn(train[source]) > 0);
      const moved = present.length > 0 && driftScore(present, aim.targets);
      const funnels = after.map((tables, source) =>
        probe && changes(source) ? funnelOf(tables, untunedPicker(study, bucket).rule, study.goals) : undefined,
      );
      const readoutsOf = (totals: Totals[]) => totals.map((own, at) => readoutOf(own, shapes[at], funnels[at]));
      return new Objective(
        aimless ? plainScorers[fold] : new Scorer(levels, pool, study.targets.length),
        // How the weights do by themselves is asked under today's settings only.
        settings || lesson ? undefined : { rule: ruleAlone(study, bucket), scorer: plainScorers[fold] },
        aimless ? undefined : aim,
        ({ weights }, totals) => ({
          ...moved,
          ...(error !== undefined && { error }),
          ...(limit !== undefined && { readouts: readoutsOf(totals) }),
          ...(lesson && { surprise: lesson.surprise(bucket, weights) }),
        }),
      );
    },
  };
}
