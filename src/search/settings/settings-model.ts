import { aimsFor, isFor } from "../../aims/aims.ts";
import { isPlayed } from "../../aims/level-facts.ts";
import type { Target } from "../../aims/target.ts";
import { Dice } from "../../base/dice.ts";
import { THINGS } from "../../level/thing-counts.ts";
import { factsHeld } from "../../measure/drift.ts";
import type { GridIndices } from "../../optimize/lattice.ts";
import type { Regression } from "../../optimize/regression.ts";
import type { Readout, Score } from "../../result/score.ts";
import { average, sum } from "../../stats/averages.ts";
import { errorsFor } from "../../stats/distributions.ts";
import { around, type Estimate } from "../../stats/intervals.ts";
import type { Study } from "../../study/study.ts";
import { AimModel } from "./aim-model.ts";
import type { GridSetting, SettingsGrid } from "./settings-grid.ts";
import { type Draw, SourceModel } from "./source-model.ts";

/** How many scenarios a confidence interval is taken over. */
const SCENARIOS = 60;
/** With so many standard errors on any figure, a setting gets its full share of terms. */
const SEEMS_TO_MATTER = 2.5;
const MAY_MOVE_AIM = 1;
/** The chance that a run takes any idle setting for one that moves a given figure. */
const FALSE_EFFECTS = 0.01;

/** What some settings would give. */
export interface Forecast {
  loss: number;
  /** The figure of each target, and then of the objective. NaN where no level has had one. */
  aims: number[];
  /** For each searched source, the changes in the facts that count as drift. */
  sources: { terms: Float64Array; changes: number[] }[];
}

export type Scenario = (indices: GridIndices) => Forecast;

/** The settings that are taken to have no effect on the loss, and on each aim. */
export interface IdleSettings {
  loss: GridSetting[];
  aims: GridSetting[][];
}

/** By how many standard errors a setting moves each figure, at the most. */
export interface SettingEvidence {
  setting: GridSetting;
  loss: number;
  drift: number;
  aims: number[];
}

/** How many standard errors an effect needs to count as clear. The bar rises with the number of settings, and from floor to floor. */
export const errorsToMatter = ({ study, grid }: SettingsModel): number =>
  errorsFor(FALSE_EFFECTS / study.buckets.length / (study.floor ?? 1) / grid.settings.length);

/** What a list with an entry for every axis has for some of them. */
const along = <Entry>(axes: number[], byAxis: Entry[]) => axes.map((axis) => byAxis[axis]);

/** The loss, the drift, the targets and the objective of one bucket as functions of its settings. */
export class SettingsModel {
  /** A source's maps depend on its own settings alone, and on no count. */
  sources: { name: string; index: number; model: SourceModel; axes: number[] }[] = [];
  readonly targets: Target[];
  /** The targets, and then the objective. */
  aims: AimModel[] = [];
  /** The summed loss of the other sources, and the number of all. */
  readonly #fixedLoss: number;
  readonly #sourceCount: number;
  /** The trials on which the generator made maps, and the places at which it failed. */
  readonly #observed: { indices: GridIndices; place: number[]; score: Score; maps: number }[] = [];
  readonly #failed: number[][] = [];
  /** The settings that seem to matter little. */
  #minor: GridSetting[] = [];
  #isFitted = false;
  #scenarios: Scenario[] | undefined;

  /** `today` is the best picker's score under today's settings, with its readouts. */
  constructor(
    readonly study: Study,
    readonly bucket: number,
    readonly grid: SettingsGrid,
    readonly today: Score,
  ) {
    const readouts = today.readouts as Readout[];
    this.targets = aimsFor(study, bucket).targets;
    const isSearched = (source: number) => grid.axesOf(study.sources[source].name).length > 0;
    this.#fixedLoss = sum(readouts.map(({ loss }, source) => (isSearched(source) ? 0 : loss)));
    this.#sourceCount = readouts.filter(({ maps }) => maps > 0).length;
    this.#build();
  }

  /** The settings that have been tried and gave maps. */
  get tried(): GridIndices[] {
    return this.#observed.map(({ indices }) => indices);
  }

  /** Sets up the regressions, and tells them all that has been observed. */
  #build(): void {
    const { study, grid, today, targets } = this;
    const readouts = today.readouts as Readout[];
    const home = grid.placeOf(grid.today);
    const isMinor = (at: number) => this.#minor.some(({ axis, switchAxis }) => at === axis || at === switchAxis);
    const allAxes = grid.axes.map((axis, at) => ({ ...axis, isMinor: isMinor(at) }));
    this.sources = study.sources.flatMap(({ name }, index) => {
      const axes = grid.axesOf(name);
      if (axes.length === 0) return [];
      const held = factsHeld(Object.keys(readouts[index].before), targets, name);
      const model = new SourceModel(along(axes, allAxes), along(axes, home), readouts[index], held, study.goals.length);
      return { name, index, model, axes };
    });
    this.aims = [...this.targets, ...(study.objective ? [study.objective] : [])].map((statistic) => {
      const axes = this.sources.flatMap((source) => (isFor(statistic, source.name) ? source.axes : []));
      if (study.countRanges && isPlayed(statistic.fact)) axes.push(...grid.axesOf(THINGS));
      return new AimModel(statistic, axes, allAxes, today);
    });
    for (const aim of this.aims) aim.tell(home, today, grid.maps);
    for (const { place, score, maps } of this.#observed) this.#tellAll(place, score, maps);
    this.#isFitted = false;
  }

  /**
   * Spends the regressions' terms on the settings that seem to matter near `centre`, so that those can bend and interact.
   * Returns the settings that seem idle.
   */
  focusAround(centre: GridIndices): GridSetting[] {
    const weak = this.evidenceAround(centre).filter(
      ({ loss, drift, aims }) => Math.max(loss, drift, ...aims) < SEEMS_TO_MATTER,
    );
    const minor = weak.map(({ setting }) => setting);
    if (minor.length !== this.#minor.length || minor.some((setting) => !this.#minor.includes(setting))) {
      this.#minor = minor;
      this.#build();
    }
    return weak.filter(({ aims }) => aims.every((errors) => errors < MAY_MOVE_AIM)).map(({ setting }) => setting);
  }

  tell(indices: GridIndices, score: Score, maps: number): void {
    const place = this.grid.placeOf(indices);
    // A failure is a cliff, which would bend every regression.
    if (score.error !== undefined) this.#failed.push(place);
    else {
      this.#observed.push({ indices, place, score, maps });
      this.#tellAll(place, score, maps);
    }
  }

  #tellAll(place: number[], score: Score, maps: number): void {
    const readouts = score.readouts as Readout[];
    for (const { index, model, axes } of this.sources) model.tell(along(axes, place), readouts[index]);
    for (const aim of this.aims) aim.tell(place, score, maps);
    this.#isFitted = false;
  }

  /** Takes in all that it has been told. */
  fit(): void {
    if (this.#isFitted) return;
    for (const { model } of this.sources) model.fit();
    for (const { regression } of this.aims) regression.fit();
    this.#isFitted = true;
    this.#scenarios = undefined;
  }

  /** Takes one surface from each regression, by default its best guess, and tells what any settings would then give. */
  scenario(draw: Draw = (regression) => regression.mean(), idle?: IdleSettings): Scenario {
    this.fit();
    const { grid } = this;
    const forecasts = this.sources.map(({ model }) => model.forecast(draw));
    const surfaces = this.aims.map(({ regression }) => regression.observations.length > 0 && draw(regression));
    const termsAt = (place: number[]) => this.sources.map(({ model, axes }) => model.termsAt(along(axes, place)));
    return (indices) => {
      const place = grid.placeOf(indices);
      const placeWithout = (settings: GridSetting[] = []) => {
        const back = grid.putBack(indices, settings);
        return back.every((index, axis) => index === indices[axis]) ? place : grid.placeOf(back);
      };
      const terms = termsAt(place);
      const lossPlace = placeWithout(idle?.loss);
      const losses = (lossPlace === place ? terms : termsAt(lossPlace)).map((own, at) => forecasts[at].loss(own));
      return {
        loss: (this.#fixedLoss + sum(losses)) / this.#sourceCount,
        aims: this.aims.map((aim, at) => {
          const surface = surfaces[at];
          return surface ? aim.figureOn(surface, placeWithout(idle?.aims[at])) : Number.NaN;
        }),
        sources: terms.map((ofSource, at) => ({ terms: ofSource, changes: forecasts[at].changes(ofSource) })),
      };
    };
  }

  /** Some figures with their 95% intervals, which are taken over scenarios that the probes allow. */
  estimate(figuresIn: (scenario: Scenario) => number[]): Estimate[] {
    const expected = figuresIn(this.scenario());
    const { next } = new Dice(`${this.study.seed} scenarios ${this.bucket}`);
    this.#scenarios ??= Array.from({ length: SCENARIOS }, () => this.scenario((regression) => regression.sample(next)));
    const drawn = this.#scenarios.map(figuresIn);
    return expected.map((mean, at) =>
      around(mean, Math.sqrt(average(drawn.map((figures) => (figures[at] - mean) ** 2)))),
    );
  }

  /** How clearly each setting matters, when it runs through its range with the others as at `centre`, or as when it was last in play. */
  evidenceAround(centre: GridIndices): SettingEvidence[] {
    this.fit();
    const { grid } = this;
    return grid.settings.map((setting) => {
      const { values, isOrdered } = setting.scale;
      const spread = isOrdered ? [values[0], values[values.length >> 1], values.at(-1)] : values;
      const base = [centre, ...this.tried.toReversed()].find((indices) => grid.isInPlay(indices, setting)) ?? centre;
      const places = [...new Set([setting.today, grid.valueAt(base, setting), ...spread])].map((value) =>
        grid.placeOf(grid.withValue(base, setting, value)),
      );
      const clearest = (regressions: Regression[], axes: number[]) => {
        if (!axes.includes(setting.axis) || regressions.length === 0) return 0;
        const terms = places.map((place) => regressions[0].polynomials.at(along(axes, place)));
        return Math.max(...regressions.map((regression) => clearestDifference(regression, terms)));
      };
      const { model, axes = [] } = this.sources.find(({ name }) => name === setting.source) ?? {};
      return {
        setting,
        loss: clearest(model?.lossRegressions ?? [], axes),
        drift: clearest(model?.driftRegressions ?? [], axes),
        aims: this.aims.map((aim) => clearest([aim.regression], aim.axes)),
      };
    });
  }

  /** Whether the nearest settings that have been tried failed. */
  mayFail(indices: GridIndices): boolean {
    if (this.#failed.length === 0) return false;
    const { axes } = this.grid;
    const place = this.grid.placeOf(indices);
    // Another choice is as far away as can be, and a setting that is not sent (NaN) makes no difference.
    const apartOn = (position: number, axis: number) =>
      Math.min(1, (axes[axis].isOrdered ? 1 : Infinity) * (position - place[axis]) ** 2) || 0;
    const nearest = (places: number[][]) => Math.min(...places.map((other) => sum(other.map(apartOn))));
    return (
      nearest(this.#failed) <=
      nearest([this.grid.placeOf(this.grid.today), ...this.#observed.map((trial) => trial.place)])
    );
  }
}

/** The largest difference between two of some places, in standard errors. Each is set against the lowest and the highest. */
function clearestDifference(regression: Regression, places: Float64Array[]): number {
  const surface = regression.mean();
  const sorted = places.toSorted((a, b) => surface(a) - surface(b));
  const errorsApart = (a: Float64Array, b: Float64Array) =>
    Math.abs(surface(a) - surface(b)) / Math.sqrt(regression.varianceAt(a, b)) || 0;
  return Math.max(
    ...[sorted[0], sorted[sorted.length - 1]].flatMap((end) => sorted.map((other) => errorsApart(end, other))),
  );
}
