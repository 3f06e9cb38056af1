import { Dice } from "../../base/dice.ts";
import type { SettingsBySource } from "../../level/preset.ts";
import type { GridIndices, Lattice } from "../../optimize/lattice.ts";
import type { Score } from "../../result/score.ts";
import { average } from "../../stats/averages.ts";
import { SettingsChoice } from "./settings-choice.ts";
import { type Bounds, type Expected, resolutionAt, SettingsCost } from "./settings-cost.ts";
import type { GridSetting } from "./settings-grid.ts";
import type { SettingsModel } from "./settings-model.ts";

export const PROBES_AT_ONCE = 8;
export const SMALLEST_PROBE = 2;
const LARGEST_PROBE = 2000;
/** After this share of the probes' maps, all but so many probes of a round leave the idle settings as today, where they will stay. */
const SHARE_TO_SCREEN = 0.2;
const FREE_PROBES = 2;
/** A round of probes adds this share to the maps so far. */
const GROWTH = 0.3;
const MOST_ROUNDS = 30;
/** Before so many maps, or the training maps if they are fewer, a model that sees nothing to gain may just not have met it. */
const FEWEST_TO_REST = 2000;
/** A trial on fewer maps says too little of the maps that a level takes. */
const FEWEST_FOR_ATTEMPTS = 200;

/** What some probes are for: the settings within the study's drift, or those at another. */
export type ProbeTask = "settings" | "front";

/** Where a search tries its settings: on a bucket's training maps, or on a floor. */
export interface Prober {
  /** A score for each of the settings, on so many maps that the last probes have not met. Fewer if the budget runs out. */
  probe(settings: SettingsBySource[], maps: number, task: ProbeTask): Promise<Score[]>;
  isOutOfTime(): boolean;
  /** Is told what the model favours so far. */
  onLeader?(leader: Expected): void;
}

interface SearchOptions extends Pick<Bounds, "binding"> {
  /** The training maps, by which the size of the probes goes, and the most that all probes may take. */
  effort: number;
  mostMaps: number;
  maxAttempts?: number;
}

/** How many more maps a level takes than the loss alone would say. */
const attemptsPerGood = ({ attempts = 1, loss }: Score) => attempts * (1 - loss);

/**
 * The search of settings and counts. It probes all over the ranges, and then where a model of loss, drift and aims points.
 * With targets, `Homing` takes it on from there.
 */
export class SettingsSearch {
  readonly choice: SettingsChoice;
  readonly lattice: Lattice;
  /** See `Bounds`. */
  readonly binding: boolean[];
  /** The maps that the probes have taken. */
  spent = 0;
  #attemptsPerGood: number;
  /** The settings that seem to do nothing. */
  #idle: GridSetting[] = [];

  constructor(
    readonly model: SettingsModel,
    readonly prober: Prober,
    readonly options: SearchOptions,
  ) {
    const { study, bucket, today } = model;
    const onFloor = study.floor === undefined ? "" : ` ${study.floor}`;
    this.choice = new SettingsChoice(model, new Dice(`${study.seed} settings ${bucket}${onFloor}`).next);
    this.lattice = this.choice.lattice;
    this.binding = options.binding;
    this.#attemptsPerGood = attemptsPerGood(today);
  }

  /** Probes widely and then by the model, on at most so many maps. */
  async survey(maps: number): Promise<void> {
    const places = this.#firstPlaces();
    await this.probe(places, Math.min(this.#probeSize(), Math.max(1, maps / places.length)));
    if (this.spent > 0) await this.explore(maps - this.spent);
  }

  /** Places all over the ranges. Most have every setting inside its range, even where today's value is not. */
  #firstPlaces(): GridIndices[] {
    const { settings, axes, breachAt } = this.model.grid;
    return this.lattice.scatter(6 + 2 * Math.max(4, axes.length)).map((indices, at) => {
      const inRanges = indices.map((index, axis) => (axis < settings.length ? index : 1));
      return at % 3 > 0 && breachAt(inRanges) === 0 ? inRanges : indices;
    });
  }

  /** The maps for one probe: few at first, and more as the search closes in. */
  #probeSize(): number {
    const first = Math.max(SMALLEST_PROBE, Math.min(100, this.options.effort / 100));
    return Math.max(first, (GROWTH * this.spent) / PROBES_AT_ONCE);
  }

  /** Probes on so many maps, or until the model has twice seen next to nothing left to gain. `otherDrift` is for a point of the front. */
  async explore(maps: number, otherDrift?: number): Promise<void> {
    const { model, choice, prober, options } = this;
    const task = otherDrift === undefined ? "settings" : "front";
    const end = this.spent + maps;
    for (let round = 0, quiet = 0; round < MOST_ROUNDS && !prober.isOutOfTime(); round++) {
      const size = Math.min(this.#probeSize(), (end - this.spent) / PROBES_AT_ONCE);
      if (size < 1) return;
      const cost = this.costWithin(otherDrift === undefined ? {} : { drift: otherDrift });
      const leader = choice.leader(cost);
      if (task === "settings") prober.onLeader?.(leader);
      const isClosingIn = this.spent >= SHARE_TO_SCREEN * options.mostMaps;
      const proposals = Array.from({ length: PROBES_AT_ONCE }, (_, at) =>
        choice.propose(cost, leader.indices, isClosingIn && at >= FREE_PROBES ? this.#idle : []),
      );
      quiet = average(proposals.map(({ regret }) => regret)) < resolutionAt(model.study, leader) ? quiet + 1 : 0;
      if (quiet >= 2 && this.spent >= Math.min(options.effort, FEWEST_TO_REST)) return;
      const places = proposals.map(({ indices }) => indices);
      await this.probe(places, size, task);
      if (task === "settings") this.#idle = model.focusAround(leader.indices);
    }
  }

  /** Within the study's bounds, but for those that are given. */
  costWithin(others: Partial<Bounds> = {}): SettingsCost {
    const drift = this.model.study.drift ?? Infinity;
    const mostLoss = 1 - this.#attemptsPerGood / (this.options.maxAttempts ?? Infinity);
    return new SettingsCost(this.model, { drift, binding: [...this.binding], mostLoss, ...others });
  }

  async probe(places: GridIndices[], size: number, task: ProbeTask = "settings"): Promise<Score[]> {
    const { grid } = this.model;
    const maps = Math.floor(Math.min(size, LARGEST_PROBE, grid.maps));
    const scores = await this.prober.probe(
      places.map((indices) => grid.settingsAt(indices)),
      maps,
      task,
    );
    for (const [at, score] of scores.entries()) this.tell(places[at], score, maps);
    this.spent += scores.length * maps;
    return scores;
  }

  tell(indices: GridIndices, score: Score, maps: number): void {
    this.model.tell(indices, score, maps);
    if (!score.error && score.overAttempts && maps >= FEWEST_FOR_ATTEMPTS)
      this.#attemptsPerGood = attemptsPerGood(score);
  }
}
