import { type Objective, senseOf } from "../../aims/aims.ts";
import { statisticText } from "../../aims/statistic.ts";
import { type Target, targetText } from "../../aims/target.ts";
import type { Axis } from "../../optimize/lattice.ts";
import type { Observation } from "../../optimize/local-fit.ts";
import { Polynomials } from "../../optimize/polynomials.ts";
import { Regression, type Surface } from "../../optimize/regression.ts";
import type { Score } from "../../result/score.ts";

/** An objective is modelled in units of so many standard deviations of a level's value. */
export const SPREADS = 4;
/** Where the levels at one place lie so many standard errors off the surface, the surface is wrong there. */
const MISFIT = 2.5;

/** A target's or the objective's figure, as a function of the settings that can move it. */
export class AimModel {
  /** The statistic's text, as results give it. */
  readonly want: string;
  /** The regression is of the figure less `#centre`, in units of `scale`. */
  readonly regression: Regression;
  readonly scale: number;
  /** All that it has been told, with the place on every axis. */
  readonly observations: Observation[] = [];
  readonly #centre: number;
  /** All that has been measured at each place. */
  readonly #measured = new Map<string, { total: number; levels: number }>();

  /** `axes` are the positions among `allAxes` of those that it depends on. */
  constructor(
    readonly statistic: Target | Objective,
    readonly axes: number[],
    allAxes: Axis[],
    today: Score,
  ) {
    this.regression = new Regression(new Polynomials(axes.map((axis) => allAxes[axis])), { effect: 0.06 });
    this.want = "direction" in statistic ? statisticText(statistic) : targetText(statistic);
    const figure = this.#figureIn(today) ?? 0;
    if ("direction" in statistic) {
      this.#centre = figure;
      this.scale = SPREADS * (today.spread ?? 0) || Math.max(1, Math.abs(figure));
    } else {
      this.#centre = statistic.value;
      this.scale = statistic.share ? 1 : Math.max(Math.abs(statistic.value), Math.abs(figure)) || 1;
    }
  }

  #figureIn({ targets, objective, lack = 0 }: Score): number | null | undefined {
    if (!("direction" in this.statistic)) return targets?.[this.want];
    return typeof objective === "number" ? -senseOf(this.statistic) * lack : null;
  }

  tell(place: number[], score: Score, maps: number): void {
    const figure = this.#figureIn(score);
    if (typeof figure !== "number") return;
    // It is measured on the levels that are kept, which are about the good ones.
    const levels = Math.max(1, score.levels ?? maps * (1 - score.loss));
    const spread = score.spreads?.[Object.keys(score.targets ?? {}).indexOf(this.want)] ?? 0;
    this.observations.push({ place, figure, levels, spread });
    const [own, value] = [this.axes.map((axis) => place[axis]), (figure - this.#centre) / this.scale];
    this.regression.observe(this.regression.polynomials.at(own), value, levels);
    const before = this.#measured.get(String(own)) ?? { total: 0, levels: 0 };
    this.#measured.set(String(own), { total: before.total + levels * value, levels: before.levels + levels });
  }

  /** Keeps a figure from 0 to 1 on each side where no measurement has left that range, as those of a rate never do. */
  clamped(figure: number): number {
    const seen = this.regression.observations.map(({ value }) => this.#centre + this.scale * value);
    const [low, high] = [
      seen.every((other) => other > -1e-9) ? 0 : -Infinity,
      seen.every((other) => other < 1 + 1e-9) ? 1 : Infinity,
    ];
    return Math.max(low, Math.min(high, figure));
  }

  /** The standard error of the figure on so many maps. */
  errorOn(maps: number): number {
    return this.scale * Math.sqrt(this.regression.noise / maps);
  }

  /** The figure on one of the regression's surfaces. Those round off a sudden jump, so a measurement that contradicts them wins. */
  figureOn(surface: Surface, place: number[]): number {
    const own = this.axes.map((axis) => place[axis]);
    const terms = this.regression.polynomials.at(own);
    const measured = this.#measured.get(String(own));
    const misfit = measured ? measured.total / measured.levels - this.regression.mean()(terms) : 0;
    const isWrong = measured && Math.abs(misfit) * this.scale > MISFIT * this.errorOn(measured.levels);
    return this.#centre + this.scale * (surface(terms) + (isWrong ? misfit : 0));
  }
}
