import { isWithin } from "../../aims/statistic.ts";
import { targetVerdict } from "../../aims/target.ts";
import { type GridIndices, Lattice } from "../../optimize/lattice.ts";
import { errorOf } from "../../stats/intervals.ts";
import { type Expected, resolutionAt, type SettingsCost } from "./settings-cost.ts";
import type { GridSetting } from "./settings-grid.ts";
import {
  errorsToMatter,
  type Forecast,
  type IdleSettings,
  type Scenario,
  type SettingEvidence,
  type SettingsModel,
} from "./settings-model.ts";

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

/** Which settings count toward each figure. Those that are `held` stay as today. */
interface Belief {
  idle: IdleSettings;
  held: GridSetting[];
}

/** Chooses settings by a model. A setting counts toward a figure only if it clearly moves it, so noise at one step cannot outweigh the next. */
export class SettingsChoice {
  readonly lattice: Lattice;

  constructor(
    readonly model: SettingsModel,
    random: () => number,
  ) {
    this.lattice = new Lattice(model.grid.axes, random, model.grid.breachAt);
  }

  /** The settings that cost least if every effect is as the model guesses. They point the probes, and are never shipped. */
  leader(cost: SettingsCost): Expected {
    return this.#recommend(cost, { idle: { loss: [], aims: [] }, held: [] }, []);
  }

  /** The best settings that move only what clearly gains. */
  simplest(cost: SettingsCost, leader = this.leader(cost)): Expected {
    const { model } = this;
    let belief = this.#beliefAround(leader);
    let best = this.#recommend(cost, belief, [leader.indices]);
    // A setting may clearly move some figure, and yet gain too little to be sure of once the others make up for it.
    for (const setting of model.grid.settings) {
      const isForAim = belief.idle.aims.some((idle) => !idle.includes(setting));
      if (isForAim || !model.grid.movedIn(best.indices).includes(setting)) continue;
      const holding = { ...belief, held: [...belief.held, setting] };
      const without = this.#recommend(cost, holding, [best.indices]);
      const gainsInAims = cost.ofAims(without.aims) - cost.ofAims(best.aims) > resolutionAt(model.study, best);
      if (!gainsInAims && this.#errorsAhead(best, without, ({ loss }) => loss) < WORTH_A_MOVE)
        [belief, best] = [holding, without];
    }
    return best;
  }

  /**
   * The simplest settings and, if they are likely to do better, bolder ones. Effects that are each too small to be clear
   * may add up, which only a measurement of the whole can tell.
   */
  favourites(cost: SettingsCost): Expected[] {
    const { model } = this;
    const leader = this.leader(cost);
    const simplest = this.simplest(cost, leader);
    const expectedOf = cost.expectations();
    const advantage = expectedOf(simplest.indices).cost - leader.cost;
    const { errors, shareToGiveUp } = model.aims.length > 0 ? BOLDER_FOR_AIMS : BOLDER_FOR_LOSS;
    if (advantage <= resolutionAt(model.study, leader)) return [simplest];
    const clearness = ({ loss, drift, aims }: SettingEvidence) => Math.max(loss, drift, ...aims);
    let bolder = leader;
    for (const { setting } of model.evidenceAround(leader.indices).sort((a, b) => clearness(a) - clearness(b))) {
      const back = model.grid.putBack(bolder.indices, [setting]);
      const without = model.grid.breachAt(back) === 0 && expectedOf(back);
      if (without && without.cost <= leader.cost + shareToGiveUp * advantage) bolder = without;
    }
    return this.#errorsAhead(bolder, simplest, cost.ofFigures) > errors ? [simplest, bolder] : [simplest];
  }

  /** Whether some settings clearly fall outside a target that a rival's are expected to reach. */
  losesTarget(expected: Expected, rival: Expected): boolean {
    const { targets } = this.model;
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

  #recommend(cost: SettingsCost, { idle, held }: Belief, starts: GridIndices[]): Expected {
    const { grid } = this.model;
    const expectedOf = cost.expectations(idle);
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
    costOf: (indices: GridIndices, toBeat: number) => number,
    starts: GridIndices[],
    held: GridSetting[],
    steps: number,
  ): GridIndices {
    const { grid } = this.model;
    const costs = new Map<string, number>();
    const costIfHeld = (indices: GridIndices, toBeat: number) => {
      const place = grid.putBack(indices, held);
      const key = String(place);
      if (!costs.has(key))
        costs.set(key, held.length > 0 && grid.breachAt(place) > 0 ? Infinity : costOf(place, toBeat));
      return costs.get(key) as number;
    };
    return grid.putBack(this.lattice.descend(costIfHeld, [grid.nearestToday, ...starts], steps), held);
  }

  /** The best settings in one scenario that the probes allow (Thompson sampling), and how much more `leader` costs there. */
  propose(cost: SettingsCost, leader: GridIndices, held: GridSetting[]): { indices: GridIndices; regret: number } {
    const { lattice, model } = this;
    const scenario = model.scenario((regression) => regression.sample(lattice.random));
    // Settings on the very limit are no prize, as the test maps would find them beyond it half the time.
    const [withMargin, costOf] = [2, 0].map((errors) => cost.inScenario(scenario, errors));
    const indices = this.#descend(
      (place) => withMargin(place),
      [leader, ...lattice.scatter(20)],
      held,
      STEPS_TO_PROPOSE,
    );
    return { indices, regret: Math.max(0, costOf(leader) - costOf(indices)) };
  }
}
