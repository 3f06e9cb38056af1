import { aimsFor, needsPlays } from "../../aims/aims.ts";
import { targetText } from "../../aims/target.ts";
import type { SettingsBySource } from "../../level/preset.ts";
import type { GridIndices } from "../../optimize/lattice.ts";
import type { Score } from "../../result/score.ts";
import { openRule } from "../../study/pickers.ts";
import { pickerMatters, type Study, searchesCounts, searchesGenerators } from "../../study/study.ts";
import { missesTarget, targetsMissed } from "../ranking.ts";
import { ignoresRoom } from "../room-effect.ts";
import { RuleSearch, type SearchContext } from "../rule-search.ts";
import type { SearchLabel, Trial } from "../trial-log.ts";
import { bearingsFrom, Homing } from "./homing/homing.ts";
import { type Bounds, type Expected, isNegligible, resolutionAt } from "./settings-cost.ts";
import { SettingsGrid } from "./settings-grid.ts";
import { SettingsModel } from "./settings-model.ts";
import { PROBES_AT_ONCE, type Prober, type ProbeTask, SettingsSearch, SMALLEST_PROBE } from "./settings-search.ts";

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

/** With targets, this share of the probes' maps is for homing in on them. */
const SHARE_TO_HOME_IN = 1 / 3;
/** The probes for a point of the front take this share of the maps that those within the drift took, and so does a check. */
const SHARE_FOR_FRONT = 0.05;
const SHARE_TO_CHECK = 0.05;
const MOST_CHECKS = 4;
/** The most checks, counting those on which the generator fails. */
const MOST_TRIES = 12;

interface SettingsContext extends SearchContext {
  /** By source, how many training maps it has here. */
  maps: number[];
  /** The best picker under today's settings. */
  standard: Trial;
}

/** What the probes may take in all, given the training maps. After the first thousands, more change the choice little. */
const mostToProbe = (maps: number) => maps + Math.min(2 * maps, 4000);

/**
 * Searches one bucket's settings, with today's best picker on its training maps. What the search favours is checked:
 * on all of those and with the picker tuned anew, if the picker matters.
 */
export class BucketSettings {
  readonly model: SettingsModel;
  readonly #search: SettingsSearch;
  readonly #retunes: boolean;
  /** By their key on the grid, the settings that have been checked. */
  readonly #checked = new Map<string, SettingsTrial>();
  /** Where among the training maps the next probe starts, and how often the probes have started over. */
  #from = 0;
  #lap = 0;

  /** Returns undefined where there is nothing to search, or to gain. */
  static async of(context: SettingsContext): Promise<BucketSettings | undefined> {
    const { study, log, bucket, maps, standard } = context;
    const grid = new SettingsGrid(study, bucket, maps);
    const nothingToGain = !study.objective && isNegligible(study, standard.loss) && targetsMissed(standard) === 0;
    if (grid.maps === 0 || nothingToGain || log.outOfTime) return undefined;
    const today = await log.score({ limit: grid.maps, playing: standard.picker }, standard.picker);
    // A bot has now played all of its levels, as it will those of any rival.
    return new BucketSettings(needsPlays(study) ? { ...context, standard: today } : context, grid, today);
  }

  private constructor(
    readonly context: SettingsContext,
    readonly grid: SettingsGrid,
    today: Score,
  ) {
    const { study, bucket, standard, log } = context;
    const binding = aimsFor(study, bucket).targets.map(
      (target, at) => study.objective !== undefined || ignoresRoom(context, target) || missesTarget(standard, at),
    );
    this.model = new SettingsModel(study, bucket, grid, today);
    // Saved maps give new levels in every lap, so a few count as many.
    const reusesMaps = searchesCounts(study) && study.sources.every(({ kind }) => kind === "files");
    const effort = Math.max(grid.maps, reusesMaps ? study.maps.train : 0);
    const prober: Prober = {
      probe: (settings, maps, task) => this.#probe(settings, maps, task),
      isOutOfTime: () => log.outOfTime,
      onLeader: (leader) => {
        if (this.model.aims.length > 0) log.leader = this.#asForecast(leader);
      },
    };
    const { maxAttempts } = log.training.aim;
    this.#search = new SettingsSearch(this.model, prober, {
      binding,
      effort,
      mostMaps: mostToProbe(effort),
      maxAttempts,
    });
    this.#retunes = pickerMatters(study, bucket);
  }

  get hasProbed(): boolean {
    return this.#search.spent > 0;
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
    const search = this.#search;
    const { mostMaps } = search.options;
    await search.survey(mostMaps * (search.binding.includes(true) ? 1 - SHARE_TO_HOME_IN : 1));
    return this.hasProbed ? this.#checkFavourites(await this.#homed()) : [];
  }

  /** The boldest of the model's favourites, once it is homed in on the targets. Undefined if no target is up to the settings. */
  async #homed(): Promise<GridIndices | undefined> {
    const search = this.#search;
    if (!search.binding.includes(true) || this.context.log.outOfTime) return undefined;
    const { indices } = search.choice.favourites(search.costWithin()).at(-1) as Expected;
    const maps = SHARE_TO_HOME_IN * search.options.mostMaps;
    const homed = await new Homing(search, { ...bearingsFrom(search.model, indices), maps }).run();
    return this.grid.movedIn(homed.indices).length > 0 ? homed.indices : undefined;
  }

  /**
   * Checks the `homed` settings. Unless they meet every target, it checks what the model favours, and asks it again, until
   * it has nothing better to offer. The finalists are the best that passed and, before it, the simplest.
   */
  async #checkFavourites(homed?: GridIndices): Promise<SettingsTrial[]> {
    const { grid } = this;
    const { study, log } = this.context;
    const passed: GridIndices[] = [];
    if (homed) {
      const trial = await this.#check(homed);
      if (trial?.error === undefined) passed.push(homed);
      if (!trial || (!trial.error && targetsMissed(trial) === 0)) return this.#finalistsWith(homed);
    }
    for (let tries = 0; ; tries++) {
      const cost = this.#search.costWithin();
      const expectedOf = cost.expectations();
      const favourites = this.#search.choice.favourites(cost).map(({ indices }) => expectedOf(indices));
      // Once the budget has run out, the validation maps must do the checking.
      const [best] = [
        ...[grid.today, ...passed].map((indices) => expectedOf(indices)),
        ...(log.outOfTime ? favourites : []),
      ].sort((a, b) => a.cost - b.cost);
      const next = favourites.findLast(
        (favourite) =>
          !this.#checked.has(grid.keyOf(favourite.indices)) && favourite.cost < best.cost - resolutionAt(study, best),
      );
      if (!next || passed.length >= MOST_CHECKS || tries >= MOST_TRIES)
        return this.#finalistsWith(best.indices, favourites[0]);
      const trial = await this.#check(next.indices);
      if (trial && trial.error === undefined) passed.push(next.indices);
    }
  }

  #finalistsWith(indices: GridIndices, simplestSoFar?: Expected): SettingsTrial[] {
    const { grid } = this;
    const { log, standard } = this.context;
    const { choice } = this.#search;
    const cost = this.#search.costWithin();
    const [best, simplest] = [cost.expectations()(indices), simplestSoFar ?? choice.simplest(cost)];
    const movesIn = (expected: Expected) => grid.movedIn(expected.indices).length;
    const isSimpler = movesIn(simplest) < movesIn(best) && !choice.losesTarget(simplest, best);
    const finalists = (isSimpler || movesIn(best) === 0 ? [simplest, best] : [best])
      .filter((expected) => movesIn(expected) > 0)
      .map(
        (expected) => (this.#retunes && this.#checked.get(grid.keyOf(expected.indices))) || this.#asForecast(expected),
      );
    log.leader = finalists.at(-1) ?? standard;
    return finalists;
  }

  /** The model's word alone is not taken, since a generator may fail where no probe has been. Undefined if the budget runs out first. */
  async #check(indices: GridIndices): Promise<Score | undefined> {
    const search = this.#search;
    const { binding } = search;
    const size = Math.max(SMALLEST_PROBE, SHARE_TO_CHECK * search.spent);
    const [score] = await (this.#retunes
      ? this.#retune(indices, this.grid.maps, "settings")
      : search.probe([indices], size));
    if (!score) return undefined;
    const { picker } = this.context.standard;
    this.#checked.set(this.grid.keyOf(indices), { picker, ...score, settings: this.grid.settingsAt(indices) });
    // A target that new weights do not meet falls to the settings.
    const unbound = [...binding.keys()].filter((at) => !binding[at] && missesTarget(score, at));
    if (score.error !== undefined || unbound.length === 0) return score;
    for (const at of unbound) binding[at] = true;
    await search.explore(search.options.effort);
    return score;
  }

  /** The simplest settings at each other drift, or none if the budget is too short to test them. */
  async #front(): Promise<SettingsTrial[]> {
    const { grid } = this;
    const { study, log } = this.context;
    const toProbe = Math.max(SMALLEST_PROBE * PROBES_AT_ONCE, SHARE_FOR_FRONT * this.#search.spent);
    const front = new Map<string, SettingsTrial>();
    for (const drift of this.hasProbed ? frontDrifts(study) : []) {
      await this.#search.explore(toProbe, drift);
      const best = this.#search.choice.simplest(this.#search.costWithin({ drift }));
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
    return this.#asForecast(this.#search.choice.simplest(this.#search.costWithin(others)));
  }

  #labelOf(settings: SettingsBySource, limit: number, task: ProbeTask): SearchLabel {
    const playing = this.context.standard.picker;
    return { stage: "settings", settings, limit, comparable: false, playing, isForFront: task === "front" };
  }

  /** Each probe meets other maps than the last, so that the model is not fitted to a few seeds. */
  #probe(tried: SettingsBySource[], limit: number, task: ProbeTask): Promise<Trial[]> {
    const labels = tried.map((settings): SearchLabel => {
      if (this.#from + limit > this.grid.maps) [this.#from, this.#lap] = [0, this.#lap + 1];
      const from = this.#from;
      this.#from += limit;
      return { ...this.#labelOf(settings, limit, task), from, lap: this.#lap };
    });
    return this.context.log.probe(labels, this.context.standard.picker);
  }

  /** The best trial under some settings, with the picker tuned anew for them. There is none if the budget runs out first. */
  async #retune(indices: GridIndices, limit: number, task: ProbeTask): Promise<Trial[]> {
    const { study, bucket, log, standard } = this.context;
    const label = { ...this.#labelOf(this.grid.settingsAt(indices), limit, task), comparable: task === "settings" };
    const best = await log.search(label, async (trials) => [
      await new RuleSearch(openRule(study, bucket), trials).quick(standard.picker),
    ]);
    for (const trial of best) this.#search.tell(indices, trial, limit);
    return best;
  }
}
