import type { Aims } from "../aims/aims.ts";
import { type Statistic, statisticText } from "../aims/statistic.ts";
import { type Target, targetText } from "../aims/target.ts";
import type { Weights } from "../level/preset.ts";
import type { Insight } from "../result/result.ts";
import type { Score } from "../result/score.ts";
import { byScore } from "../search/ranking.ts";
import type { Scorer } from "../search/scorer.ts";
import { sum } from "../stats/averages.ts";
import type { Picker } from "../tables/picker.ts";
import { mapsIn } from "../tables/table.ts";

const SWEEP = Array.from({ length: 41 }, (_, at) => at / 40);
const MIXES = Array.from({ length: 20 }, (_, at) => at / 20);

/** The weights with one of them set to `share`, and the others kept in proportion. */
function withShare(weights: Weights, term: string, share: number): Weights {
  const all = Object.entries(weights);
  const rest = sum(all.map(([fact, weight]) => (fact === term ? 0 : weight)));
  const scaled = (weight: number) => (1 - share) * (rest > 0 ? weight / rest : 1 / (all.length - 1));
  return Object.fromEntries(all.map(([fact, weight]) => [fact, fact === term ? share : scaled(weight)]));
}

type Sweeps = Pick<Insight, "sweeps" | "tolerance" | "ladder" | "aim">;
type Scores = (pickers: Picker[]) => Promise<Score[]>;

/** A loss within this of the tuned weights', or one map's, does as well. */
const LOSS_TOLERANCE = 0.005;
/** So does a target's gap within this share of its margin, which is about a standard error. */
const GAP_TOLERANCE = 0.25;

const lossTolerance = (maps: number) => Math.max(LOSS_TOLERANCE, 1 / Math.max(1, maps));

/** How the loss answers to each weight, and what each term adds. */
export async function sweepInLoss(picker: Picker, scorer: Scorer): Promise<Sweeps> {
  const tolerance = lossTolerance(mapsIn(scorer.maps.flat()));
  const scores: Scores = async (pickers) => (await scorer.losses(pickers)).map((loss) => ({ loss }));
  const swept = await sweep(picker, scores, (score, tuned) => score.loss <= tuned.loss + tolerance);
  return { ...inFigures(swept, () => undefined), tolerance };
}

/** The same by all the aims. The figures are those of the objective or, if that is not `movable`, of the target that moves most. */
export async function sweepInAims(
  picker: Picker,
  scores: Scores,
  aims: Aims,
  movable: Statistic[],
  maps: number,
): Promise<Sweeps> {
  const { targets, objective } = aims;
  const [tuned] = await scores([picker]);
  const tolerance = lossTolerance(maps);
  const leeway = (tuned.spread ?? 0) / Math.sqrt(maps);
  const doesAsWell = ({ gaps = [], lack = 0, loss }: Score) =>
    gaps.every((gap, at) => gap <= Math.max(0, tuned.gaps?.[at] ?? 0) + GAP_TOLERANCE) &&
    (objective ? lack <= (tuned.lack ?? 0) + leeway : loss <= tuned.loss + tolerance);
  const swept = await sweep(picker, scores, doesAsWell);
  if (objective && movable.includes(objective)) {
    const aim = { want: statisticText(objective), train: tuned.objective ?? null };
    return { ...inFigures(swept, (score) => score.objective), tolerance, aim };
  }
  const swingOf = (target: Target) => {
    const gaps = swept.sweeps.flatMap(({ curve }) =>
      curve.map(({ score }) => score.gaps?.[targets.indexOf(target)] ?? 0),
    );
    return Math.max(...gaps) - Math.min(...gaps);
  };
  const [want] = targets
    .filter((target) => movable.includes(target))
    .sort((a, b) => swingOf(b) - swingOf(a))
    .map(targetText);
  const figureIn = (score: Score) => score.targets?.[want];
  return { ...inFigures(swept, figureIn), tolerance, aim: { want, train: figureIn(tuned) ?? null } };
}

function inFigures(
  { sweeps, ladder }: Awaited<ReturnType<typeof sweep>>,
  figureIn: (score: Score) => number | null | undefined,
) {
  const figuresOf = (score: Score) => ({ loss: score.loss, figure: figureIn(score) });
  return {
    sweeps: sweeps.map(({ curve, ...range }) => ({
      ...range,
      curve: curve.map(({ weight, score }) => ({ weight, ...figuresOf(score) })),
    })),
    ladder: ladder.map(({ term, score }) => ({ term, ...figuresOf(score) })),
  };
}

async function sweep(picker: Picker, scores: Scores, doesAsWell: (score: Score, tuned: Score) => boolean) {
  const terms = Object.keys(picker.weights);
  const scoresOf = (proposals: Weights[]) => scores(proposals.map((weights) => ({ rule: picker.rule, weights })));

  const sweepOne = async (term: string) => {
    const tuned = picker.weights[term];
    const shares = [...new Set([...SWEEP, tuned])].sort((a, b) => a - b);
    const found = await scoresOf(
      shares.map((share) => (share === tuned ? picker.weights : withShare(picker.weights, term, share))),
    );
    const centre = shares.indexOf(tuned);
    const edge = (step: number) => {
      let at = centre;
      while (found[at + step] && doesAsWell(found[at + step], found[centre])) at += step;
      return shares[at];
    };
    return { term, low: edge(-1), high: edge(1), curve: shares.map((weight, at) => ({ weight, score: found[at] })) };
  };
  const sweeps = await Promise.all(terms.map(sweepOne));

  let weights = withShare(picker.weights, terms[0], 1);
  const ladder = [{ term: terms[0], score: (await scoresOf([weights]))[0] }];
  while (ladder.length < terms.length) {
    const unused = terms.filter((fact) => !ladder.some(({ term }) => term === fact));
    const options = unused.flatMap((term) =>
      MIXES.map((share) => ({ term, weights: withShare(weights, term, share) })),
    );
    const found = await scoresOf(options.map((option) => option.weights));
    const [score] = found.toSorted(byScore);
    const best = options[found.indexOf(score)];
    weights = best.weights;
    ladder.push({ term: best.term, score });
  }
  return { sweeps, ladder };
}
