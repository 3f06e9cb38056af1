import { aimsFor, senseOf } from "../../aims/aims.ts";
import { shortfallAt } from "../../aims/ranking.ts";
import { isWithin, slackOf } from "../../aims/statistic.ts";
import { targetVerdict } from "../../aims/target.ts";
import { errorsToDrift } from "../../measure/limits.ts";
import { type GridIndices, Lattice } from "../../optimize/lattice.ts";
import { sum } from "../../stats/averages.ts";
import { normalBelow } from "../../stats/distributions.ts";
import { errorOf } from "../../stats/intervals.ts";
import { marginOf } from "../score-totals.ts";
import type { GridSetting } from "./settings-grid.ts";
import {
  errorsToMatter,
  type Forecast,
  type IdleSettings,
  type Scenario,
  type SettingEvidence,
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
/**
 * Bolder settings are tried if they lead the simplest by so many standard errors, once all have gone back that together
 * make up only a share of that lead. A missed target costs far more than a retry, so the bar for aims is lower.
 */
const BOLDER_FOR_AIMS = { errors: 1.5, shareToGiveUp: 0.1 };
const BOLDER_FOR_LOSS = { errors: 3, shareToGiveUp: 0.3 };
/** A setting that does matter is moved for a gain in loss of so many standard errors. */
const WORTH_A_MOVE = 1;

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

  constructor(
    readonly model: SettingsModel,
    random: () => number,
  ) {
    this.lattice = new Lattice(model.grid.axes, random, model.grid.breachAt);
  }

  /** The settings that cost least if every effect is as the model guesses. They point the probes, and are never shipped. */
  leader(bounds: Bounds): Expected {
    return this.#recommend(bounds, { idle: { loss: [], aims: [] }, held: [] }, []);
  }

  /** The best settings that move only what clearly gains. */
  simplest(bounds: Bounds, leader = this.leader(bounds)): Expected {
    const { model } = this;
    let belief = this.#beliefAround(leader);
    let best = this.#recommend(bounds, belief, [leader.indices]);
    const costIn = this.#costs(bounds);
    // A setting may clearly move some figure, and yet gain too little to be sure of once the others make up for it.
    for (const setting of model.grid.settings) {
      const isForAim = belief.idle.aims.some((idle) => !idle.includes(setting));
      if (isForAim || !model.grid.movedIn(best.indices).includes(setting)) continue;
      const holding = { ...belief, held: [...belief.held, setting] };
      const without = this.#recommend(bounds, holding, [best.indices]);
      const gainsInAims = costIn({ ...without, loss: 0 }) - costIn({ ...best, loss: 0 }) > this.resolutionAt(best);
      if (!gainsInAims && this.#errorsAhead(best, without, ({ loss }) => loss) < WORTH_A_MOVE)
        [belief, best] = [holding, without];
    }
    return best;
  }

  /**
   * The simplest settings and, if they are likely to do better, bolder ones. Effects that are each too small to be clear
   * may add up, which only a measurement of the whole can tell.
   */
  favourites(bounds: Bounds): Expected[] {
    const { model } = this;
    const leader = this.leader(bounds);
    const simplest = this.simplest(bounds, leader);
    const expectedOf = this.expectations(bounds);
    const advantage = expectedOf(simplest.indices).cost - leader.cost;
    const { errors, shareToGiveUp } = model.aims.length > 0 ? BOLDER_FOR_AIMS : BOLDER_FOR_LOSS;
    if (advantage <= this.resolutionAt(leader)) return [simplest];
    const clearness = ({ loss, drift, aims }: SettingEvidence) => Math.max(loss, drift, ...aims);
    let bolder = leader;
    for (const { setting } of model.evidenceAround(leader.indices).sort((a, b) => clearness(a) - clearness(b))) {
      const back = model.grid.putBack(bolder.indices, [setting]);
      const without = model.grid.breachAt(back) === 0 && expectedOf(back);
      if (without && without.cost <= leader.cost + shareToGiveUp * advantage) bolder = without;
    }
    return this.#errorsAhead(bolder, simplest, this.#costs(bounds)) > errors ? [simplest, bolder] : [simplest];
  }

  /** Whether some settings clearly fall outside a target that a rival's are expected to reach. */
  losesTarget(expected: Expected, rival: Expected): boolean {
    const { targets } = aimsFor(this.model.study, this.model.bucket);
    const figures = this.model.estimate((scenario) => scenario(expected.indices).aims);
    return targets.some(
      (target, at) =>
        isWithin(rival.aims[at], target) && targetVerdict(target, figures[at], Infinity).verdict === "missed",
    );
  }

  /** By how many standard errors some settings cost less than a rival's. */
  #errorsAhead(expected: Expected, rival: Expected, costIn: (forecast: Forecast) => number): number {
    const gainIn = (scenario: Scenario) => [costIn(scenario(rival.indices)) - costIn(scenario(expected.indices))];
    const [gain] = this.model.estimate(gainIn);
    return gain.mean / errorOf(gain) || 0;
  }

  #beliefAround({ indices }: Expected): Belief {
    const errors = errorsToMatter(this.model);
    const evidence = this.model.evidenceAround(indices);
    const idleBy = (isIdle: (of: (typeof evidence)[number]) => boolean) =>
      evidence.filter(isIdle).map(({ setting }) => setting);
    // One that clearly changes the dungeon may well change the loss, or make room in the drift for another.
    const loss = idleBy((of) => Math.max(of.loss, of.drift) <= errors);
    const aims = this.model.aims.map((_, aim) => idleBy((of) => of.aims[aim] <= errors));
    const held = loss.filter((setting) => aims.every((idle) => idle.includes(setting)));
    return { idle: { loss, aims }, held };
  }

  #recommend(bounds: Bounds, { idle, held }: Belief, starts: GridIndices[]): Expected {
    const { grid } = this.model;
    const expectedOf = this.expectations(bounds, idle);
    const costOf = (indices: GridIndices, toBeat: number) => expectedOf(indices, toBeat).cost;
    let best = expectedOf(this.#descend(costOf, [...starts, ...this.model.tried], held, STEPS_TO_RECOMMEND));
    // Random steps seldom land on today's very value.
    for (const setting of grid.movedIn(best.indices)) {
      const back = grid.putBack(best.indices, [setting]);
      if (grid.breachAt(back) === 0 && costOf(back, Infinity) <= best.cost) best = expectedOf(back);
    }
    return best;
  }

  /** The cheapest settings that a descent from today's and the `starts` finds, with the `held` ones as today. */
  #descend(
    cost: (indices: GridIndices, toBeat: number) => number,
    starts: GridIndices[],
    held: GridSetting[],
    steps: number,
  ): GridIndices {
    const { grid } = this.model;
    const costs = new Map<string, number>();
    const costIfHeld = (indices: GridIndices, toBeat: number) => {
      const place = grid.putBack(indices, held);
      const key = String(place);
      if (!costs.has(key)) costs.set(key, held.length > 0 && grid.breachAt(place) > 0 ? Infinity : cost(place, toBeat));
      return costs.get(key) as number;
    };
    return grid.putBack(this.lattice.descend(costIfHeld, [grid.today, ...starts], steps), held);
  }

  /** `toBeat` spares the costly part of the sum, where the rest is more already. */
  expectations(bounds: Bounds, idle?: IdleSettings): (indices: GridIndices, toBeat?: number) => Expected {
    const { model } = this;
    const scenario = model.scenario(undefined, idle);
    const [costIn, noises] = [this.#costs(bounds), this.#noises()];
    const errors = errorsToDrift(noises.flat().length);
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
          const limit = Math.max(bounds.drift, errors * Math.sqrt(noises[source][at]));
          chance *= normalBelow((limit - change) / error) - normalBelow((-limit - change) / error);
        }
      }
      const stake = Math.max(LEAST_AT_STAKE * this.#weightOfLoss, costIn(today) - own);
      return { indices, loss: forecast.loss, aims: forecast.aims, cost: least + CAUTION * stake * (1 - chance) };
    };
  }

  /** The best settings in one scenario that the probes allow (Thompson sampling), with some `held` as today, and how much more `leader` costs there. */
  propose(bounds: Bounds, leader: GridIndices, held: GridSetting[]): { indices: GridIndices; regret: number } {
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
    const [costOf, starts] = [costWithin(2), [leader, ...lattice.scatter(20)]];
    const indices = this.#descend(costOf, starts, held, STEPS_TO_PROPOSE);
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
