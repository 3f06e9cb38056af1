import { aimsFor, senseOf } from "../aims/aims.ts";
import { shortfallAt } from "../aims/ranking.ts";
import { slackOf } from "../aims/statistic.ts";
import { type GridIndices, Lattice } from "../optimize/lattice.ts";
import { sum } from "../stats/averages.ts";
import { normalBelow } from "../stats/distributions.ts";
import { marginOf } from "./score-totals.ts";
import type { GridSetting } from "./settings-grid.ts";
import {
  errorsToMatter,
  type Forecast,
  type IdleSettings,
  type Scenario,
  type SettingsModel,
  SPREADS,
} from "./settings-model.ts";

// The ranking of `aims/ranking.ts` as one cost, in which each step far outweighs the next. Noise cannot then outweigh a
// lower step, since a setting counts toward a figure only if it clearly moves that figure.

const COST_OF_FAILURE = 1e4;
/** Leads a descent back from far beyond a limit. It is a multiple of what there is to gain. */
const COST_OF_EXCESS = 10;
const COST_OF_SHORTFALL = 5;
const LOSS_BESIDE_OBJECTIVE = 0.01;
/** Moving a setting through its whole range costs this much more than moving it at all. */
const COST_OF_DISTANCE = 0.25;
/** Even settings that gain nothing should keep within the drift. */
const LEAST_AT_STAKE = 0.02;
/** Passing the drift costs so many times the gain that it forfeits. */
const CAUTION = 1.25;

const STEPS_TO_PROPOSE = 150;
const STEPS_TO_RECOMMEND = 500;
/** With so many standard errors an effect is likely, and worth a check. */
const LIKELY = 1.5;

/** What settings must keep to. */
export interface Bounds {
  drift: number;
  /** For each target, whether it is up to the settings. One that new weights would meet is not. */
  binding: boolean[];
  /** The most loss that keeps a level within `maxAttempts`. */
  mostLoss: number;
}

/** What the model expects of some settings. */
export interface Expected extends Pick<Forecast, "loss" | "aims"> {
  indices: GridIndices;
  /** With the risk of passing the drift, and the distance from today's settings. */
  cost: number;
}

/** Which settings count toward each figure. Those that are `held` stay as today. */
interface Belief {
  idle: IdleSettings;
  held: GridSetting[];
}

/** Chooses settings by a model. */
export class SettingsChoice {
  readonly lattice: Lattice;
  /** Descents start from these. */
  readonly tried: GridIndices[] = [];

  constructor(
    readonly model: SettingsModel,
    random: () => number,
  ) {
    this.lattice = new Lattice(model.grid.axes, random, model.grid.breachAt);
  }

  /** The settings that cost least if every effect is as the model guesses. They point the probes, and are never shipped. */
  leader(bounds: Bounds): Expected {
    return this.#recommend(bounds, { idle: { loss: [], aims: [] }, held: [] }, this.tried);
  }

  /** The best settings that move only what clearly gains. */
  simplest(bounds: Bounds, leader = this.leader(bounds)): Expected {
    const { model } = this;
    let belief = this.#beliefAround(leader, errorsToMatter(this.model));
    let best = this.#recommend(bounds, belief, [leader.indices]);
    const costIn = this.#costs(bounds);
    // A setting may clearly move some figure, and yet gain too little to be sure of once the others make up for it.
    for (const setting of model.grid.settings) {
      const isForAim = belief.idle.aims.some((idle) => !idle.includes(setting));
      if (isForAim || !model.grid.movedIn(best.indices).includes(setting)) continue;
      const holding = { ...belief, held: [...belief.held, setting] };
      const without = this.#recommend(bounds, holding, [best.indices]);
      const gainsInAims = costIn({ ...without, loss: 0 }) - costIn({ ...best, loss: 0 }) > this.resolutionAt(best);
      if (!gainsInAims && !this.#isClearlyBetter(best, without, ({ loss }) => loss))
        [belief, best] = [holding, without];
    }
    return best;
  }

  /**
   * The simplest settings and, if they clearly do better, bolder ones. Effects that are each too small to be clear may add
   * up, which only a measurement of the whole can tell.
   */
  favourites(bounds: Bounds): Expected[] {
    const leader = this.leader(bounds);
    const simplest = this.simplest(bounds, leader);
    const costIn = this.#costs(bounds);
    let best = simplest;
    for (const errorsInAims of this.model.aims.length > 0 ? [LIKELY, 0] : [LIKELY]) {
      const bolder = this.#recommend(bounds, this.#beliefAround(leader, LIKELY, errorsInAims), [leader.indices]);
      const gains = costIn(this.model.scenario()(best.indices)) - costIn(bolder) > this.resolutionAt(bolder);
      if (gains && this.#isClearlyBetter(bolder, best, costIn)) best = bolder;
    }
    return best === simplest ? [simplest] : [simplest, best];
  }

  #isClearlyBetter(expected: Expected, rival: Expected, costIn: (forecast: Forecast) => number): boolean {
    const gainIn = (scenario: Scenario) => [costIn(scenario(rival.indices)) - costIn(scenario(expected.indices))];
    return this.model.estimate(gainIn)[0].low > 0;
  }

  #beliefAround({ indices }: Expected, errors: number, errorsInAims = errors): Belief {
    const evidence = this.model.evidenceAround(indices);
    const idleBy = (isIdle: (of: (typeof evidence)[number]) => boolean) =>
      evidence.filter(isIdle).map(({ setting }) => setting);
    const loss = idleBy((of) => of.loss <= errors);
    const aims = this.model.aims.map((_, aim) => idleBy((of) => of.aims[aim] <= errorsInAims));
    // One that only moves the drift may make room in it for another.
    const held = idleBy((of) => of.drift <= Math.max(errors, errorsToMatter(this.model))).filter((setting) =>
      [loss, ...aims].every((idle) => idle.includes(setting)),
    );
    return { idle: { loss, aims }, held };
  }

  #recommend(bounds: Bounds, { idle, held }: Belief, starts: GridIndices[]): Expected {
    const { grid } = this.model;
    const expectedOf = this.expectations(bounds, idle);
    const allowed = (indices: GridIndices) => grid.putBack(indices, held);
    const costs = new Map<string, number>();
    const costOf = (indices: GridIndices, toBeat: number) => {
      const [place, key] = [allowed(indices), grid.keyOf(allowed(indices))];
      if (!costs.has(key)) costs.set(key, grid.breachAt(place) > 0 ? Infinity : expectedOf(place, toBeat).cost);
      return costs.get(key) as number;
    };
    const found = this.lattice.descend(costOf, [grid.today, ...starts, ...this.tried], STEPS_TO_RECOMMEND);
    // Random steps seldom land on today's very value.
    let best = expectedOf(allowed(found));
    for (const setting of grid.movedIn(best.indices)) {
      const back = grid.putBack(best.indices, [setting]);
      if (costOf(back, Infinity) <= best.cost) best = expectedOf(back);
    }
    return best;
  }

  /** `toBeat` spares the costly part of the sum, where the rest is more already. */
  expectations(bounds: Bounds, idle?: IdleSettings): (indices: GridIndices, toBeat?: number) => Expected {
    const { model } = this;
    const scenario = model.scenario(undefined, idle);
    const [costIn, noises] = [this.#costs(bounds), this.#noises()];
    const today = scenario(model.grid.today);
    const excessIn = this.#excesses(bounds, today, 0);
    const costOfMove = this.#resolutionOfLoss(today.loss) * this.#weightOfLoss;
    return (indices, toBeat = Infinity) => {
      const forecast = scenario(indices);
      const distance = this.#distanceFromToday(indices);
      const own = costIn(forecast);
      const least = own + excessIn(forecast) + costOfMove * distance + (model.mayFail(indices) ? COST_OF_FAILURE : 0);
      let chance = 1;
      const isInDoubt = least < toBeat && bounds.drift < Infinity && distance > 0;
      for (const [source, { terms, changes }] of isInDoubt ? forecast.sources.entries() : []) {
        for (const [at, change] of changes.entries()) {
          const error = Math.sqrt(model.sources[source].model.varianceAt(terms, at) + noises[source][at]);
          chance *= normalBelow((bounds.drift - change) / error) - normalBelow((-bounds.drift - change) / error);
        }
      }
      const stake = Math.max(LEAST_AT_STAKE * this.#weightOfLoss, costIn(today) - own);
      return { indices, loss: forecast.loss, aims: forecast.aims, cost: least + CAUTION * stake * (1 - chance) };
    };
  }

  /** The best settings in one scenario that the probes allow (Thompson sampling), and how much more `leader` costs there. */
  propose(bounds: Bounds, leader: GridIndices): { indices: GridIndices; regret: number } {
    const { lattice, model } = this;
    const scenario = model.scenario((regression) => regression.sample(lattice.random));
    const [costIn, today] = [this.#costs(bounds), scenario(model.grid.today)];
    const costWithin = (errors: number) => {
      const excessIn = this.#excesses(bounds, today, errors);
      return (indices: GridIndices) => {
        const forecast = scenario(indices);
        return costIn(forecast) + excessIn(forecast) + (model.mayFail(indices) ? COST_OF_FAILURE : 0);
      };
    };
    // Settings on the very limit are no prize, as the test maps would find them beyond it half the time.
    const indices = lattice.descend(costWithin(2), [leader, ...lattice.scatter(20)], STEPS_TO_PROPOSE);
    return { indices, regret: Math.max(0, costWithin(0)(leader) - costWithin(0)(indices)) };
  }

  /** A gain this small would not show on the test maps: it is about their standard error. */
  resolutionAt({ loss }: Expected): number {
    const { objective, maps } = this.model.study;
    return objective ? 1 / SPREADS / Math.sqrt(maps.test) : this.#resolutionOfLoss(loss);
  }

  #resolutionOfLoss(loss: number): number {
    return Math.max(0.1, Math.sqrt(loss * (1 - loss))) / Math.sqrt(this.model.study.maps.test);
  }

  get #weightOfLoss(): number {
    return this.model.study.objective ? LOSS_BESIDE_OBJECTIVE : 1;
  }

  /** The cost of a forecast's targets, objective and loss. */
  #costs({ binding }: Bounds): (forecast: Pick<Forecast, "loss" | "aims">) => number {
    const { study, bucket, grid, aims: models } = this.model;
    const { targets, objective } = aimsFor(study, bucket);
    const margins = targets.map((target, at) => {
      const errorOn = (maps: number) => models[at].scale * Math.sqrt(models[at].regression.noise / maps);
      return marginOf(errorOn(study.maps.test), errorOn(grid.maps), target) || 1e-9;
    });
    return ({ loss, aims }) => {
      const shortfalls = targets.map(
        (target, at) => binding[at] && shortfallAt(1 - slackOf(target, aims[at]) / margins[at]),
      );
      const lack = objective && (-senseOf(objective) * aims[targets.length]) / models[targets.length].scale;
      return COST_OF_SHORTFALL * sum(shortfalls.map((cost) => cost || 0)) + (lack || 0) + this.#weightOfLoss * loss;
    };
  }

  /** The cost of passing `maxAttempts`, or of coming within so many standard errors of the drift. */
  #excesses(bounds: Bounds, today: Forecast, errors: number): (forecast: Forecast) => number {
    const noises = this.#noises();
    const withoutTargets = this.#costs({ ...bounds, binding: [] });
    const weight = COST_OF_EXCESS * (1 + this.#costs(bounds)(today) - withoutTargets(today));
    const mostLoss = Math.max(bounds.mostLoss, today.loss);
    return ({ loss, sources }) => {
      let excess = Math.max(0, loss - mostLoss);
      for (const [source, { changes }] of sources.entries())
        for (const [at, change] of changes.entries())
          excess += Math.max(0, Math.abs(change) + errors * Math.sqrt(noises[source][at]) - bounds.drift);
      return weight * excess;
    };
  }

  #distanceFromToday(indices: GridIndices): number {
    const { grid } = this.model;
    const shareOfRange = ({ scale, axis, switchAxis }: GridSetting) =>
      scale.isOrdered && switchAxis === undefined
        ? Math.abs(indices[axis] - grid.today[axis]) / scale.values.length
        : 1;
    return sum(grid.movedIn(indices).map((setting) => 1 + COST_OF_DISTANCE * shareOfRange(setting)));
  }

  #noises(): number[][] {
    const { validation, test } = this.model.study.maps;
    return this.model.sources.map(({ model }) => model.noises(Math.min(validation, test)));
  }
}
