import { type Aims, senseOf, statisticsOf } from "../aims/aims.ts";
import { isPlayed } from "../aims/level-facts.ts";
import { isMean, type Statistic } from "../aims/statistic.ts";
import type { Dice } from "../base/dice.ts";
import { normalise, randomWeights } from "../optimize/weight-space.ts";
import { average } from "../stats/averages.ts";
import { fixedAt, type OpenStep } from "../study/pickers.ts";
import type { Picker } from "../tables/picker.ts";
import { type PlayedMap, PlayedMaps } from "./played-maps.ts";

const PICKERS = 120;
const MAPS_TO_COMPARE = 300;
const DRAWS = 24;
const LEVELS_A_MAP = 3;
/** Two pickers whose figures differ by so many standard errors show that the choice of room matters. */
const SIGN_OF_EFFECT = 2.5;

/** Chooses the levels that a bot plays next: those on which the best picker so far differs from others that may be the best. */
export class PlayDesign {
  /** The position of the next map to choose levels from. */
  #next = 0;

  constructor(
    readonly played: PlayedMaps,
    readonly aims: Aims,
    readonly rule: OpenStep[],
    readonly dice: Dice,
  ) {}

  /**
   * The best pickers in some scenarios that the plays so far allow (Thompson sampling), and what the leader loses to them on
   * average, in standard deviations of one play. Where that cannot be told, the rivals are any, and it is infinite.
   */
  rivalsOf(leader: Picker): { rivals: Picker[]; regret: number } {
    const { played, dice, aims } = this;
    const pickers = Array.from({ length: PICKERS }, (_, at) => this.#near(leader, at % 2 ? 1 : 0.6 * dice.next()));
    const { objective } = aims;
    if (!objective || !isPlayed(objective.fact) || !isMean(objective)) return { rivals: pickers, regret: Infinity };
    const { regression, scale } = played.fit(objective);
    if (scale === 0) return { rivals: pickers, regret: Infinity };
    const [leading, ...others] = this.#meanTerms([leader, ...pickers]);
    const draws = Array.from({ length: DRAWS }, () => {
      const surface = regression.sample(dice.next);
      const gains = others.map((terms) => senseOf(objective) * (surface(terms) - surface(leading)));
      const most = Math.max(...gains);
      return { rival: pickers[gains.indexOf(most)], regret: Math.max(0, most) };
    });
    const rivals = draws.map(({ rival }) => rival);
    if (aims.targets.length > 0) return { rivals: [...rivals, ...pickers.slice(0, DRAWS)], regret: Infinity };
    return { rivals, regret: average(draws.map(({ regret }) => regret)) / Math.sqrt(regression.noise) };
  }

  /**
   * Whether the plays so far give no sign that the choice of room moves a statistic. Even a slight effect on the objective
   * is worth having, so for that the rooms of each map must have given the very same answer, while the maps differed.
   */
  showsNoEffect(statistic: Statistic, leader: Picker): boolean {
    const { levels, regression, scale } = this.played.fit(statistic);
    if (statistic === this.aims.objective)
      return scale === 0 && new Set(levels.flat().map(({ value }) => value)).size > 1;
    if (!(scale > 0)) return true;
    const surface = regression.mean();
    const [leading, ...others] = this.#meanTerms([
      leader,
      ...Array.from({ length: DRAWS }, () => this.#near(leader, 1)),
    ]);
    return others.every(
      (terms) =>
        Math.abs(surface(terms) - surface(leading)) < SIGN_OF_EFFECT * Math.sqrt(regression.varianceAt(terms, leading)),
    );
  }

  /** Moves a picker by the share `reach` toward a random one, which tends to weigh few terms, as the best pickers do. */
  #near({ rule, weights }: Picker, reach: number): Picker {
    const { next } = this.dice;
    const facts = Object.keys(weights);
    const far = normalise(randomWeights(facts.length, next).map((share) => share ** 2));
    return {
      rule: this.rule.map((step, at) =>
        next() < reach ? fixedAt(step, ({ low, high }) => (low < high ? low + next() * (high - low) : low)) : rule[at],
      ),
      weights: Object.fromEntries(facts.map((fact, at) => [fact, weights[fact] + reach * (far[at] - weights[fact])])),
    };
  }

  /** A surface is a sum of terms, so its mean over a picker's levels is its value at their mean terms. */
  #meanTerms(pickers: Picker[]): Float64Array[] {
    const { model } = this.played;
    const maps = this.played.maps
      .slice(0, MAPS_TO_COMPARE)
      .map((map) => ({ map, terms: new Map<number, Float64Array>() }));
    return pickers.map((picker) => {
      const pick = PlayedMaps.picking(picker);
      const total = new Float64Array(model.size);
      let levels = 0;
      for (const { map, terms } of maps) {
        const row = pick(map);
        if (row < 0) continue;
        if (!terms.has(row)) terms.set(row, model.termsOf(map.source, map.table, row));
        const ofLevel = terms.get(row) as Float64Array;
        for (let at = 0; at < ofLevel.length; at++) total[at] += ofLevel[at];
        levels++;
      }
      return total.map((summed) => summed / Math.max(1, levels));
    });
  }

  /** About `count` levels that have not been played, or fewer if the pickers differ on no more. */
  levels(leader: Picker, rivals: Picker[], count: number): { map: PlayedMap; rows: number[] }[] {
    const { maps } = this.played;
    const [lead, ...others] = [leader, ...rivals].map(PlayedMaps.picking);
    const levels: { map: PlayedMap; rows: number[] }[] = [];
    for (let seen = 0, left = count; seen < maps.length && left > 0; seen++) {
      const map = maps[this.#next++ % maps.length];
      const from = this.dice.between(0, others.length - 1);
      const rows = new Set([lead(map)]);
      for (let at = 0; at < others.length && rows.size < LEVELS_A_MAP; at++) {
        const row = others[(from + at) % others.length](map);
        if (!map.answers.has(row)) rows.add(row);
      }
      const fresh = [...rows].filter((row) => row >= 0 && !map.answers.has(row));
      if (fresh.length === 0 || fresh.length + map.answers.size < 2) continue;
      levels.push({ map, rows: fresh });
      left -= fresh.length;
    }
    return levels;
  }
}

/** Whether it matters what a bot answers, and not only which of two levels it prefers. */
export const needsEveryLevel = (aims: Aims): boolean =>
  statisticsOf(aims).some(
    (statistic) => isPlayed(statistic.fact) && (statistic !== aims.objective || !isMean(statistic)),
  );
