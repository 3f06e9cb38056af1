import { factsHeld } from "../evaluate/drift.ts";
import { sum } from "../evaluate/statistics.ts";
import type { Target } from "../evaluate/targets.ts";
import { slackOf, targetsFor, targetText } from "../evaluate/targets.ts";
import type { Rungs } from "../optimize/lattice.ts";
import { Lattice } from "../optimize/lattice.ts";
import { Polynomials } from "../optimize/polynomials.ts";
import { fromLogOdds, Regression } from "../optimize/regression.ts";
import type { Study } from "../study/study.ts";
import type { Readout, Score } from "./score.ts";
import { marginOf } from "./score.ts";
import type { SettingsGrid } from "./settings-grid.ts";
import type { Draw } from "./source-model.ts";
import { SourceModel } from "./source-model.ts";

const STEPS_TO_PROPOSE = 150;
const STEPS_TO_RECOMMEND = 500;
/** What it costs, as loss, to fall short of a target by the margin that the search aims for. */
const COST_OF_GAP = 0.5;
/** Leads a descent back from far beyond the drift. */
const COST_OF_EXCESS = 10;
/** Even settings that gain nothing should keep within the drift. */
const LEAST_AT_STAKE = 0.02;
const COST_OF_FAILURE = 100;
const USUAL_CAUTION = 1.25;

/** What settings must keep to. */
export interface Bounds {
  drift: number;
  /** By target, whether it falls to the settings. */
  binding: boolean[];
}

/** What the model expects of some settings. */
export interface Prospect {
  rungs: Rungs;
  loss: number;
  /** How much less they lose than today's. */
  gain: number;
  /** The chance that the test maps find them within the drift. */
  chance: number;
  /** The loss, with the risk of breaking the drift and the gaps to the targets on top. */
  cost: number;
}

/** The loss, the drift and the targets of one bucket as functions of its settings, and the best settings by them. */
export class SettingsModel {
  readonly lattice: Lattice;
  /** A source's maps depend on its own settings alone. */
  readonly #sources: { source: number; model: SourceModel; axes: number[] }[];
  /** The summed loss of the other sources, and the number of all. */
  readonly #fixedLoss: number;
  readonly #sourceCount: number;
  readonly #polynomials: Polynomials;
  readonly #targets: { target: Target; scale: number; regression: Regression }[];
  readonly #tried: Rungs[] = [];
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
    const [targets, readouts] = [targetsFor(study, bucket), today.readouts as Readout[]];
    const sizes = grid.axes.map(({ length }) => length);
    const homeOn = (axes: number[]) => {
      const place = axes.map((axis) => grid.today[axis]);
      return place.every((own) => own >= 0 && own <= 1) ? place : undefined;
    };
    this.lattice = new Lattice(sizes, random);
    this.#sources = study.sources.flatMap(({ name }, source) => {
      const axes = grid.axesOf(name);
      if (axes.length === 0) return [];
      const rungs = axes.map((axis) => sizes[axis]);
      const held = factsHeld(Object.keys(readouts[source].before), targets);
      const model = new SourceModel(rungs, homeOn(axes), readouts[source], held, study.goals.length);
      return { source, model, axes };
    });
    this.#fixedLoss = sum(
      readouts.map(({ loss }, source) => (this.#sources.some((own) => own.source === source) ? 0 : loss)),
    );
    this.#sourceCount = readouts.filter(({ maps }) => maps > 0).length;
    this.#polynomials = new Polynomials(sizes);
    this.#targets = targets.map((target) => ({
      target,
      scale: target.share
        ? 1
        : Math.max(Math.abs(target.value), Math.abs(today.targets?.[targetText(target)] ?? 0)) || 1,
      regression: new Regression(this.#polynomials, { effect: 0.06, clues: [] }),
    }));
    const home = homeOn([...sizes.keys()]);
    if (home) this.#tellTargets(home, today, grid.maps);
    if (home) this.#worked.push(home);
  }

  tell(rungs: Rungs, score: Score, maps: number): void {
    const place = this.grid.placeOf(rungs);
    (score.error === undefined ? this.#worked : this.#failed).push(place);
    // A failure is a cliff, which would bend every regression.
    if (score.error !== undefined) return;
    for (const { source, model, axes } of this.#sources)
      model.tell(
        axes.map((axis) => place[axis]),
        (score.readouts as Readout[])[source],
      );
    this.#tellTargets(place, score, maps);
    this.#tried.push(rungs);
    this.#fitted = false;
  }

  #tellTargets(place: number[], { targets = {}, loss }: Score, maps: number): void {
    const terms = this.#polynomials.at(place);
    for (const { target, scale, regression } of this.#targets) {
      const figure = targets[targetText(target)];
      // A target is measured on the levels that are kept, which are about the good ones.
      const size = Math.max(1, maps * (1 - loss));
      if (figure !== null)
        regression.observations.push({ terms, clues: [], value: (figure - target.value) / scale, size });
    }
  }

  /** The settings that cost least. With more `caution`, breaking the drift costs that many times the gain that it forfeits. */
  recommend(bounds: Bounds, caution?: number): Prospect {
    const prospectOf = this.prospects(bounds, caution);
    return prospectOf(
      this.lattice.descend(
        (rungs, toBeat) => prospectOf(rungs, toBeat).cost,
        this.#tried.length > 0 ? this.#tried : this.#home(),
        STEPS_TO_RECOMMEND,
      ).rungs,
    );
  }

  /** The rungs nearest to today's settings. */
  #home(): Rungs[] {
    const { axes, today } = this.grid;
    return [
      axes.map((places, axis) =>
        Math.max(
          0,
          places.findLastIndex((place) => place <= today[axis]),
        ),
      ),
    ];
  }

  prospects(bounds: Bounds, caution = USUAL_CAUTION): (rungs: Rungs, toBeat?: number) => Prospect {
    const world = this.#world((regression) => regression.mean(), bounds);
    const noises = this.#noises();
    const today = this.#lossOf(this.#sources.map(({ model }) => model.lossToday));
    return (rungs, toBeat = Infinity) => {
      const { loss, gaps, sources } = world(rungs);
      const excess = sum(
        sources.flatMap(({ changes }) => changes.map((change) => Math.max(0, Math.abs(change) - bounds.drift))),
      );
      const least = loss + gaps + COST_OF_EXCESS * excess;
      let chance = 1;
      for (const [source, { terms, changes }] of least < toBeat && bounds.drift < Infinity ? sources.entries() : []) {
        for (const [at, change] of changes.entries()) {
          const error = Math.sqrt(this.#sources[source].model.doubt(terms, at) + noises[source][at]);
          chance *= normalBelow((bounds.drift - change) / error) - normalBelow((-bounds.drift - change) / error);
        }
      }
      const stake = Math.max(LEAST_AT_STAKE, today - loss) + COST_OF_GAP * bounds.binding.filter(Boolean).length;
      const cost = least + caution * stake * (1 - chance);
      return { rungs, loss, gain: today - loss, chance, cost };
    };
  }

  /** The best settings in one world that the probes allow (Thompson sampling), and how much more `leader` costs there. */
  propose(bounds: Bounds, leader: Rungs): { rungs: Rungs; regret: number } {
    const { lattice } = this;
    const world = this.#world((regression) => regression.sample(lattice.random), bounds);
    const noises = this.#noises();
    // Settings on the very limit are no prize, as the test maps would find them beyond it half the time.
    const costWithin = (errors: number) => (rungs: Rungs) => {
      const { loss, gaps, sources } = world(rungs);
      const excesses = sources.flatMap(({ changes }, source) =>
        changes.map((change, at) =>
          Math.max(0, Math.abs(change) + errors * Math.sqrt(noises[source][at]) - bounds.drift),
        ),
      );
      return loss + gaps + COST_OF_EXCESS * sum(excesses);
    };
    const { rungs } = lattice.descend(costWithin(2), [leader, ...lattice.scatter(20)], STEPS_TO_PROPOSE);
    return { rungs, regret: Math.max(0, costWithin(0)(leader) - costWithin(0)(rungs)) };
  }

  #noises(): number[][] {
    const { validation, test } = this.study.maps;
    return this.#sources.map(({ model }) => model.noises(Math.min(validation, test)));
  }

  #lossOf(searched: number[]): number {
    return (this.#fixedLoss + sum(searched)) / this.#sourceCount;
  }

  #world(draw: Draw, { binding }: Bounds) {
    if (!this.#fitted) {
      for (const { model } of this.#sources) model.fit();
      for (const { regression } of this.#targets) regression.fit();
      this.#fitted = true;
    }
    const forecasts = this.#sources.map(({ model }) => model.forecast(draw));
    const targets = this.#targets
      .filter(({ regression }, at) => binding[at] && regression.observations.length > 0)
      .map(({ target, scale, regression }) => {
        const surface = draw(regression);
        const errorOn = (maps: number) => scale * Math.sqrt(regression.noise / maps);
        const margin = marginOf(errorOn(this.study.maps.test), errorOn(this.grid.maps));
        return (terms: Float64Array) =>
          Math.max(0, 1 - slackOf(target, target.value + scale * surface(terms)) / margin);
      });
    return (rungs: Rungs) => {
      const place = this.grid.placeOf(rungs);
      const sources = this.#sources.map(({ model, axes }, at) => {
        const terms = model.termsAt(axes.map((axis) => place[axis]));
        const { loss, changes } = forecasts[at](terms);
        return { terms, loss, changes };
      });
      const terms = targets.length > 0 ? this.#polynomials.at(place) : new Float64Array();
      return {
        sources,
        loss: this.#lossOf(sources.map(({ loss }) => loss)),
        gaps: COST_OF_GAP * sum(targets.map((gap) => gap(terms))) + (this.#mayFail(place) ? COST_OF_FAILURE : 0),
      };
    };
  }

  /** Whether the nearest settings that have been tried failed. */
  #mayFail(place: number[]): boolean {
    const nearest = (places: number[][]) =>
      Math.min(...places.map((other) => sum(other.map((own, axis) => (own - place[axis]) ** 2))));
    return this.#failed.length > 0 && nearest(this.#failed) <= nearest(this.#worked);
  }
}

/** The normal distribution's share below z, to within 0.0002. */
const normalBelow = (z: number) => fromLogOdds(1.5976 * z + 0.070566 * z ** 3);
