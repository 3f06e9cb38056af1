import { aimsFor, senseOf } from "../../aims/aims.ts";
import { shortfallAt } from "../../aims/ranking.ts";
import { slackOf } from "../../aims/statistic.ts";
import { errorsToDrift } from "../../measure/limits.ts";
import type { GridIndices } from "../../optimize/lattice.ts";
import { sum } from "../../stats/averages.ts";
import { normalBelow } from "../../stats/distributions.ts";
import type { Study } from "../../study/study.ts";
import { marginOf } from "../score-totals.ts";
import { SPREADS } from "./aim-model.ts";
import type { Forecast, IdleSettings, Scenario, SettingsModel } from "./settings-model.ts";

// The ranking of `aims/ranking.ts` as one cost, in which each step far outweighs the next.

/** Settings on which a program may fail count as this far past a limit. */
const EXCESS_OF_FAILURE = 1000;
/** Leads a descent back from far beyond a limit. It is a multiple of what the targets have to gain. */
const COST_OF_EXCESS = 10;
const COST_OF_SHORTFALL = 5;
const LOSS_BESIDE_OBJECTIVE = 0.01;
/** Moving a setting through its whole range costs this much more than moving it at all. */
const COST_OF_DISTANCE = 0.25;
/** Even settings that gain nothing should keep within the drift. */
const LEAST_AT_STAKE = 0.02;
/** Passing the drift costs so many times the gain that it forfeits. */
const CAUTION = 1.25;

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

const weightOfLoss = ({ objective }: Study) => (objective ? LOSS_BESIDE_OBJECTIVE : 1);
const errorOfLoss = ({ maps }: Study, loss: number) =>
  Math.max(0.1, Math.sqrt(loss * (1 - loss))) / Math.sqrt(maps.test);

/** A gain in cost this small would not show on the test maps: it is about their standard error. */
export const resolutionAt = (study: Study, { loss }: Expected): number =>
  study.objective ? 1 / SPREADS / Math.sqrt(study.maps.test) : errorOfLoss(study, loss);

/** Whether a loss is too small for settings to gain anything on it. */
export const isNegligible = ({ maps }: Study, loss: number): boolean => loss <= 0.25 / Math.sqrt(maps.test);

/** What settings cost within some bounds, by a model as it now stands. */
export class SettingsCost {
  /** For each target, how far inside it to aim. */
  readonly #margins: number[];
  /** For each source and each of its changes, the variance that the maps which judge the drift will give it. */
  readonly #noises: number[][];

  constructor(
    readonly model: SettingsModel,
    readonly bounds: Bounds,
  ) {
    const { study, bucket, grid } = model;
    const { validation, test } = study.maps;
    model.fit();
    this.#margins = aimsFor(study, bucket).targets.map((target, at) => {
      const errorOn = (maps: number) => model.aims[at].errorOn(maps);
      return marginOf(errorOn(test), errorOn(grid.maps), target) || 1e-9;
    });
    this.#noises = model.sources.map((source) => source.model.noises(Math.min(validation, test)));
  }

  #ofTargets(figures: number[]): number {
    const { targets } = this.model;
    let shortfall = 0;
    for (const [at, target] of targets.entries())
      if (this.bounds.binding[at]) shortfall += shortfallAt(1 - slackOf(target, figures[at]) / this.#margins[at]) || 0;
    return COST_OF_SHORTFALL * shortfall;
  }

  /** The cost of the targets and the objective. */
  ofAims(figures: number[]): number {
    const { study, aims } = this.model;
    const last = aims.length - 1;
    const lack = study.objective && (-senseOf(study.objective) * figures[last]) / aims[last].scale;
    return this.#ofTargets(figures) + (lack || 0);
  }

  /** The same with the loss. */
  readonly ofFigures = ({ aims, loss }: Forecast): number => this.ofAims(aims) + weightOfLoss(this.model.study) * loss;

  /** Gives how far any settings pass the bounds in a scenario. They must stay so many standard errors inside the drift. */
  excesses(scenario: Scenario, errors: number): (indices: GridIndices, forecast?: Forecast) => number {
    const { model, bounds } = this;
    const mostLoss = Math.max(bounds.mostLoss, scenario(model.grid.today).loss);
    return (indices, forecast = scenario(indices)) => {
      let excess = Math.max(0, forecast.loss - mostLoss);
      for (const [source, { changes }] of forecast.sources.entries())
        for (const [at, change] of changes.entries())
          excess += Math.max(0, Math.abs(change) + errors * Math.sqrt(this.#noises[source][at]) - bounds.drift);
      return excess + (model.mayFail(indices) ? EXCESS_OF_FAILURE : 0);
    };
  }

  /** Gives the cost in a scenario of any settings. */
  inScenario(scenario: Scenario, errors: number): (indices: GridIndices, forecast?: Forecast) => number {
    const weight = COST_OF_EXCESS * (1 + this.#ofTargets(scenario(this.model.grid.today).aims));
    const excessAt = this.excesses(scenario, errors);
    return (indices, forecast = scenario(indices)) => this.ofFigures(forecast) + weight * excessAt(indices, forecast);
  }

  /** Gives what the model expects of any settings. `toBeat` spares the costly part of the sum, where the rest is more already. */
  expectations(idle?: IdleSettings): (indices: GridIndices, toBeat?: number) => Expected {
    const { model } = this;
    const scenario = model.scenario(undefined, idle);
    const [costOf, today] = [this.inScenario(scenario, 0), scenario(model.grid.today)];
    const costOfMove = errorOfLoss(model.study, today.loss) * weightOfLoss(model.study);
    const costToday = this.ofFigures(today);
    const errors = errorsToDrift(this.#noises.flat().length);
    return (indices, toBeat = Infinity) => {
      const forecast = scenario(indices);
      const distance = this.#distanceFromToday(indices);
      const least = costOf(indices, forecast) + costOfMove * distance;
      const risk = least < toBeat && distance > 0 ? 1 - this.#chanceWithinDrift(forecast, errors) : 0;
      const stake = Math.max(LEAST_AT_STAKE * weightOfLoss(model.study), costToday - this.ofFigures(forecast));
      return { indices, loss: forecast.loss, aims: forecast.aims, cost: least + CAUTION * stake * risk };
    };
  }

  /** A change of fewer than so many standard errors is noise, and passes no drift. */
  #chanceWithinDrift({ sources }: Forecast, errors: number): number {
    const { drift } = this.bounds;
    let chance = 1;
    for (const [source, { terms, changes }] of drift < Infinity ? sources.entries() : []) {
      for (const [at, change] of changes.entries()) {
        const noise = this.#noises[source][at];
        const error = Math.sqrt(this.model.sources[source].model.varianceAt(terms, at) + noise);
        const limit = Math.max(drift, errors * Math.sqrt(noise));
        chance *= normalBelow((limit - change) / error) - normalBelow((-limit - change) / error);
      }
    }
    return chance;
  }

  #distanceFromToday(indices: GridIndices): number {
    const { grid } = this.model;
    const distances = grid.movedIn(indices).map(({ scale, axis, switchAxis }) => {
      const isAlongRange = scale.isOrdered && switchAxis === undefined;
      return (
        1 + COST_OF_DISTANCE * (isAlongRange ? Math.abs(indices[axis] - grid.today[axis]) / scale.values.length : 1)
      );
    });
    return sum(distances);
  }
}
