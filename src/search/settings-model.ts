import { aimsFor } from "../aims/aims.ts";
import { slackOf } from "../aims/statistic.ts";
import { type Target, targetText } from "../aims/target.ts";
import { factsHeld } from "../measure/drift.ts";
import { type GridIndices, Lattice } from "../optimize/lattice.ts";
import { Polynomials } from "../optimize/polynomials.ts";
import { Regression } from "../optimize/regression.ts";
import type { Readout, Score } from "../result/score.ts";
import { sum } from "../stats/averages.ts";
import { normalBelow } from "../stats/distributions.ts";
import type { Study } from "../study/study.ts";
import { marginOf } from "./score-totals.ts";
import type { SettingsGrid } from "./settings-grid.ts";
import { type Draw, SourceModel } from "./source-model.ts";

const STEPS_TO_PROPOSE = 150;
const STEPS_TO_RECOMMEND = 500;
/** What it costs, as loss, to fall short of a target by the margin that the search aims for. */
const COST_OF_GAP = 0.5;
/** Leads a descent back from far beyond the drift. */
const COST_OF_EXCESS = 10;
/** Even settings that gain nothing should keep within the drift. */
const LEAST_AT_STAKE = 0.02;
const COST_OF_FAILURE = 100;
/** With an objective, a cost is counted in so many standard deviations of a level's value, and loss only breaks ties. */
const SPREADS = 4;
const LOSS_BESIDE_OBJECTIVE = 0.01;
/** A trial on fewer maps says too little of the maps that a level takes. */
const FEWEST_FOR_ATTEMPTS = 200;
const USUAL_CAUTION = 1.25;

/** What settings must keep to. */
export interface Bounds {
  drift: number;
  /** For each target, whether the settings must meet it. */
  binding: boolean[];
  maxAttempts?: number;
}

/** What the model expects of some settings. */
export interface Expected {
  indices: GridIndices;
  loss: number;
  /** The loss or, with an objective, how far short of today's figure they fall. */
  worth: number;
  /** How much less `worth` is than today's. */
  gain: number;
  /** The chance that the test maps find them within the drift. */
  chance: number;
  /** `worth`, plus the risk of breaking the drift and the gaps to the targets. */
  cost: number;
}

/** A statistic as a function of the settings on some axes, less `centre` and in units of `scale`. */
interface Figure {
  of(score: Score): number | null | undefined;
  centre: number;
  scale: number;
  axes: number[];
  regression: Regression;
}

/** What a list with an entry for every axis has for some of them. */
const along = <Entry>(axes: number[], byAxis: Entry[]) => axes.map((axis) => byAxis[axis]);

const termsOf = ({ axes, regression }: Figure, place: number[]) => regression.polynomials.at(along(axes, place));

const attemptsPerGood = ({ attempts = 1, loss }: Score) => attempts * (1 - loss);

/** The loss, the drift, the targets and the objective of one bucket as functions of its settings, and the best settings by them. */
export class SettingsModel {
  readonly lattice: Lattice;
  /** A source's maps depend on its own settings alone. */
  readonly #sources: { source: number; model: SourceModel; axes: number[] }[];
  /** The summed loss of the other sources, and the number of all. */
  readonly #fixedLoss: number;
  readonly #sourceCount: number;
  readonly #targets: (Figure & { target: Target })[];
  readonly #objective: Figure | undefined;
  /** How many more maps a level takes than the loss alone would say. */
  #attemptsPerGood: number;
  readonly #tried: GridIndices[] = [];
  /** The places at which the generator made maps, and at which it failed. */
  readonly #worked: number[][] = [];
  readonly #failed: number[][] = [];
  #fitted = false;

  /** `today` is the best picker's score under today's settings, with its readouts. */
  constructor(
    readonly study: Study,
    bucket: number,
    readonly grid: SettingsGrid,
    today: Score,
    random: () => number,
  ) {
    const { targets, objective } = aimsFor(study, bucket);
    const readouts = today.readouts as Readout[];
    const todayOn = (axes: number[]) => {
      const place = along(axes, grid.today);
      return place.some((position) => position < 0 || position > 1) ? undefined : place;
    };
    this.lattice = new Lattice(grid.axes, random, grid.breachAt);
    this.#sources = study.sources.flatMap(({ name }, source) => {
      const axes = grid.axesOf(name);
      if (axes.length === 0) return [];
      const held = factsHeld(Object.keys(readouts[source].before), targets, name);
      const model = new SourceModel(along(axes, grid.axes), todayOn(axes), readouts[source], held, study.goals.length);
      return { source, model, axes };
    });
    this.#fixedLoss = sum(
      readouts.map(({ loss }, source) => (this.#sources.some((searched) => searched.source === source) ? 0 : loss)),
    );
    this.#sourceCount = readouts.filter(({ maps }) => maps > 0).length;
    const everyAxis = [...grid.axes.keys()];
    const figureOn = (axes: number[]) => ({
      axes,
      regression: new Regression(new Polynomials(along(axes, grid.axes)), { effect: 0.06 }),
    });
    this.#targets = targets.map((target) => {
      const of = (score: Score) => score.targets?.[targetText(target)];
      const scale = target.share ? 1 : Math.max(Math.abs(target.value), Math.abs(of(today) ?? 0)) || 1;
      return {
        target,
        of,
        centre: target.value,
        scale,
        ...figureOn(target.source === undefined ? everyAxis : grid.axesOf(target.source)),
      };
    });
    const lackIn = (score: Score) => (score.objective === null ? null : score.lack);
    this.#objective = objective && {
      of: lackIn,
      centre: lackIn(today) ?? 0,
      scale: SPREADS * (today.spread ?? 0) || Math.max(1, Math.abs(today.objective ?? 0)),
      ...figureOn(everyAxis),
    };
    this.#attemptsPerGood = attemptsPerGood(today);
    const home = todayOn(everyAxis);
    if (!home) return;
    this.#tellFigures(home, today, grid.maps);
    this.#worked.push(home);
  }

  tell(indices: GridIndices, score: Score, maps: number): void {
    const place = this.grid.placeOf(indices);
    (score.error === undefined ? this.#worked : this.#failed).push(place);
    // A failure is a cliff, which would bend every regression.
    if (score.error !== undefined) return;
    const readouts = score.readouts as Readout[];
    for (const { source, model, axes } of this.#sources) model.tell(along(axes, place), readouts[source]);
    this.#tellFigures(place, score, maps);
    if (score.overAttempts && maps >= FEWEST_FOR_ATTEMPTS) this.#attemptsPerGood = attemptsPerGood(score);
    this.#tried.push(indices);
    this.#fitted = false;
  }

  #tellFigures(place: number[], score: Score, maps: number): void {
    // They are measured on the levels that are kept, which are about the good ones.
    const size = Math.max(1, maps * (1 - score.loss));
    for (const figure of this.#figures) {
      const { centre, scale, regression } = figure;
      const value = figure.of(score);
      if (typeof value === "number") regression.observe(termsOf(figure, place), (value - centre) / scale, size);
    }
  }

  /** The settings that cost least. With more `caution`, breaking the drift costs that many times the gain that it forfeits. */
  recommend(bounds: Bounds, caution?: number): Expected {
    const expectedOf = this.expectations(bounds, caution);
    const starts = this.#tried.length > 0 ? this.#tried : this.#nearToday();
    const costOf = (indices: GridIndices, toBeat: number) => expectedOf(indices, toBeat).cost;
    return expectedOf(this.lattice.descend(costOf, starts, STEPS_TO_RECOMMEND));
  }

  /** The place nearest to today's settings, and others in case that one breaks a constraint. */
  #nearToday(): GridIndices[] {
    const { axes, today } = this.grid;
    const indices = axes.map(({ size }, axis) => Math.round(Math.max(0, Math.min(1, today[axis] || 0)) * (size - 1)));
    return [indices, ...this.lattice.scatter(4)];
  }

  expectations(bounds: Bounds, caution = USUAL_CAUTION): (indices: GridIndices, toBeat?: number) => Expected {
    const scenario = this.#scenario((regression) => regression.mean(), bounds);
    const noises = this.#noises();
    const today = this.#worthOf(this.#lossOf(this.#sources.map(({ model }) => model.lossToday)), 0);
    return (indices, toBeat = Infinity) => {
      const { loss, worth, gaps, sources } = scenario(indices);
      const excess = sum(
        sources.flatMap(({ changes }) => changes.map((change) => Math.max(0, Math.abs(change) - bounds.drift))),
      );
      const least = worth + gaps + COST_OF_EXCESS * excess;
      let chance = 1;
      for (const [source, { terms, changes }] of least < toBeat && bounds.drift < Infinity ? sources.entries() : []) {
        for (const [at, change] of changes.entries()) {
          const error = Math.sqrt(this.#sources[source].model.varianceAt(terms, at) + noises[source][at]);
          chance *= normalBelow((bounds.drift - change) / error) - normalBelow((-bounds.drift - change) / error);
        }
      }
      const stake = Math.max(LEAST_AT_STAKE, today - worth) + COST_OF_GAP * bounds.binding.filter(Boolean).length;
      const cost = least + caution * stake * (1 - chance);
      return { indices, loss, worth, gain: today - worth, chance, cost };
    };
  }

  /** The best settings in one scenario that the probes allow (Thompson sampling), and how much more `leader` costs there. */
  propose(bounds: Bounds, leader: GridIndices): { indices: GridIndices; regret: number } {
    const { lattice } = this;
    const scenario = this.#scenario((regression) => regression.sample(lattice.random), bounds);
    const noises = this.#noises();
    // Settings on the very limit are no prize, as the test maps would find them beyond it half the time.
    const costWithin = (errors: number) => (indices: GridIndices) => {
      const { worth, gaps, sources } = scenario(indices);
      const excesses = sources.flatMap(({ changes }, source) =>
        changes.map((change, at) =>
          Math.max(0, Math.abs(change) + errors * Math.sqrt(noises[source][at]) - bounds.drift),
        ),
      );
      return worth + gaps + COST_OF_EXCESS * sum(excesses);
    };
    const indices = lattice.descend(costWithin(2), [leader, ...lattice.scatter(20)], STEPS_TO_PROPOSE);
    return { indices, regret: Math.max(0, costWithin(0)(leader) - costWithin(0)(indices)) };
  }

  /** A gain this small would not show on the test maps: it is about their standard error. */
  resolutionAt({ loss }: Expected): number {
    return (
      (this.#objective ? 1 / SPREADS : Math.max(0.1, Math.sqrt(loss * (1 - loss)))) / Math.sqrt(this.study.maps.test)
    );
  }

  /** A gain in the objective's own unit. */
  inObjective(gain: number): number {
    return gain * (this.#objective?.scale ?? 0);
  }

  #worthOf(loss: number, lack: number): number {
    return this.#objective ? lack + LOSS_BESIDE_OBJECTIVE * loss : loss;
  }

  get #figures(): Figure[] {
    return this.#objective ? [...this.#targets, this.#objective] : this.#targets;
  }

  #noises(): number[][] {
    const { validation, test } = this.study.maps;
    return this.#sources.map(({ model }) => model.noises(Math.min(validation, test)));
  }

  #lossOf(searched: number[]): number {
    return (this.#fixedLoss + sum(searched)) / this.#sourceCount;
  }

  /** Takes one surface from each regression, and returns what any settings would give if those were the truth. */
  #scenario(draw: Draw, { binding, maxAttempts = Infinity }: Bounds) {
    if (!this.#fitted) {
      for (const { model } of this.#sources) model.fit();
      for (const { regression } of this.#figures) regression.fit();
      this.#fitted = true;
    }
    const forecasts = this.#sources.map(({ model }) => model.forecast(draw));
    const targets = this.#targets
      .filter(({ regression }, at) => binding[at] && regression.observations.length > 0)
      .map((figure) => {
        const { target, centre, scale, regression } = figure;
        const surface = draw(regression);
        const errorOn = (maps: number) => scale * Math.sqrt(regression.noise / maps);
        const margin = marginOf(errorOn(this.study.maps.test), errorOn(this.grid.maps), target);
        return (place: number[]) =>
          Math.max(0, 1 - slackOf(target, centre + scale * surface(termsOf(figure, place))) / margin);
      });
    const objective = this.#objective && { figure: this.#objective, surface: draw(this.#objective.regression) };
    const mostLoss = 1 - this.#attemptsPerGood / maxAttempts;
    return (indices: GridIndices) => {
      const place = this.grid.placeOf(indices);
      const sources = this.#sources.map(({ model, axes }, at) => {
        const terms = model.termsAt(along(axes, place));
        return { terms, ...forecasts[at](terms) };
      });
      const loss = this.#lossOf(sources.map((forecast) => forecast.loss));
      return {
        sources,
        loss,
        worth: this.#worthOf(loss, objective ? objective.surface(termsOf(objective.figure, place)) : 0),
        gaps:
          COST_OF_GAP * sum(targets.map((gap) => gap(place))) +
          COST_OF_EXCESS * Math.max(0, loss - mostLoss) +
          (this.#mayFail(place) ? COST_OF_FAILURE : 0),
      };
    };
  }

  /** Whether the nearest settings that have been tried failed. */
  #mayFail(place: number[]): boolean {
    const { axes } = this.grid;
    // Another choice is as far away as can be, and a setting that is not sent (NaN) makes no difference.
    const apartOn = (position: number, axis: number) =>
      Math.min(1, (axes[axis].isOrdered ? 1 : Infinity) * (position - place[axis]) ** 2) || 0;
    const nearest = (places: number[][]) => Math.min(...places.map((other) => sum(other.map(apartOn))));
    return this.#failed.length > 0 && nearest(this.#failed) <= nearest(this.#worked);
  }
}
