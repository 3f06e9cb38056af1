import { Dice } from "../base/dice.ts";
import { digest } from "../base/digest.ts";
import { aimsFor, needsPlays, statisticsOf } from "../evaluate/aims.ts";
import type { Moved } from "../evaluate/drift.ts";
import { funnelOf } from "../evaluate/funnel.ts";
import type { Totals } from "../evaluate/judge.ts";
import { totalsOf } from "../evaluate/judge.ts";
import type { Picker } from "../evaluate/picker.ts";
import { ShapeMeans } from "../evaluate/shapes.ts";
import type { Statistic } from "../evaluate/statistic.ts";
import type { MapSet, Table } from "../evaluate/table.ts";
import { mapsIn, sliceTables } from "../evaluate/table.ts";
import { asLevels } from "../evaluate/weigh.ts";
import type { Lesson } from "../examples/lesson.ts";
import type { Weights } from "../level/preset.ts";
import type { Remade } from "../maps/generator-supply.ts";
import type { Watch } from "../maps/map-source.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { failureUnder } from "../maps/run-maps.ts";
import { Scorer } from "../maps/scorer.ts";
import type { Aim } from "../search/aim.ts";
import { attemptsIn } from "../search/aim.ts";
import { PlayDesign } from "../search/play-design.ts";
import { PlayedMaps } from "../search/played-maps.ts";
import type { Score } from "../search/score.ts";
import { driftScore, readoutOf } from "../search/score.ts";
import { Scoring } from "../search/scoring.ts";
import type { TrainingMaps, WhichMaps } from "../search/trials.ts";
import { openRule, ruleAlone, untunedPicker } from "../study/pickers.ts";
import { asksWeightsAlone, searchesSettings, sourceIndex } from "../study/study.ts";
import type { Plan } from "./plan.ts";

/** `today` are the maps by which the attempts are bounded. With `margin` it aims inside that bound, by as much as other maps may differ. */
export function aimOf({ bucket, train }: Plan, { study, generators }: RunMaps, today = train, margin = true): Aim {
  const [all, { targets, objective }] = [statisticsOf(study), aimsFor(study, bucket)];
  const placed = <Own extends Statistic>(own: Own) => ({
    ...own,
    at: all.indexOf(own),
    only: own.source === undefined ? undefined : sourceIndex(study, own.source),
  });
  const limitFor = (most: number) => {
    const error = most * Math.sqrt((2 * (most - 1)) / Math.min(study.maps.test, mapsIn(today.flat())));
    const untuned = untunedPicker(study, bucket);
    return Math.max(
      most - (margin ? error : 0),
      attemptsIn(asLevels(today, all).map((tables) => totalsOf(tables, untuned, true))),
    );
  };
  return {
    targets: targets.map(placed),
    objective: objective && placed(objective),
    maxAttempts: study.maxAttempts && limitFor(study.maxAttempts),
    // Files have as many test maps as training maps.
    sizes: train.map((tables, at) => ({
      train: mapsIn(tables),
      test: generators[at]?.wanted("test", bucket) || mapsIn(tables),
    })),
  };
}

/** Weights explain the examples as well as the best do, within chance, while their surprise is at most this much more. */
const SURPRISE_ALLOWED = 2;
/** Under other settings, the plays that tune the picker anew, for each map. */
const PLAYS_TO_RETUNE = 0.5;

export const movedBy = (today: Table[], remade: Table[], source?: string): Moved => ({
  source,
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
  const statistics = statisticsOf(study);
  const plays = needsPlays(aimsFor(study, bucket));
  const playedByFold: PlayedMaps[] = [];
  const whole = (fold?: number) => (fold === undefined ? train : folds[fold - 1].rest);
  const played = (fold?: number) => (playedByFold[fold ?? 0] ??= new PlayedMaps(maps, whole(fold)));
  const cut = (all: MapSet, { from = 0, limit }: WhichMaps) =>
    all.map((tables, at) => {
      if (limit === undefined || !generators[at]) return tables;
      const start = Math.max(0, Math.min(from, mapsIn(tables) - limit));
      return sliceTables(tables, start, start + limit);
    });

  /** The maps with what the bot makes of them. */
  async function withPlays(
    tables: MapSet,
    which: WhichMaps,
    check: () => void,
  ): Promise<{ all: MapSet; error?: string }> {
    const { settings, playing, fold, from } = which;
    const own = settings ? new PlayedMaps(maps, tables, settings) : played(fold);
    const watching = settings ? { check } : { ...watch, check };
    const play = async (picker: Picker) => {
      await own.playAll(picker, watching);
      if (!settings || from !== undefined) return;
      const dice = new Dice(`${study.seed} plays ${bucket} ${digest(settings)}`);
      const design = new PlayDesign(own, aimsFor(study, bucket), openRule(study, bucket), dice);
      const levels = design.levels(picker, design.rivalsOf(picker).rivals, PLAYS_TO_RETUNE * own.maps.length);
      await own.play(levels, picker.rule, watching);
    };
    const error = playing && (await failureUnder(settings, play(playing)));
    return { all: settings ? own.filled : cut(own.filled, which), error };
  }

  const tasteOf = (weights: Weights): Partial<Score> => {
    if (!lesson) return {};
    const surprise = lesson.surprise(bucket, weights);
    if (!study.objective || !study.taught) return { surprise };
    return {
      surprise,
      offTaste: Math.max(0, surprise - lesson.surprise(bucket, study.taught[bucket]) - SURPRISE_ALLOWED),
    };
  };

  return {
    aim,
    watch,
    played,
    count: (which) => mapsIn(cut(whole(which.fold), which).flat()),
    async open(which, check) {
      const { settings, aimless, fold = 0, from, limit } = which;
      const before = cut(whole(which.fold), which);
      const probe = from !== undefined;
      const changes = (source: number) => settings !== undefined && Object.hasOwn(settings, study.sources[source].name);
      const remade = await Promise.all(
        before.map((tables, source) =>
          settings && changes(source)
            ? maps.remake(source, tables, { split: "train", bucket, settings, probe }, { ...watch, check })
            : ({ tables } as Remade),
        ),
      );
      const made = remade.map(({ tables }) => tables);
      const { all: after = made, error: botError } = plays ? await withPlays(made, which, check) : {};
      const error = remade.find((own) => own.error !== undefined)?.error ?? botError;
      const shapes = searchesSettings(study)
        ? before.map((tables, at) => movedBy(tables, after[at], study.sources[at].name))
        : [];
      const present = shapes.filter((_, source) => mapsIn(train[source]) > 0);
      const moved = present.length > 0 && driftScore(present, aim.targets);
      const funnels = after.map((tables, source) =>
        probe && changes(source) ? funnelOf(tables, untunedPicker(study, bucket).rule, study.goals) : undefined,
      );
      const readoutsOf = (totals: Totals[]) => totals.map((own, at) => readoutOf(own, shapes[at], funnels[at]));
      return new Scoring(
        aimless ? plainScorers[fold] : new Scorer(asLevels(after, statistics), pool, true),
        // How the weights do by themselves is asked under today's settings only.
        settings || !asksWeightsAlone(study)
          ? undefined
          : { rule: ruleAlone(study, bucket), scorer: plainScorers[fold] },
        aimless ? undefined : aim,
        ({ weights }, totals) => ({
          ...moved,
          ...(error !== undefined && { error }),
          ...(limit !== undefined && { readouts: readoutsOf(totals) }),
          ...tasteOf(weights),
        }),
      );
    },
  };
}
