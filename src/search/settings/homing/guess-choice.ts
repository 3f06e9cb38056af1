import { shortfallAt } from "../../../aims/ranking.ts";
import type { GridIndices } from "../../../optimize/lattice.ts";
import { sum } from "../../../stats/averages.ts";
import type { GridSetting } from "../settings-grid.ts";
import { errorsToMatter } from "../settings-model.ts";
import type { SettingsSearch } from "../settings-search.ts";
import type { NearbyFigures } from "./nearby-figures.ts";

/** What a guess costs. With these, a figure is corrected once it is about a standard error off. */
const COST = {
  shortfall: 5,
  /** As a multiple of that. */
  pastLimit: 100,
  anyMove: 0.3,
  eachMove: 0.02,
  /** For the square of a move from the anchor, and from home, as a share of the range. */
  fromAnchor: 4,
  fromHome: 8,
  /** For moves that undo each other, as where a troll replaces all the goblins. */
  cancelled: 0.3,
  /** No distance costs as much as a figure on the edge of its band. */
  mostForDistance: 2.5,
  regret: 1.2,
};

/** How much of a figure's uncertainty counts against settings. For a hopeful choice it counts in their favour. */
const DOUBT = { safe: 1, likely: 0.2, hopeful: -0.5 };
type Daring = keyof typeof DOUBT;

/** Where the settings that clearly matter are not enough, a few with so many standard errors may help. */
export const MAY_MATTER = 2;
const MOST_DOUBTFUL = 3;
/** A figure is near enough within this share of what is tolerable. */
const NEAR_ENOUGH = 0.3;
const STEPS_TO_DESCEND = 400;
const RUNGS_TO_POLISH = [1, -1, 2, -2, 5, -5];

/** `toBeat` spares the costly parts of the sum, where the rest is more already. */
type CostOf = (indices: GridIndices, toBeat?: number) => number;

export interface Bearings {
  /** The first guess. */
  guess: GridIndices;
  /** Among the settings that meet the targets, those nearest to these are taken. */
  anchor: GridIndices;
  /** Today's settings, but for those that serve something else than the targets. The settings are drawn toward these too. */
  home: GridIndices;
  /** How many settings would zigzag from floor to floor, or tie the hands of deeper floors. */
  countRegrets?(indices: GridIndices): number;
}

/** Chooses the next guess: the settings that are expected to meet the targets with the least change. */
export class GuessChoice {
  /** With the clearest first. */
  readonly ranked: { setting: GridSetting; evidence: number }[];
  /** Whether to aim for the middle of each band. Today's settings stay if they meet the targets, and an objective needs the room. */
  readonly #isCentred: boolean;
  /** A shortfall grows ever more slowly. This makes up for that, so that a step toward a distant target is worth as much as any. */
  readonly #weightOfShortfall: number;

  constructor(
    readonly search: SettingsSearch,
    readonly figures: NearbyFigures,
    readonly bearings: Bearings,
    /** The settings that could move a target, each with the evidence for that from elsewhere than these figures. */
    known: Map<GridSetting, number>,
    guess: GridIndices,
  ) {
    const { study, grid } = search.model;
    const { anchor } = bearings;
    this.ranked = [...known]
      .map(([setting, evidence]) => ({ setting, evidence: Math.max(evidence, figures.evidenceFor(setting)) }))
      .sort((a, b) => b.evidence - a.evidence);
    this.#isCentred = !study.objective && (grid.movedIn(anchor).length > 0 || figures.isOffAt(anchor));
    const furthest = Math.max(1, ...figures.missesAt(guess, this.#isCentred).map(({ miss }) => miss));
    this.#weightOfShortfall = (COST.shortfall * (1 + furthest ** 2)) / (2 * furthest);
  }

  /** `tried` are places to start looking from. */
  best(daring: Daring, tried: GridIndices[]): GridIndices {
    const costOf = this.#costs(daring);
    const free = this.ranked.flatMap(({ setting, evidence }) =>
      evidence > errorsToMatter(this.search.model) ? setting : [],
    );
    let best = this.#cheapest(costOf, free, tried);
    // A setting with less evidence joins them only where it is expected to gain much.
    for (const { setting, evidence } of this.ranked.slice(free.length, free.length + MOST_DOUBTFUL)) {
      if (evidence < MAY_MATTER || costOf(best) < COST.shortfall / 2) break;
      const further = this.#cheapest(costOf, [...free, setting], tried);
      if (costOf(further) >= costOf(best) - COST.shortfall / 2) continue;
      best = further;
      free.push(setting);
    }
    return best;
  }

  bestAmong(places: GridIndices[]): GridIndices {
    return this.search.lattice.descend(this.#costs("safe"), places, 0);
  }

  isClearlyOff(indices: GridIndices): boolean {
    return this.figures
      .missesAt(indices, this.#isCentred)
      .some(({ miss, error }) => miss > Math.max(NEAR_ENOUGH, error()));
  }

  #costs(daring: Daring): CostOf {
    const { model } = this.search;
    const { grid } = model;
    const { anchor, home, countRegrets } = this.bearings;
    const excessAt = this.search.costWithin().excesses(model.scenario(), 1);
    const movesFrom = (from: GridIndices) => {
      const place = grid.placeOf(from);
      return (indices: GridIndices) =>
        grid
          .placeOf(indices)
          .map((position, axis) =>
            grid.axes[axis].isOrdered ? position - place[axis] || 0 : +(indices[axis] !== from[axis]) / 2,
          );
    };
    const [fromAnchor, fromHome] = [anchor, home].map(movesFrom);
    const cancelledIn = this.figures.cancelling();
    return (indices, toBeat = Infinity) => {
      const moves = fromAnchor(indices);
      const distance =
        sum(moves.map((move) => move && COST.eachMove + COST.fromAnchor * move ** 2)) +
        sum(fromHome(indices).map((move) => COST.fromHome * move ** 2)) +
        COST.cancelled * cancelledIn(moves);
      const ofMoves =
        (moves.some(Boolean) ? COST.anyMove : 0) +
        distance / (1 + distance / COST.mostForDistance) +
        COST.regret * (countRegrets?.(indices) ?? 0);
      if (ofMoves >= toBeat) return Infinity;
      const misses = this.figures.missesAt(indices, this.#isCentred);
      const costWith = (gaps: number[]) => ofMoves + this.#weightOfShortfall * sum(gaps.map(shortfallAt));
      if (daring !== "hopeful" && costWith(misses.map(({ miss }) => miss)) >= toBeat) return Infinity;
      const gaps = misses.map(({ miss, error }) => {
        const doubt = error() * DOUBT[daring];
        return miss < 0 || doubt < 0 ? miss + doubt : Math.hypot(miss, doubt);
      });
      return costWith(gaps) + COST.pastLimit * this.#weightOfShortfall * excessAt(indices);
    };
  }

  /** The cheapest place at which only the `free` settings differ from the anchor. */
  #cheapest(costOf: CostOf, free: GridSetting[], tried: GridIndices[]): GridIndices {
    const { lattice, model } = this.search;
    const { grid } = model;
    const { anchor } = this.bearings;
    const held = grid.settings.filter((setting) => !free.includes(setting));
    const holding = (indices: GridIndices) => grid.putBack(indices, held, anchor);
    const costIfAllowed = (indices: GridIndices, toBeat: number) =>
      grid.breachAt(holding(indices)) > 0 ? Infinity : costOf(holding(indices), toBeat);
    let best = holding(lattice.descend(costIfAllowed, [anchor, ...tried], free.length > 0 ? STEPS_TO_DESCEND : 0));
    // Random steps seldom land on the very best rung.
    for (let before: GridIndices | undefined; before !== best; ) {
      before = best;
      const from = best;
      const neighbours = free.flatMap((setting) => [
        grid.putBack(from, [setting], anchor),
        grid.putBack(from, [setting], tried.at(-1)),
        ...RUNGS_TO_POLISH.flatMap((rungs) =>
          setting.scale.values[from[setting.axis] + rungs] === undefined
            ? []
            : [from.with(setting.axis, from[setting.axis] + rungs)],
        ),
      ]);
      best = lattice.descend(costIfAllowed, [best, ...neighbours], 0);
    }
    return best;
  }
}
