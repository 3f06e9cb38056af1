import { aimsFor, needsPlays, statisticsOf } from "../aims/aims.ts";
import { isPlayed } from "../aims/level-facts.ts";
import type { Statistic } from "../aims/statistic.ts";
import { Dice } from "../base/dice.ts";
import { digest } from "../base/digest.ts";
import type { Lesson } from "../examples/learn.ts";
import type { Weights } from "../level/preset.ts";
import type { Remade } from "../maps/map-source.ts";
import { type RunMaps, saltFor } from "../maps/run-maps.ts";
import type { ShapeChange } from "../measure/drift.ts";
import { botFailureUnder } from "../measure/play-picks.ts";
import type { Watch } from "../programs/cached-program.ts";
import type { Score } from "../result/score.ts";
import { PlayDesign } from "../search/play-design.ts";
import { PlayedMaps } from "../search/played-maps.ts";
import { driftScore, readoutOf } from "../search/ranking.ts";
import { scoreOf } from "../search/score-totals.ts";
import { Scorer } from "../search/scorer.ts";
import type { TrainingMaps, WhichMaps } from "../search/trial-log.ts";
import { trainingTieBreaks } from "../search/weights-alone.ts";
import { openRule, untunedPicker } from "../study/pickers.ts";
import { searchesCounts, searchesSettings } from "../study/study.ts";
import { funnelOf } from "../tables/goal-funnel.ts";
import { ShapeMeans } from "../tables/map-shapes.ts";
import type { Picker } from "../tables/picker.ts";
import type { Totals } from "../tables/picks.ts";
import { withLevelWeights } from "../tables/sampling-weights.ts";
import { type MapSet, mapsIn, sliceTables, type Table } from "../tables/table.ts";
import type { BucketPlan } from "./plan.ts";
import { aimOf } from "./search-aim.ts";

/** Weights explain the examples as well as the best do, within chance, while their surprise is at most this much more. */
const SURPRISE_ALLOWED = 2;
/** Under other settings, the plays that tune the picker anew, for each map. */
const PLAYS_TO_RETUNE = 0.5;

export const shapeChangeOf = (today: Table[], remade: Table[], source?: string): ShapeChange => ({
  source,
  before: ShapeMeans.of(today),
  after: ShapeMeans.of(remade),
});

/** A plan's training maps, as a search asks for them. */
export function trainingMaps(plan: BucketPlan, maps: RunMaps, lesson?: Lesson, watch: Watch = {}): TrainingMaps {
  const { bucket, train, folds } = plan;
  const { study, pool } = maps;
  const aim = aimOf(plan, maps);
  // These sum only the loss. They are kept, since a scorer remembers the contenders under its last rule.
  const plainScorers = [train, ...folds.map(({ rest }) => rest)].map((tables) => new Scorer(tables, pool));
  const statistics = statisticsOf(study);
  const plays = needsPlays(aimsFor(study, bucket));
  const playedByFold: PlayedMaps[] = [];
  const whole = (fold?: number) => (fold === undefined ? train : folds[fold - 1].rest);
  const played = (fold?: number) => (playedByFold[fold ?? 0] ??= new PlayedMaps(maps, whole(fold)));
  const cut = (all: MapSet, { from = 0, limit }: WhichMaps) =>
    all.map((tables, at) => {
      if (limit === undefined || (study.sources[at].kind === "files" && !searchesCounts(study))) return tables;
      const start = Math.max(0, Math.min(from, mapsIn(tables) - limit));
      return sliceTables(tables, start, start + limit);
    });

  /** The maps with what the bot makes of them. */
  async function withPlays(
    tables: MapSet,
    which: WhichMaps,
    check: () => void,
  ): Promise<{ all: MapSet; error?: string }> {
    const { settings, playing, fold, from, lap } = which;
    const under = { settings, salt: saltFor(study, "train", lap) };
    const playedMaps = settings ? new PlayedMaps(maps, tables, under) : played(fold);
    const watching = settings ? { check, played: watch.played } : { ...watch, check };
    const play = async (picker: Picker) => {
      await playedMaps.playAll(picker, watching);
      const goesByRoom = (statistic: Statistic) =>
        isPlayed(statistic.fact) && !played(fold).ignoringRoom.has(statistic);
      if (!settings || from !== undefined || !statisticsOf(aimsFor(study, bucket)).some(goesByRoom)) return;
      const dice = new Dice(`${study.seed} plays ${bucket} ${digest(settings)}`);
      const design = new PlayDesign(playedMaps, aimsFor(study, bucket), openRule(study, bucket), dice);
      const levels = design.levels(picker, design.rivalsOf(picker).rivals, PLAYS_TO_RETUNE * playedMaps.maps.length);
      await playedMaps.play(levels, picker.rule, watching);
    };
    const error = playing && (await botFailureUnder(settings, play(playing)));
    return { all: settings ? playedMaps.filled : cut(playedMaps.filled, which), error };
  }

  const examplesScore = (weights: Weights): Partial<Score> => {
    if (!lesson) return {};
    const surprise = lesson.surprise(bucket, weights);
    if (!study.objective || !study.taught) return { surprise };
    return {
      surprise,
      offExamples: Math.max(0, surprise - lesson.surprise(bucket, study.taught[bucket]) - SURPRISE_ALLOWED),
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
          settings
            ? maps.remake(source, tables, { split: "train", bucket, settings, probe }, { ...watch, check })
            : ({ tables } as Remade),
        ),
      );
      const made = remade.map(({ tables }) => tables);
      const { all: after = made, error: botError } = plays ? await withPlays(made, which, check) : {};
      const error = remade.find((result) => result.error !== undefined)?.error ?? botError;
      const shapes = searchesSettings(study)
        ? before.map((tables, at) => shapeChangeOf(tables, after[at], study.sources[at].name))
        : [];
      const present = shapes.filter((_, source) => mapsIn(train[source]) > 0);
      const moved = present.length > 0 && driftScore(present, aim.targets);
      const funnels = after.map((tables, source) =>
        probe && changes(source) ? funnelOf(tables, untunedPicker(study, bucket).rule, study.goals) : undefined,
      );
      const readoutsOf = (totals: Totals[]) =>
        totals.map((ofSource, at) => readoutOf(ofSource, shapes[at], funnels[at]));
      const scorer = aimless ? plainScorers[fold] : new Scorer(withLevelWeights(after, statistics), pool, true);
      const scores = async (pickers: Picker[]): Promise<Score[]> => {
        const [totals, tieBreaks] = await Promise.all([
          scorer.totals(pickers),
          settings ? [] : trainingTieBreaks(study, bucket, pickers, plainScorers[fold]),
        ]);
        return totals.map((bySource, at) => ({
          ...scoreOf(bySource, aimless ? undefined : aim),
          ...(tieBreaks.length > 0 && { tieBreak: tieBreaks[at] }),
          ...moved,
          ...(error !== undefined && { error }),
          ...(limit !== undefined && { readouts: readoutsOf(bySource) }),
          ...examplesScore(pickers[at].weights),
        }));
      };
      return { scorer, scores };
    },
  };
}
