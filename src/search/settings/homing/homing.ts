import { normal } from "../../../optimize/cholesky.ts";
import type { GridIndices } from "../../../optimize/lattice.ts";
import type { AimModel } from "../aim-model.ts";
import type { GridSetting } from "../settings-grid.ts";
import { errorsToMatter, type SettingsModel } from "../settings-model.ts";
import type { SettingsSearch } from "../settings-search.ts";
import type { Bearings } from "./guess-choice.ts";
import { GuessChoice, MAY_MATTER } from "./guess-choice.ts";
import type { Lever, Slopes } from "./nearby-figures.ts";
import { NearbyFigures } from "./nearby-figures.ts";

/** The share of the maps that the scattered probes get. The rest go to the guess itself, in steps, with a correction after each. */
const SHARE_TO_SCATTER = 0.36;
/** In each round of scattered probes, how far one setting's scatter should move a figure, in standard deviations of a level's value. */
const SCATTERS = [0.8, 0.65, 0.5, 0.4];
/** The scatter, as a share of a range: the least, the most in the first round, and the most. It at most doubles in a round. */
const [NARROWEST, WIDEST_AT_FIRST, WIDEST] = [0.03, 0.15, 0.3];
/** This round moves only the settings that are in doubt, since the jumps of the others would drown out a fine one. */
const SCREENING = 2;
const CHANCE_OF_OTHER_CHOICE = 0.3;
const LEVELS_A_PROBE = 2;

const [FEWEST_STEPS, MOST_STEPS, LEVELS_A_STEP] = [3, 20, 20];
/** In this share of the steps, a guess that is clearly off gives way to untried settings: likely and hopeful ones by turns. */
const SHARE_TO_VENTURE = 0.75;

export interface HomingStart extends Bearings {
  /** What the probes may take. */
  maps: number;
  /** From the floor before. */
  slopes?: Slopes;
  /** Whether an earlier floor has shown that a setting matters. */
  hasMattered?(setting: GridSetting): boolean;
}

export interface Homed {
  indices: GridIndices;
  slopes: Slopes;
  levers: Lever[];
}

/** Homing from what the survey favours. A setting that serves only the targets is drawn back toward today's value. */
export function bearingsFrom(model: SettingsModel, guess: GridIndices): Bearings {
  if (model.study.objective) return { guess, anchor: guess, home: guess };
  const forTargets = model
    .evidenceAround(guess)
    .filter(({ loss, drift }) => Math.max(loss, drift) <= errorsToMatter(model));
  const drawnBack = model.grid.putBack(
    guess,
    forTargets.map(({ setting }) => setting),
  );
  const home = model.grid.breachAt(drawnBack) > 0 ? guess : drawnBack;
  return { guess, anchor: home, home };
}

/**
 * The last part of a search for targets. It scatters probes about a guess, and moves to the nearest settings that a
 * local fit expects in the middle of each band. After some rounds of that it spends the rest on the guess itself.
 */
export class Homing {
  #guess: GridIndices;
  /** By axis. */
  #scatter: number[];
  #choice: GuessChoice;
  readonly #aims: AimModel[];
  /** The settings that could move a target, each with the standard errors by which it is known to. */
  readonly #known: Map<GridSetting, number>;

  constructor(
    readonly search: SettingsSearch,
    readonly start: HomingStart,
  ) {
    const { aims, grid } = search.model;
    this.#aims = aims.filter((_, at) => search.binding[at]);
    const moved = grid.movedIn(start.guess);
    const settings = grid.settings.filter(({ axis }) => this.#aims.some(({ axes }) => axes.includes(axis)));
    const needsNoEvidence = (setting: GridSetting) => moved.includes(setting) || start.hasMattered?.(setting);
    this.#known = new Map(settings.map((setting) => [setting, needsNoEvidence(setting) ? Number.MAX_VALUE : 0]));
    this.#guess = start.guess;
    this.#scatter = grid.axes.map(() => WIDEST_AT_FIRST / 2);
    this.#choice = this.#fitted();
  }

  /** Where the budget runs out, the guess so far stands. */
  async run(): Promise<Homed> {
    const { search, start } = this;
    if (this.#choice.ranked.length > 0) {
      const end = search.spent + start.maps;
      await this.#scatterAbout(SHARE_TO_SCATTER * start.maps);
      await this.#settle(end - search.spent);
    }
    const { figures } = this.#choice;
    return { indices: this.#guess, slopes: figures.slopes, levers: figures.leversAt(this.#guess) };
  }

  #figures(latest?: number): NearbyFigures {
    return new NearbyFigures(this.search.model, this.#aims, {
      ...this.start,
      guess: this.#guess,
      scatter: this.#scatter,
      latest,
    });
  }

  #fitted(): GuessChoice {
    this.search.model.fit();
    return new GuessChoice(this.search, this.#figures(), this.start, this.#known, this.#guess);
  }

  async #scatterAbout(maps: number): Promise<void> {
    const inRound = maps / SCATTERS.length;
    const probes = Math.floor(Math.min(12 + 2 * this.#choice.ranked.length, inRound / LEVELS_A_PROBE));
    for (const [round, wanted] of probes > 0 ? SCATTERS.entries() : []) {
      this.#scatter = this.#scatterFor(wanted);
      const { length } = await this.search.probe(this.#scattered(probes, round), inRound / probes);
      if (round === SCREENING && length > 0) {
        const figures = this.#figures(length);
        for (const [setting, evidence] of this.#known)
          this.#known.set(setting, Math.max(evidence, figures.evidenceFor(setting)));
      }
      this.#choice = this.#fitted();
      this.#guess = this.#choice.best("likely", [this.start.home, this.#guess]);
    }
  }

  /** It ends on settings that were played, since the next rung may lie beyond a jump. */
  async #settle(maps: number): Promise<void> {
    const { search } = this;
    const steps = Math.max(FEWEST_STEPS, Math.min(MOST_STEPS, Math.floor(maps / LEVELS_A_STEP)));
    const played: GridIndices[] = [];
    for (let step = 0; step < steps && !search.prober.isOutOfTime(); step++) {
      const [score] = await search.probe([this.#guess], Math.max(1, maps / steps));
      if (score && !score.error) played.push(this.#guess);
      this.#choice = this.#fitted();
      const safest = this.#choice.best("safe", played);
      const ventures = step < SHARE_TO_VENTURE * steps && this.#choice.isClearlyOff(safest);
      this.#guess = ventures ? this.#choice.best(step % 2 === 1 ? "hopeful" : "likely", played) : safest;
    }
    if (played.length > 0) this.#guess = this.#choice.bestAmong(played);
  }

  /** A setting that does little is scattered widely, which costs nothing and shows best whether it does anything. */
  #scatterFor(wanted: number): number[] {
    const { figures } = this.#choice;
    const misses = figures.missesAt(this.#guess);
    return this.#scatter.map((last, axis) => {
      const scatters = figures.targets.map(
        ({ fit, margin }, at) =>
          (wanted * Math.max(fit.spread, misses[at].miss * margin)) / Math.abs(fit.slopeOf(axis).mean),
      );
      return Math.max(NARROWEST, Math.min(WIDEST, 2 * last, ...scatters));
    });
  }

  /** Places in pairs on opposite sides of the guess. The last round moves only the settings that matter. */
  #scattered(count: number, round: number): GridIndices[] {
    const { model, lattice } = this.search;
    const { figures, ranked } = this.#choice;
    const mattering = ranked.filter(({ evidence }) => evidence > MAY_MATTER);
    const isFlat = mattering.length === 0 && figures.targets.every(({ fit }) => fit.isPlain);
    if (isFlat && round > 1 && figures.isOffAt(this.#guess)) return lattice.scatter(count);
    const inDoubt = ranked.filter(({ evidence }) => evidence <= errorsToMatter(model));
    const some = round === SCREENING ? inDoubt : round > SCREENING ? mattering : ranked;
    const moved = some.length > 0 ? some : ranked;
    const place = (side: number, draws: number[]) =>
      moved.reduce((indices, { setting }, at) => this.#nudged(indices, setting, side * draws[at]), this.#guess);
    return Array.from({ length: 2 * count }, () => moved.map(() => normal(lattice.random)))
      .flatMap((draws) => [place(1, draws), place(-1, draws)])
      .filter((indices) => model.grid.breachesAt(indices).length === 0 && !model.mayFail(indices))
      .slice(0, count);
  }

  /** With one setting moved by so many times its scatter or, if it is a list of choices, now and then at another. */
  #nudged(indices: GridIndices, setting: GridSetting, times: number): GridIndices {
    const { model, lattice } = this.search;
    const {
      axis,
      switchAxis,
      scale: { values, isOrdered },
    } = setting;
    const isRare = lattice.random() < CHANCE_OF_OTHER_CHOICE;
    const isLeftToGenerator = switchAxis !== undefined && indices[switchAxis] === 0;
    if (isRare ? isLeftToGenerator : !isOrdered) return indices;
    // Rounding by lot moves a coarse setting now and then, however small its scatter.
    const rung = isOrdered
      ? indices[axis] + times * this.#scatter[axis] * (values.length - 1) + lattice.random()
      : lattice.random() * values.length;
    return model.grid.withValue(indices, setting, values[Math.max(0, Math.min(values.length - 1, Math.floor(rung)))]);
  }
}
