import { aimsFor, statisticsOf } from "../aims/aims.ts";
import { isPlayed } from "../aims/level-facts.ts";
import { Dice } from "../base/dice.ts";
import { roundedWeights } from "../optimize/weight-space.ts";
import { sum } from "../stats/averages.ts";
import type { OpenStep } from "../study/pickers.ts";
import { searchesSettings } from "../study/study.ts";
import type { Picker } from "../tables/picker.ts";
import { needsEveryLevel, PlayDesign } from "./play-design.ts";
import { byScore } from "./ranking.ts";
import { RuleSearch, type SearchContext } from "./rule-search.ts";

const FIRST_PLAYS = 30;
/** Each turn adds this share to the plays so far. */
const GROWTH = 0.5;
/** Before so many plays, a model that sees nothing to gain may just not have met it. */
const FEWEST_TO_REST = 300;
/** Where settings can move the aims too, the weights get only so many plays to show that they can. */
const FEWEST_BESIDE_SETTINGS = 120;
const RIVALS_TRIED = 24;

/**
 * Has the bot play training levels, by turns with a search of the weights on what its answers foresee. It ends when the
 * gain that is left would not show on the test maps, when the choice of room seems to move no aim, or at one play for each
 * training map. Returns the last leader.
 */
export async function searchByPlays(context: SearchContext, rule: OpenStep[], start: Picker): Promise<Picker> {
  const { study, bucket, log, fold } = context;
  const played = log.training.played(fold);
  const aims = aimsFor(study, bucket);
  const design = new PlayDesign(played, aims, rule, new Dice(`${study.seed} plays ${bucket} ${fold}`));
  const most = study.maps.train * played.tables.filter(({ length }) => length > 0).length;
  const statistics = statisticsOf(aims).filter(({ fact }) => isPlayed(fact));
  const fewestToJudge = searchesSettings(study) ? FEWEST_BESIDE_SETTINGS : FEWEST_TO_REST;
  let leader = start;
  const idleStatistics = () => statistics.filter((statistic) => design.showsNoEffect(statistic, leader));
  let hasEffect = false;
  for (let plays = 0, idle = 0; plays < most && !log.outOfTime; ) {
    const { rivals, regret } = design.rivalsOf(leader);
    idle = regret < 0.25 / Math.sqrt(study.maps.test) ? idle + 1 : 0;
    if (idle >= 2 && plays >= FEWEST_TO_REST) break;
    const levels = design.levels(leader, rivals, Math.min(most - plays, Math.max(FIRST_PLAYS, GROWTH * plays)));
    if (levels.length === 0) break;
    plays += sum(levels.map(({ rows }) => rows.length));
    await log.play((watch) => played.play(levels, leader.rule, watch));
    if (plays >= fewestToJudge && !hasEffect) {
      if (idleStatistics().length === statistics.length) break;
      hasEffect = true;
    }
    const starts = [
      leader,
      ...rivals.slice(0, RIVALS_TRIED).map(({ weights }) => ({ rule: leader.rule, weights: roundedWeights(weights) })),
    ];
    const [best] = await log.search({ stage: "plays", fold, comparable: false }, async (trials) => [
      await new RuleSearch(rule, trials).quick((await trials.evaluate(starts)).sort(byScore)[0].picker),
    ]);
    leader = best?.picker ?? leader;
  }
  if (!log.outOfTime) for (const statistic of idleStatistics()) played.ignoreRoomFor(statistic);
  if (needsEveryLevel(aims)) await log.play((watch) => played.playAll(leader, watch));
  return leader;
}
