import { aimsFor, needsPlays } from "../../aims/aims.ts";
import { targetText } from "../../aims/target.ts";
import { Dice } from "../../base/dice.ts";
import type { SettingsBySource } from "../../level/preset.ts";
import type { GridIndices } from "../../optimize/lattice.ts";
import type { Score } from "../../result/score.ts";
import { average } from "../../stats/averages.ts";
import { openRule } from "../../study/pickers.ts";
import { pickerMatters, type Study, searchesCounts, searchesGenerators } from "../../study/study.ts";
import { missesTarget, targetsMissed } from "../ranking.ts";
import { ignoresRoom } from "../room-effect.ts";
import { RuleSearch, type SearchContext } from "../rule-search.ts";
import type { SearchLabel, Trial } from "../trial-log.ts";
import { SettingsChoice } from "./settings-choice.ts";
import { type Bounds, type Expected, resolutionAt, SettingsCost } from "./settings-cost.ts";
import { type GridSetting, SettingsGrid } from "./settings-grid.ts";
import { SettingsModel } from "./settings-model.ts";

/** A picker, and the searched settings that it was tuned for. */
export interface SettingsTrial extends Trial {
  settings: SettingsBySource;
}

/** The most settings that go on to the validation maps, each of which needs them made anew. */
export const SETTINGS_FINALISTS = 2;

/** The drifts at which the front has a point, besides today's settings and the study's own limit. Counts alone cause no drift. */
export function frontDrifts(study: Study): number[] {
  const { drift } = study;
  if (!searchesGenerators(study)) return [];
  return [Math.min(0.1, (drift ?? 1) / 2), 0.25, 0.5, Infinity].filter((limit) => limit !== (drift ?? Infinity));
}

/** How many of so many maps a point of the front is measured on. */
export const frontMaps = (maps: number): number => Math.min(maps, Math.max(200, Math.ceil(maps / 10)));

const PROBES_AT_ONCE = 8;
/** After this share of the probes' maps, all but so many probes of a round leave the idle settings as today, where they will stay. */
const SHARE_TO_SCREEN = 0.2;
const FREE_PROBES = 2;
const SMALLEST_PROBE = 2;
const LARGEST_PROBE = 2000;
/** A round of probes adds this share to the maps so far. */
const GROWTH = 0.3;
const MOST_ROUNDS = 30;
/** Before so many maps, or the training maps if they are fewer, a model that sees nothing to gain may just not have met it. */
const FEWEST_TO_REST = 2000;
/** The probes for a point of the front take this share of the maps that those within the drift took, and so does a check. */
const SHARE_FOR_FRONT = 0.05;
const SHARE_TO_CHECK = 0.05;
const MOST_CHECKS = 4;
/** The most checks, counting those on which the generator fails. */
const MOST_TRIES = 12;
/** A trial on fewer maps says too little of the maps that a level takes. */
const FEWEST_FOR_ATTEMPTS = 200;

interface SettingsContext extends SearchContext {
  /** By source, how many training maps it has here. */
  maps: number[];
  /** The best picker under today's settings. */
  standard: Trial;
}

/** What the probes may take in all, given the training maps. After the first thousands, more change the choice little. */
const mostToProbe = (maps: number) => maps + Math.min(2 * maps, 4000);

/** How many more maps a level takes than the loss alone would say. */
const attemptsPerGood = ({ attempts = 1, loss }: Score) => attempts * (1 - loss);

/**
 * Probes many settings on a few maps each, with today's best picker, where a model of loss, drift and aims points.
 * What the model then favours is checked: on all the training maps and with the picker tuned anew, if the picker matters.
 */
export class SettingsSearch {
  readonly model: SettingsModel;
  readonly #choice: SettingsChoice;
  readonly #retunes: boolean;
  /** See `Bounds`. */
  readonly #binding: boolean[];
  #attemptsPerGood: number;
  /** The settings that seem to do nothing. */
  #idle: GridSetting[] = [];
  /** By their key on the grid, the settings that have been checked. */
  readonly #checked = new Map<string, SettingsTrial>();
  /** The maps that the probes have taken, where among the training maps the next one starts, and how often they have started over. */
  #spent = 0;
  #from = 0;
  #lap = 0;
  /** The training maps, by which the probes' effort goes. Saved maps give new levels in every lap, so a few count as many. */
  readonly #effort: number;

  /** Returns undefined where there is nothing to search, or to gain. */
  static async of(context: SettingsContext): Promise<SettingsSearch | undefined> {
    const { study, log, bucket, maps, standard } = context;
    const grid = new SettingsGrid(study, bucket, maps);
    const nothingToGain =
      !study.objective && standard.loss <= 0.25 / Math.sqrt(study.maps.test) && targetsMissed(standard) === 0;
    if (grid.maps === 0 || nothingToGain || log.outOfTime) return undefined;
    const today = await log.score({ limit: grid.maps, playing: standard.picker }, standard.picker);
    // A bot has now played all of its levels, as it will those of any rival.
    return new SettingsSearch(needsPlays(study) ? { ...context, standard: today } : context, grid, today);
  }

  private constructor(
    readonly context: SettingsContext,
    readonly grid: SettingsGrid,
    today: Score,
  ) {
    const { study, bucket, standard } = context;
    this.#binding = aimsFor(study, bucket).targets.map(
      (target, at) => study.objective !== undefined || ignoresRoom(context, target) || missesTarget(standard, at),
    );
    this.model = new SettingsModel(study, bucket, grid, today);
    this.#choice = new SettingsChoice(this.model, new Dice(`${study.seed} settings ${bucket}`).next);
    const reusesMaps = searchesCounts(study) && study.sources.every(({ kind }) => kind === "files");
    this.#effort = Math.max(grid.maps, reusesMaps ? study.maps.train : 0);
    this.#retunes = pickerMatters(study, bucket);
    this.#attemptsPerGood = attemptsPerGood(today);
  }

  get hasProbed(): boolean {
    return this.#spent > 0;
  }

  /** Runs the search. Of the finalists, the one that moves least comes first. The front has the best at other drifts. */
  async run(): Promise<{ finalists: SettingsTrial[]; front: SettingsTrial[]; checked: SettingsTrial[] }> {
    const { log, study } = this.context;
    const finalists = await this.finalists();
    const limit = study.drift ?? Infinity;
    const checked = [...this.#checked.values()].filter(({ error, drift = 0 }) => !error && drift <= limit);
    // What follows is done in full only if there is time for all of it.
    await log.unlessLate("front", async (check) => check());
    // The bolder finalist is the one that is expected to do better.
    if (log.outOfTime) return { finalists: finalists.slice(-1), front: [], checked };
    return { finalists, front: await this.#front(), checked };
  }

  /** The first part of `run`. */
  async finalists(): Promise<SettingsTrial[]> {
    const limit = this.context.study.drift ?? Infinity;
    await this.#probe(this.#firstPlaces(), this.#probeSize(), "settings");
    if (!this.hasProbed) return [];
    await this.#explore(limit, mostToProbe(this.#effort) - this.#spent, "settings");
    return this.#checkFavourites(limit);
  }

  /** Places all over the ranges. Most have every setting inside its range, even where today's value is not. */
  #firstPlaces(): GridIndices[] {
    const { settings, axes, breachAt } = this.grid;
    return this.#choice.lattice.scatter(6 + 2 * Math.max(4, axes.length)).map((indices, at) => {
      const inRanges = indices.map((index, axis) => (axis < settings.length ? index : 1));
      return at % 3 > 0 && breachAt(inRanges) === 0 ? inRanges : indices;
    });
  }

  /** The maps for one probe: few at first, and more as the search closes in. */
  #probeSize(): number {
    const first = Math.max(SMALLEST_PROBE, Math.min(100, this.#effort / 100));
    return Math.max(first, (GROWTH * this.#spent) / PROBES_AT_ONCE);
  }

  /** Probes on so many maps, or until the model has twice seen next to nothing left to gain. */
  async #explore(drift: number, maps: number, task: "settings" | "front"): Promise<void> {
    const { study, log } = this.context;
    const choice = this.#choice;
    const end = this.#spent + maps;
    for (let round = 0, quiet = 0; round < MOST_ROUNDS && !log.outOfTime; round++) {
      const size = Math.min(this.#probeSize(), (end - this.#spent) / PROBES_AT_ONCE);
      if (size < 1) return;
      const cost = this.#costWithin({ drift });
      const leader = choice.leader(cost);
      if (task === "settings" && this.model.aims.length > 0) log.leader = this.#asForecast(leader);
      const isClosingIn = this.#spent >= SHARE_TO_SCREEN * mostToProbe(this.#effort);
      const proposals = Array.from({ length: PROBES_AT_ONCE }, (_, at) =>
        choice.propose(cost, leader.indices, isClosingIn && at >= FREE_PROBES ? this.#idle : []),
      );
      quiet = average(proposals.map(({ regret }) => regret)) < resolutionAt(study, leader) ? quiet + 1 : 0;
      if (quiet >= 2 && this.#spent >= Math.min(this.#effort, FEWEST_TO_REST)) return;
      const places = proposals.map(({ indices }) => indices);
      await this.#probe(places, size, task);
      if (task === "settings") this.#idle = this.model.focusAround(leader.indices);
    }
  }

  /**
   * Checks what the model favours, and asks it again, until it has nothing better to offer. Its word alone is not taken,
   * since a generator may fail where no probe has been. The finalists are the best that passed and, before it, the simplest.
   */
  async #checkFavourites(drift: number): Promise<SettingsTrial[]> {
    const { grid } = this;
    const { study, log, standard } = this.context;
    const passed: GridIndices[] = [];
    for (let tries = 0; ; tries++) {
      const cost = this.#costWithin({ drift });
      const expectedOf = cost.expectations();
      const favourites = this.#choice.favourites(cost).map(({ indices }) => expectedOf(indices));
      // Once the budget has run out, the validation maps must do the checking.
      const [best] = [
        ...[grid.today, ...passed].map((indices) => expectedOf(indices)),
        ...(log.outOfTime ? favourites : []),
      ].sort((a, b) => a.cost - b.cost);
      const next = favourites.findLast(
        (favourite) =>
          !this.#checked.has(grid.keyOf(favourite.indices)) && favourite.cost < best.cost - resolutionAt(study, best),
      );
      if (next && passed.length < MOST_CHECKS && tries < MOST_TRIES) {
        const trial = await this.#check(next.indices, drift);
        if (trial && trial.error === undefined) passed.push(next.indices);
        continue;
      }
      const [simplest] = favourites;
      const movesIn = ({ indices }: Expected) => grid.movedIn(indices).length;
      const isSimpler = movesIn(simplest) < movesIn(best) && !this.#choice.losesTarget(simplest, best);
      const finalists = (isSimpler || movesIn(best) === 0 ? [simplest, best] : [best])
        .filter((expected) => movesIn(expected) > 0)
        .map(
          (expected) =>
            (this.#retunes && this.#checked.get(grid.keyOf(expected.indices))) || this.#asForecast(expected),
        );
      log.leader = finalists.at(-1) ?? standard;
      return finalists;
    }
  }

  /** Undefined if the budget runs out first. */
  async #check(indices: GridIndices, drift: number): Promise<Trial | undefined> {
    const size = Math.max(SMALLEST_PROBE, SHARE_TO_CHECK * this.#spent);
    const [trial] = await (this.#retunes
      ? this.#retune(indices, this.grid.maps, "settings")
      : this.#probe([indices], size, "settings"));
    if (!trial) return undefined;
    this.#checked.set(this.grid.keyOf(indices), { ...trial, settings: this.grid.settingsAt(indices) });
    // A target that new weights do not meet falls to the settings.
    const unbound = [...this.#binding.keys()].filter((at) => !this.#binding[at] && missesTarget(trial, at));
    if (trial.error !== undefined || unbound.length === 0) return trial;
    for (const at of unbound) this.#binding[at] = true;
    await this.#explore(drift, this.#effort, "settings");
    return trial;
  }

  /** The simplest settings at each other drift, or none if the budget is too short to test them. */
  async #front(): Promise<SettingsTrial[]> {
    const { grid } = this;
    const { study, log } = this.context;
    const toProbe = Math.max(SMALLEST_PROBE * PROBES_AT_ONCE, SHARE_FOR_FRONT * this.#spent);
    const front = new Map<string, SettingsTrial>();
    for (const drift of this.hasProbed ? frontDrifts(study) : []) {
      await this.#explore(drift, toProbe, "front");
      const best = this.#choice.simplest(this.#costWithin({ drift }));
      const key = grid.keyOf(best.indices);
      if (front.has(key) || grid.movedIn(best.indices).length === 0) continue;
      const retuned = this.#retunes
        ? (this.#checked.get(key) ?? (await this.#retune(best.indices, frontMaps(grid.maps), "front"))[0])
        : undefined;
      if (retuned?.error === undefined) front.set(key, { ...this.#asForecast(best), ...retuned });
    }
    return log.outOfTime ? [] : [...front.values()];
  }

  /** A trial with today's picker and the figures that the model expects. */
  #asForecast({ indices, loss, aims }: Expected): SettingsTrial {
    const { study, bucket, standard } = this.context;
    const { targets, objective } = aimsFor(study, bucket);
    const figureOf = (at: number) => (Number.isNaN(aims[at]) ? null : this.model.aims[at].clamped(aims[at]));
    return {
      picker: standard.picker,
      settings: this.grid.settingsAt(indices),
      loss,
      targets: Object.fromEntries(targets.map((target, at) => [targetText(target), figureOf(at)])),
      objective: objective && figureOf(targets.length),
    };
  }

  /** The figures that the model expects of the simplest settings, if some of the study's bounds were other ones. */
  expectedWithin(others: Partial<Bounds>): Score {
    return this.#asForecast(this.#choice.simplest(this.#costWithin(others)));
  }

  /** Within the study's bounds, but for those that are given. */
  #costWithin(others: Partial<Bounds>): SettingsCost {
    const { drift = Infinity, maxAttempts = Infinity } = this.context.log.training.aim;
    const mostLoss = 1 - this.#attemptsPerGood / maxAttempts;
    return new SettingsCost(this.model, { drift, binding: [...this.#binding], mostLoss, ...others });
  }

  #labelOf(indices: GridIndices, limit: number, task: "settings" | "front"): SearchLabel {
    const settings = this.grid.settingsAt(indices);
    const playing = this.context.standard.picker;
    return { stage: "settings", settings, limit, comparable: false, playing, isForFront: task === "front" };
  }

  #tell(indices: GridIndices, trial: Trial, maps: number): void {
    this.model.tell(indices, trial, maps);
    if (!trial.error && trial.overAttempts && maps >= FEWEST_FOR_ATTEMPTS)
      this.#attemptsPerGood = attemptsPerGood(trial);
  }

  /** Each probe meets other maps than the last, so that the model is not fitted to a few seeds. */
  async #probe(places: GridIndices[], size: number, task: "settings" | "front"): Promise<Trial[]> {
    const { log, standard } = this.context;
    const limit = Math.floor(Math.min(size, LARGEST_PROBE, this.grid.maps));
    const labels = places.map((indices): SearchLabel => {
      if (this.#from + limit > this.grid.maps) [this.#from, this.#lap] = [0, this.#lap + 1];
      const from = this.#from;
      this.#from += limit;
      return { ...this.#labelOf(indices, limit, task), from, lap: this.#lap };
    });
    const trials = await log.probe(labels, standard.picker);
    for (const [at, trial] of trials.entries()) {
      this.#tell(places[at], trial, limit);
      this.#spent += limit;
    }
    return trials;
  }

  /** The best trial under some settings, with the picker tuned anew for them. There is none if the budget runs out first. */
  async #retune(indices: GridIndices, limit: number, task: "settings" | "front"): Promise<Trial[]> {
    const { study, bucket, log, standard } = this.context;
    const label = { ...this.#labelOf(indices, limit, task), comparable: task === "settings" };
    const best = await log.search(label, async (trials) => [
      await new RuleSearch(openRule(study, bucket), trials).quick(standard.picker),
    ]);
    for (const trial of best) this.#tell(indices, trial, limit);
    return best;
  }
}
