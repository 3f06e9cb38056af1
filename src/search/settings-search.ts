import { aimsFor, needsPlays } from "../aims/aims.ts";
import { targetText } from "../aims/target.ts";
import { Dice } from "../base/dice.ts";
import { kindOfFact } from "../core/facts/facts.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { GridIndices } from "../optimize/lattice.ts";
import type { Score } from "../result/score.ts";
import { average } from "../stats/averages.ts";
import { openRule } from "../study/pickers.ts";
import { pickerMatters, type Study } from "../study/study.ts";
import { type HeldBack, WORTH_TELLING } from "./conflicts.ts";
import { byMerit, missesTarget, targetsMissed } from "./ranking.ts";
import { RuleSearch, type SearchContext } from "./rule-search.ts";
import { SettingsGrid } from "./settings-grid.ts";
import { type Bounds, type Expected, SettingsModel } from "./settings-model.ts";
import type { SearchLabel, Trial } from "./trial-log.ts";

/** A picker, and the searched settings that it was tuned for. */
export interface SettingsTrial extends Trial {
  settings: SettingsBySource;
}

/** How many settings go on to the validation maps, each of which needs them made anew. */
export const SETTINGS_FINALISTS = 2;
const MOST_CONFIRMED = 4;

/** The drifts at which the front has a point, besides today's settings and the study's own limit. */
export const frontDrifts = ({ drift }: Study): number[] =>
  [Math.min(0.1, (drift ?? 1) / 2), 0.25, 0.5, Infinity].filter((limit) => limit !== (drift ?? Infinity));

/** How many of so many maps a point of the front is measured on. */
export const frontMaps = (maps: number): number => Math.min(maps, Math.max(500, Math.ceil(maps / 4)));

const PROBES_AT_ONCE = 8;
const SMALLEST_PROBE = 2;
const LARGEST_PROBE = 2000;
/** A round of probes adds this share to the maps so far. */
const GROWTH = 0.3;
const MOST_ROUNDS = 30;
/** Before so many maps, or the training maps if they are fewer, a model that sees nothing to gain may just not have met it. */
const FEWEST_TO_REST = 2000;
/** A check has this share of the maps that the probes took. */
const CHECK = 0.05;
const MOST_CHECKS = 3;
/** The most tries, counting those on which the generator fails. */
const MOST_TRIES = 12;
/** The second finalist is for when the validation maps find the first beyond the drift. */
const GREAT_CAUTION = 20;
/** Settings that are less likely than this to keep within the drift count as beyond it. */
const LEAST_CHANCE = 0.5;
/** A bound is mentioned only if it holds back this share of the gain made. The model cannot tell less. */
const SHARE_WORTH_TELLING = 0.1;

interface SettingsContext extends SearchContext {
  /** By source, how many training maps it has here. */
  maps: number[];
  /** The best picker under today's settings. */
  standard: Trial;
}

/** Settings that are no finalists: they came `behind` a better trial, or else may well pass the drift. */
export interface RunnerUp {
  trial: SettingsTrial;
  behind?: Trial;
}

interface SettingsFound {
  /** Expected to be within the drift, and better than today's. The likeliest to win comes first. */
  finalists: SettingsTrial[];
  /** All that were measured on every training map and kept within the drift. */
  confirmed: SettingsTrial[];
  runnersUp: RunnerUp[];
}

/** What the probes may take in all, given the training maps. After the first thousands, more change the choice little. */
const mostToProbe = (maps: number) => maps + Math.min(2 * maps, 4000);

/**
 * Probes many settings on a few maps each, with today's best picker, where a model of loss, drift and targets points.
 * If the picker matters, what the model recommends is then measured on all the training maps, with the picker tuned anew.
 */
export class SettingsSearch {
  readonly #model: SettingsModel;
  readonly #limit: number;
  readonly #retunes: boolean;
  /** By target: whether the settings must meet it, as the weights cannot; undefined until that is known. */
  readonly #binding: (boolean | undefined)[];
  readonly #retuned = new Map<string, SettingsTrial>();
  /** The maps that the probes have taken, and where among the training maps the next one starts. */
  #spent = 0;
  #from = 0;
  #isForFront = false;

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
      ({ fact }, at) =>
        study.objective !== undefined || kindOfFact(fact) === "map" || missesTarget(standard, at) || undefined,
    );
    this.#model = new SettingsModel(study, bucket, grid, today, new Dice(`${study.seed} settings ${bucket}`).next);
    this.#limit = study.drift ?? Infinity;
    this.#retunes = pickerMatters(study, bucket);
  }

  async finalists(): Promise<SettingsFound> {
    const { grid } = this;
    await this.#probe(this.#model.lattice.scatter(6 + 2 * Math.max(4, grid.axes.length)), this.#probeSize());
    if (this.#spent === 0) return { finalists: [], confirmed: [], runnersUp: [] };
    await this.#explore(this.#limit, mostToProbe(grid.maps) - this.#spent);
    const confirmed = this.#retunes ? await this.#confirm() : [];
    const ranked = this.#retunes ? this.#worthTesting(confirmed.toSorted(byMerit)) : await this.#forecastFinalists();
    const { log, standard } = this.context;
    // What follows is done in full only if there is time for all of it.
    await log.unlessLate("front", async (check) => check());
    const finalists = ranked.slice(0, log.outOfTime ? 1 : SETTINGS_FINALISTS);
    log.leader = finalists[0] ?? log.leader;
    const runnersUp = [...this.#retuned.values()]
      .filter(
        ({ settings, loss, error }) =>
          loss < Infinity && !error && !finalists.some((finalist) => finalist.settings === settings),
      )
      .map((trial) => ({ trial, behind: confirmed.includes(trial) ? (finalists[0] ?? standard) : undefined }));
    return { finalists, confirmed, runnersUp };
  }

  /** The best settings at other drifts, or none if the budget is too short to test them. Ask for the finalists first. */
  async front(): Promise<SettingsTrial[]> {
    const maps = frontMaps(this.grid.maps);
    const front = new Map<string, SettingsTrial>();
    this.#isForFront = true;
    for (const drift of this.#spent === 0 ? [] : frontDrifts(this.context.study)) {
      await this.#explore(drift, maps, maps / 2);
      const best = this.#model.recommend(this.#bounds(drift));
      const [trial] = this.#retunes
        ? this.#worthTesting([await this.#retune(best.indices, maps, false)])
        : this.#asForecast([best]);
      if (trial) front.set(this.grid.keyOf(best.indices), trial);
    }
    return this.context.log.outOfTime ? [] : [...front.values()];
  }

  /** What keeps the settings from taking the objective further, by the model. Ask for the front first. */
  heldBack(): HeldBack[] {
    const { study, bucket } = this.context;
    if (!study.objective || this.#spent === 0) return [];
    const bounds = this.#bounds(this.#limit);
    const best = this.#model.recommend(bounds);
    const eased: [string, Partial<Bounds>][] = [
      ["drift", { drift: Infinity }],
      ["maxAttempts", { maxAttempts: undefined }],
      ...aimsFor(study, bucket).targets.map((target, at): [string, Partial<Bounds>] => [
        targetText(target),
        { binding: bounds.binding.with(at, false) },
      ]),
    ];
    return eased.flatMap(([by, easing]) => {
      const gain = best.worth - this.#model.recommend({ ...bounds, ...easing }).worth;
      const least = Math.max(WORTH_TELLING * this.#model.resolutionAt(best), SHARE_WORTH_TELLING * best.gain);
      return gain > least ? { by: [by], more: this.#model.inObjective(gain) } : [];
    });
  }

  /** The maps for one probe: few at first, and more as the search closes in. */
  #probeSize(): number {
    const first = Math.max(SMALLEST_PROBE, Math.min(100, this.grid.maps / 100));
    return Math.max(first, (GROWTH * this.#spent) / PROBES_AT_ONCE);
  }

  /** Probes on so many maps, or until the model has twice seen next to nothing left to gain. */
  async #explore(drift: number, maps: number, mostAtOnce = Infinity): Promise<void> {
    const { log } = this.context;
    const end = this.#spent + maps;
    for (let round = 0, idle = 0; round < MOST_ROUNDS && !log.outOfTime; round++) {
      const size = Math.min(this.#probeSize(), Math.min(end - this.#spent, mostAtOnce) / PROBES_AT_ONCE);
      if (size < 1) return;
      const bounds = this.#bounds(drift);
      const leader = this.#model.recommend(bounds);
      const proposals = Array.from({ length: PROBES_AT_ONCE }, () => this.#model.propose(bounds, leader.indices));
      idle = average(proposals.map(({ regret }) => regret)) < this.#model.resolutionAt(leader) ? idle + 1 : 0;
      if (idle >= 2 && this.#spent >= Math.min(this.grid.maps, FEWEST_TO_REST)) return;
      const places = proposals.map(({ indices }) => indices);
      await this.#probe(places, size);
    }
  }

  /** The model's word is taken only for settings that a probe has tried, since a generator may fail where none has been. */
  async #forecastFinalists(): Promise<SettingsTrial[]> {
    const bounds = this.#bounds(this.#limit);
    const size = Math.max(SMALLEST_PROBE, CHECK * this.#spent);
    const checked: GridIndices[] = [];
    let leader = this.#model.recommend(bounds);
    let first: Expected | undefined;
    let tries = 0;
    do {
      const [trial] = await this.#probe([leader.indices], size);
      if (trial?.error === undefined) checked.push(leader.indices);
      leader = this.#model.recommend(bounds);
      const expectedOf = this.#model.expectations(bounds);
      first = checked.map((indices) => expectedOf(indices)).sort((a, b) => a.cost - b.cost)[0];
    } while (++tries < MOST_TRIES && (!first || (checked.length < MOST_CHECKS && this.#outdoes(leader, first))));
    if (!first) return [];
    const safer = this.#model.recommend(bounds, GREAT_CAUTION);
    return this.#asForecast(safer.chance > first.chance + 0.01 ? [first, safer] : [first]);
  }

  #outdoes(rival: Expected, held: Expected): boolean {
    return rival.cost < held.cost - this.#model.resolutionAt(rival);
  }

  /** Makes trials of the settings that are expected to gain, with today's picker and the loss that the model expects. */
  #asForecast(expectations: Expected[]): SettingsTrial[] {
    const { picker } = this.context.standard;
    return expectations
      .filter(({ gain }) => gain > 0)
      .map(({ indices, loss }) => ({ picker, loss, settings: this.grid.settingsAt(indices) }));
  }

  /** Keeps the trials that beat today's. One that the budget left untried is kept with today's loss, for later maps to judge. */
  #worthTesting(trials: SettingsTrial[]): SettingsTrial[] {
    const { standard } = this.context;
    return trials.flatMap((trial) => {
      if (trial.loss === Infinity) return { ...trial, loss: standard.loss };
      return trial.error === undefined && byMerit(trial, standard) < 0 ? trial : [];
    });
  }

  /** Tries the model's favourites on all training maps, until some beat today's and it has nothing better to offer. */
  async #confirm(): Promise<SettingsTrial[]> {
    const { standard } = this.context;
    const confirmed: SettingsTrial[] = [];
    let useful: GridIndices | undefined;
    for (let tries = 0, failed = 0; tries < Math.min(MOST_CONFIRMED + failed, MOST_TRIES); tries++) {
      const bounds = this.#bounds(this.#limit);
      const leader = this.#model.recommend(bounds);
      const { indices } = leader;
      if (this.#retuned.has(this.grid.keyOf(indices))) break;
      if (useful && !this.#outdoes(leader, this.#model.expectations(bounds)(useful))) break;
      const trial = await this.#retune(indices, this.grid.maps, true);
      if (trial.error !== undefined) {
        failed++;
        continue;
      }
      const within = this.#model.expectations(bounds)(indices).chance >= LEAST_CHANCE;
      if (within) confirmed.push(trial);
      if (within && byMerit(trial, standard) < 0) useful = indices;
      // A target that new weights do not meet falls to the settings, and one that those do not meet either is given up.
      const missed = [...this.#binding.keys()].filter((at) => missesTarget(trial, at) && this.#binding[at] !== false);
      const hopeless = (at: number) => this.#binding[at] && (trial.gaps?.[at] ?? 0) > 2;
      for (const at of missed) this.#binding[at] = !hopeless(at);
      if (missed.length > 0) await this.#explore(this.#limit, this.grid.maps);
    }
    return confirmed;
  }

  #bounds(drift: number): Bounds {
    return { drift, binding: this.#binding.map(Boolean), maxAttempts: this.context.log.training.aim.maxAttempts };
  }

  #labelOf(indices: GridIndices, limit: number, comparable: boolean): SearchLabel {
    const settings = this.grid.settingsAt(indices);
    const playing = this.context.standard.picker;
    return { stage: "settings", settings, limit, comparable, playing, isForFront: this.#isForFront };
  }

  /** Each probe meets other maps than the last, so that the model is not fitted to a few seeds. */
  async #probe(places: GridIndices[], size: number): Promise<Trial[]> {
    const { log, standard } = this.context;
    const limit = Math.floor(Math.min(size, LARGEST_PROBE, this.grid.maps));
    const labels = places.map((indices): SearchLabel => {
      const from = this.#from + limit > this.grid.maps ? 0 : this.#from;
      this.#from = from + limit;
      return { ...this.#labelOf(indices, limit, false), from };
    });
    const trials = await log.probe(labels, standard.picker);
    for (const [at, trial] of trials.entries()) {
      this.#model.tell(places[at], trial, limit);
      this.#spent += limit;
    }
    return trials;
  }

  /** Tries some settings with the picker tuned anew for them. Once the budget has run out, the loss is Infinity. */
  async #retune(indices: GridIndices, limit: number, comparable: boolean): Promise<SettingsTrial> {
    const { study, bucket, log, standard } = this.context;
    const known = this.#retuned.get(this.grid.keyOf(indices));
    if (known) return known;
    const settings = this.grid.settingsAt(indices);
    const [best] = await log.search(this.#labelOf(indices, limit, comparable), async (trials) => [
      await new RuleSearch(openRule(study, bucket), trials).quick(standard.picker),
    ]);
    if (best) this.#model.tell(indices, best, limit);
    const trial = { ...(best ?? { picker: standard.picker, loss: Infinity }), settings };
    this.#retuned.set(this.grid.keyOf(indices), trial);
    return trial;
  }
}
