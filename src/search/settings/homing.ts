import { shortfallAt } from "../../aims/ranking.ts";
import { slackOf, statisticText } from "../../aims/statistic.ts";
import type { Target } from "../../aims/target.ts";
import { normal } from "../../optimize/cholesky.ts";
import type { GridIndices } from "../../optimize/lattice.ts";
import { errorsIn, LocalFit, type Slope } from "../../optimize/local-fit.ts";
import { sum } from "../../stats/averages.ts";
import { marginOf } from "../score-totals.ts";
import type { AimModel } from "./aim-model.ts";
import type { GridSetting } from "./settings-grid.ts";
import { errorsToMatter } from "./settings-model.ts";
import type { SettingsSearch } from "./settings-search.ts";

/** In each round of scattered probes, how far one setting's scatter should move a figure, in standard deviations of a level's value. */
const SCATTERS = [0.8, 0.65, 0.5, 0.4];
/** The least and the most scatter, as shares of a range. */
const [NARROWEST, WIDEST] = [0.03, 0.3];
const CHANCE_OF_OTHER_CHOICE = 0.3;
/** The shares of the maps that then go to the guess itself, which is corrected after each. The scattered probes get the rest. */
const AT_THE_GUESS = [0.14, 0.16, 0.22];
const LEVELS_A_PROBE = 2;
/** Where the settings that clearly matter are not enough, those with so many standard errors may help. */
const MAY_MATTER = 2.5;
const STEPS_TO_DESCEND = 400;
const RUNGS_TO_POLISH = [1, -1, 2, -2, 5, -5];

/** What a guess costs. With these, a figure is corrected once it is about a standard error off. */
const COST = {
  pastLimit: 500,
  shortfall: 5,
  anyMove: 0.3,
  eachMove: 0.02,
  /** For the square of a move, as a share of its range. */
  distance: 3,
  /** For a setting that goes against its last step from floor to floor. */
  turn: 0.8,
};

/** By statistic and then by setting, how steeply the figure rises along its range. */
export type Slopes = Map<string, Map<string, number>>;

export interface HomingStart {
  /** The first guess. The settings that it moves may move again, whatever the probes show. */
  guess: GridIndices;
  /** Among the settings that meet the targets, those nearest to these are taken. */
  anchor: GridIndices;
  /** What the probes may take. */
  maps: number;
  /** From the floor before. */
  slopes?: Slopes;
  countTurns?(indices: GridIndices): number;
}

export interface Homed {
  indices: GridIndices;
  slopes: Slopes;
  /** For each target, the settings that move its figure, and the way in which each would take it further inside: 1 or -1. */
  levers: { target: Target; setting: GridSetting; way: number }[];
}

/** One target, and what is known of it near the guess. */
interface Sighting {
  target: Target;
  /** How far inside the target to aim. */
  margin: number;
  fit: LocalFit;
}

export const settingKey = ({ source, name }: { source: string; name: string }): string =>
  JSON.stringify([source, name]);

/**
 * The last part of a search for targets. It scatters probes about a guess, and moves to the nearest settings that a
 * local fit expects in the middle of each band. After some rounds of that it spends the rest on the guess itself.
 */
export class Homing {
  #guess: GridIndices;
  #sightings: Sighting[] = [];
  /** By axis. */
  #scatter: number[];
  readonly #aims: AimModel[];
  readonly #settings: GridSetting[];

  constructor(
    readonly search: SettingsSearch,
    readonly start: HomingStart,
  ) {
    const { model, binding } = search;
    this.#guess = start.guess;
    this.#aims = model.aims.filter((_, at) => binding[at]);
    this.#settings = model.grid.settings.filter(({ axis }) => this.#aims.some(({ axes }) => axes.includes(axis)));
    this.#scatter = model.grid.axes.map(() => WIDEST / 2);
  }

  /** Where the budget runs out, the guess so far stands. */
  async run(): Promise<Homed> {
    if (this.#settings.length > 0) await this.#homeIn();
    return { indices: this.#guess, slopes: this.#slopes(), levers: this.#levers() };
  }

  async #homeIn(): Promise<void> {
    const { search, start } = this;
    const inRound = (start.maps * (1 - sum(AT_THE_GUESS))) / SCATTERS.length;
    const probes = Math.floor(Math.min(12 + 2 * this.#settings.length, inRound / LEVELS_A_PROBE));
    this.#fit();
    for (const [round, wanted] of probes > 0 ? SCATTERS.entries() : []) {
      this.#scatter = this.#scatterFor(wanted);
      await search.probe(this.#scattered(probes, round), inRound / probes);
      this.#correct();
    }
    for (const share of AT_THE_GUESS) {
      await search.probe([this.#guess], Math.max(1, share * start.maps));
      this.#correct();
    }
  }

  #slopes(): Slopes {
    const slopesIn = (fit: LocalFit) =>
      this.#settings.flatMap((setting) =>
        setting.scale.isOrdered ? [[settingKey(setting), fit.slopeOf(setting.axis).mean] as const] : [],
      );
    return new Map(this.#sightings.map(({ target, fit }) => [statisticText(target), new Map(slopesIn(fit))]));
  }

  #levers(): Homed["levers"] {
    const place = this.search.model.grid.placeOf(this.#guess);
    return this.#sightings.flatMap(({ target, fit }) =>
      this.#settings.flatMap((setting) => {
        const slope = fit.slopeOf(setting.axis);
        const matters = errorsIn(slope) > MAY_MATTER || (errorsIn(slope) > 1 && this.#hasMoved(this.#guess, setting));
        const figure = fit.figureAt(place);
        const way = Math.sign(slackOf(target, figure + 1e-6 * slope.mean) - slackOf(target, figure));
        return matters && setting.scale.isOrdered && way !== 0 ? { target, setting, way } : [];
      }),
    );
  }

  #hasMoved(indices: GridIndices, setting: GridSetting): boolean {
    return this.search.model.grid.movedIn(indices).includes(setting);
  }

  #fit(): void {
    const { model } = this.search;
    const { grid, study } = model;
    model.fit();
    this.#sightings = this.#aims.flatMap((aim) => {
      if (aim.observations.length === 0) return [];
      const [target, spread] = [aim.statistic as Target, aim.errorOn(1)];
      const before = this.start.slopes?.get(statisticText(target));
      const prior = grid.axes.map((_, axis): Slope => {
        const mean = grid.settings[axis] && before?.get(settingKey(grid.settings[axis]));
        if (!aim.axes.includes(axis)) return { mean: 0, deviation: 1e-6 * spread };
        return mean === undefined
          ? { mean: 0, deviation: 3 * Math.max(aim.scale, spread) }
          : { mean, deviation: Math.abs(mean) / 2 + spread };
      });
      const around = { axes: grid.axes, centre: grid.placeOf(this.#guess), scatter: this.#scatter, prior, spread };
      const margin = marginOf(aim.errorOn(study.maps.test), aim.errorOn(Math.max(grid.maps, this.start.maps)), target);
      return { target, margin, fit: new LocalFit(aim.observations, around) };
    });
  }

  /** The settings that move some figure by so many standard errors, and those that the first guess has moved. */
  #mattering(errors: number): GridSetting[] {
    const movesAlong = (axis?: number) =>
      axis !== undefined && this.#sightings.some(({ fit }) => errorsIn(fit.slopeOf(axis)) > errors);
    return this.#settings.filter(
      (setting) =>
        movesAlong(setting.axis) || movesAlong(setting.switchAxis) || this.#hasMoved(this.start.guess, setting),
    );
  }

  /** A setting that does little is scattered widely, which costs nothing and shows best whether it does anything. */
  #scatterFor(wanted: number): number[] {
    return this.#scatter.map((_, axis) => {
      const scatters = this.#sightings.map(
        ({ fit }) => (wanted * fit.around.spread) / Math.abs(fit.slopeOf(axis).mean),
      );
      return Math.max(NARROWEST, Math.min(WIDEST, ...scatters));
    });
  }

  /** Places in pairs on opposite sides of the guess. The last round moves only the settings that matter. */
  #scattered(count: number, round: number): GridIndices[] {
    const { model, lattice } = this.search;
    const { grid } = model;
    const mattering = this.#mattering(MAY_MATTER);
    if (mattering.length === 0 && round > 0 && this.#shortfall(this.#guess, false) > 0) return lattice.scatter(count);
    const moved = round < SCATTERS.length - 1 ? this.#settings : mattering;
    const place = (side: number, draws: number[]) =>
      moved.reduce((indices, setting, at) => {
        const { axis, switchAxis, scale } = setting;
        const chance = lattice.random();
        const isOff = switchAxis !== undefined && indices[switchAxis] === 0;
        if ((isOff && chance < CHANCE_OF_OTHER_CHOICE) || (!scale.isOrdered && chance > CHANCE_OF_OTHER_CHOICE))
          return indices;
        // Rounding by lot moves a coarse setting now and then, however small its scatter.
        const rung = scale.isOrdered
          ? indices[axis] + side * draws[at] * this.#scatter[axis] * (scale.values.length - 1) + lattice.random()
          : lattice.random() * scale.values.length;
        return grid.withValue(
          indices,
          setting,
          scale.values[Math.max(0, Math.min(scale.values.length - 1, Math.floor(rung)))],
        );
      }, this.#guess);
    return Array.from({ length: 2 * count }, () => moved.map(() => normal(lattice.random)))
      .flatMap((draws) => [place(1, draws), place(-1, draws)])
      .filter((indices) => grid.breachesAt(indices).length === 0 && !model.mayFail(indices))
      .slice(0, count);
  }

  #correct(): void {
    this.#fit();
    const { model } = this.search;
    const { anchor } = this.start;
    // Today's settings stay if they meet the targets. With an objective, the room within a band is for that.
    const centres =
      !model.study.objective && (model.grid.movedIn(anchor).length > 0 || this.#shortfall(anchor, false) > 0);
    const costOf = this.#costs(centres);
    const [clear, bolder] = [errorsToMatter(model), MAY_MATTER].map((errors) => this.#mattering(errors));
    this.#guess = this.#cheapest(costOf, clear);
    if (bolder.length === clear.length) return;
    const further = this.#cheapest(costOf, bolder);
    if (costOf(further) < costOf(this.#guess) - COST.shortfall / 2) this.#guess = further;
  }

  /** With `doubts`, a figure counts as further off for being uncertain. So a coarse setting, once rounded, leaves the rest to the fine ones. */
  #shortfall(indices: GridIndices, centres: boolean, doubts = false): number {
    const place = this.search.model.grid.placeOf(indices);
    const shortfalls = this.#sightings.map(({ target, margin, fit }) => {
      const slack = slackOf(target, fit.figureAt(place));
      const [half, error] = [((target.upTo ?? Infinity) - target.value) / 2, doubts ? fit.errorAt(place) : 0];
      if (centres && half < Infinity)
        return shortfallAt(Math.hypot(half - slack, error / 2) / Math.min(half, 2 * margin));
      return shortfallAt((margin + error / 2 - slack) / margin);
    });
    return COST.shortfall * sum(shortfalls);
  }

  /** `toBeat` spares the costly parts of the sum, where the rest is more already. */
  #costs(centres: boolean): (indices: GridIndices, toBeat?: number) => number {
    const { model } = this.search;
    const { anchor, countTurns } = this.start;
    const excessAt = this.search.costWithin().excesses(model.scenario(), 1);
    const anchorPlace = model.grid.placeOf(anchor);
    return (indices, toBeat = Infinity) => {
      const moves = model.grid
        .placeOf(indices)
        .map((position, axis) =>
          model.grid.axes[axis].isOrdered ? position - anchorPlace[axis] : +(indices[axis] !== anchor[axis]) / 2,
        )
        .filter(Boolean);
      const ofMoves =
        (moves.length > 0 ? COST.anyMove : 0) +
        sum(moves.map((move) => COST.eachMove + COST.distance * move ** 2)) +
        COST.turn * (countTurns?.(indices) ?? 0);
      if (ofMoves + this.#shortfall(indices, centres) >= toBeat) return Infinity;
      return ofMoves + this.#shortfall(indices, centres, true) + COST.pastLimit * excessAt(indices);
    };
  }

  /** The cheapest place at which only the `free` settings differ from the anchor. */
  #cheapest(costOf: (indices: GridIndices, toBeat?: number) => number, free: GridSetting[]): GridIndices {
    const { lattice, model } = this.search;
    const { grid } = model;
    const { anchor } = this.start;
    const held = grid.settings.filter((setting) => !free.includes(setting));
    const holding = (indices: GridIndices) => grid.putBack(indices, held, anchor);
    const costIfAllowed = (indices: GridIndices, toBeat: number) =>
      grid.breachAt(holding(indices)) > 0 ? Infinity : costOf(holding(indices), toBeat);
    let best = holding(lattice.descend(costIfAllowed, [anchor, this.#guess], free.length > 0 ? STEPS_TO_DESCEND : 0));
    // Random steps seldom land on the very best rung.
    for (let before: GridIndices | undefined; before !== best; ) {
      before = best;
      const from = best;
      const neighbours = free.flatMap((setting) => [
        grid.putBack(from, [setting], anchor),
        grid.putBack(from, [setting], this.#guess),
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
