import { Dice } from "../base/dice.ts";
import { driftOf } from "../evaluate/drift.ts";
import { average, sum } from "../evaluate/statistics.ts";
import { targetsFor } from "../evaluate/targets.ts";
import { factNamed } from "../level/facts.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { Bound, Rungs } from "../optimize/model-search.ts";
import { ModelSearch } from "../optimize/model-search.ts";
import type { OpenStep } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import { RuleSearch } from "./rule.ts";
import type { Score } from "./score.ts";
import { byMerit, missesTarget, targetsMissed } from "./score.ts";
import { SettingsGrid } from "./settings-grid.ts";
import type { SearchLabel, Trial, TrialLog } from "./trials.ts";

/** A picker, and the searched settings that it was tuned for. */
export interface SettingsTrial extends Trial {
  settings: SettingsBySource;
}

/** How many settings go on to the validation maps, each of which needs them made anew. */
export const SETTINGS_FINALISTS = 2;
const MOST_CONFIRMED = 4;

/** The drifts at which the front has a point, besides today's settings and the study's own limit. */
export const frontDrifts = ({ drift }: Study): number[] =>
  [Math.min(0.1, (drift ?? 1) / 2), 0.25, 0.5, Infinity].filter((own) => own !== (drift ?? Infinity));

/** How many of so many maps a point of the front is measured on. */
export const frontMaps = (maps: number): number => Math.min(maps, Math.max(500, Math.ceil(maps / 4)));

const PROBES_AT_ONCE = 4;
const SMALLEST_PROBE = 10;
/** The probes grow so as to take this many times the training maps in all, if they do not end sooner. */
const MOST_PASSES = 4;
/** Settings must keep this many standard errors inside the drift on the training maps. */
const ERRORS = 1.5;

export interface SettingsQuestion {
  study: Study;
  log: TrialLog;
  bucket: number;
  /** By source, how many training maps it has here. */
  maps: number[];
  rule: OpenStep[];
  /** The best picker under today's settings. */
  standard: Trial;
}

export interface SettingsFound {
  /** Within the drift, and better than today's. */
  finalists: SettingsTrial[];
  front: SettingsTrial[];
  /** All that were measured on every training map and kept within the drift. */
  confirmed: SettingsTrial[];
}

/**
 * Probes many settings on a few maps each, with today's best picker, where models of loss, drift and targets point.
 * What the models then recommend is measured on all the training maps, with the picker tuned anew.
 */
export async function searchSettings(question: SettingsQuestion): Promise<SettingsFound> {
  const { study, bucket, maps, standard } = question;
  const grid = new SettingsGrid(study, bucket, maps);
  const nothingToGain = standard.loss <= resolutionOf(study) && targetsMissed(standard) === 0;
  return grid.maps === 0 || nothingToGain
    ? { finalists: [], front: [], confirmed: [] }
    : new SettingsSearch(question, grid).run();
}

/** A gain this small would not show on the test maps. */
const resolutionOf = (study: Study) => 0.25 / Math.sqrt(study.maps.test);

/** A share's noise is the same at every size of this angle, which is what the model of the loss is fitted to. */
const angleOf = (loss: number) => Math.asin(Math.sqrt(loss));

/** Rising sizes: broad and rough at first, and finer as the search closes in. */
function probeSizes(maps: number, dimensions: number): number[] {
  const first = Math.min(maps, Math.max(SMALLEST_PROBE, Math.min(30, maps / 25)));
  const count = Math.max(
    6 + 2 * dimensions,
    Math.min(200, 80 + 8 * dimensions, Math.floor((MOST_PASSES * maps) / first)),
  );
  const sizesBy = (growth: number) =>
    Array.from({ length: count }, (_, at) => Math.ceil(Math.min(maps, first * growth ** at)));
  let growth = 1;
  while (sum(sizesBy(growth)) < MOST_PASSES * maps) growth += 0.002;
  return sizesBy(growth);
}

class SettingsSearch {
  readonly #model: ModelSearch;
  readonly #sizes: number[];
  readonly #limit: number;
  /** By target: whether the settings must meet it, as the weights cannot; undefined until that is known. */
  readonly #binding: (boolean | undefined)[];
  readonly #measured = new Map<string, SettingsTrial>();
  /** By change that counts as drift, its standard error on all the training maps. */
  #errors: number[];
  #probes = 0;
  #from = 0;

  constructor(
    readonly question: SettingsQuestion,
    readonly grid: SettingsGrid,
  ) {
    const { study, bucket, standard } = question;
    const { axes, today } = grid;
    this.#binding = targetsFor(study, bucket).map(
      ({ fact }, at) => factNamed(fact).wholeMap || missesTarget(standard, at) || undefined,
    );
    this.#errors = (standard.shifts ?? []).map(() => 0);
    this.#model = new ModelSearch(
      axes,
      1 + this.#errors.length + this.#binding.length,
      new Dice(`${study.seed} settings ${bucket}`).next,
    );
    this.#sizes = probeSizes(grid.maps, axes.length);
    this.#limit = study.drift ?? Infinity;
    if (today) this.#tell(today, standard, grid.maps);
  }

  async run(): Promise<SettingsFound> {
    const { study, standard } = this.question;
    await this.#probe(Array.from({ length: 6 + 2 * this.grid.axes.length }, () => this.#model.anywhere()));
    if (this.#probes === 0) return { finalists: [], front: [], confirmed: [] };
    await this.#explore(this.#limit, Math.floor((this.#sizes.length - this.#probes) / PROBES_AT_ONCE));
    const confirmed = await this.#confirm();
    const beatsToday = (trial: Trial) => byMerit(trial, standard) < 0;
    const front: SettingsTrial[] = [];
    for (const drift of frontDrifts(study)) {
      await this.#explore(drift, 2, frontMaps(this.grid.maps) / 8);
      front.push(await this.#measure(this.#model.recommend(this.#bounds(drift)), frontMaps(this.grid.maps), false));
    }
    // What the budget left unmeasured stands there with today's figures, and test maps will tell.
    const worthTesting = (trial: Trial) => trial.loss === Infinity || beatsToday(trial);
    return {
      finalists: confirmed.filter(worthTesting).sort(byMerit).slice(0, SETTINGS_FINALISTS).map(withLoss(standard)),
      front: [...new Set(front)].filter(worthTesting).map(withLoss(standard)),
      confirmed,
    };
  }

  /** Probes for some rounds, or until the models see next to nothing to gain. */
  async #explore(drift: number, rounds: number, size?: number): Promise<void> {
    const { study, log, standard } = this.question;
    const enough = resolutionOf(study) / Math.max(0.2, Math.sin(2 * angleOf(standard.loss)));
    for (let round = 0, idle = 0; round < rounds && idle < 2 && !log.outOfTime; round++) {
      const bounds = this.#bounds(drift);
      const leader = this.#model.recommend(bounds);
      const proposals = Array.from({ length: PROBES_AT_ONCE }, () => this.#model.propose(bounds, leader));
      await this.#probe(
        proposals.map(({ rungs }) => rungs),
        size,
      );
      idle =
        average(proposals.map(({ gain }) => gain)) < enough && this.#probes > this.#sizes.length / 3 ? idle + 1 : 0;
    }
  }

  async #confirm(): Promise<SettingsTrial[]> {
    const confirmed: SettingsTrial[] = [];
    const useful = () => confirmed.filter((trial) => byMerit(trial, this.question.standard) < 0).length;
    for (let tries = 0; tries < MOST_CONFIRMED && useful() < SETTINGS_FINALISTS; tries++) {
      const rungs = this.#model.recommend(this.#bounds(this.#limit));
      if (this.#measured.has(String(rungs))) break;
      const trial = await this.#measure(rungs, this.grid.maps, true);
      if (driftOf(trial.shifts ?? [], ERRORS) <= this.#limit) confirmed.push(trial);
      // A target that new weights do not meet falls to the settings, and one that those do not meet either is given up.
      const missed = [...this.#binding.keys()].filter((at) => missesTarget(trial, at) && this.#binding[at] !== false);
      const hopeless = (at: number) => this.#binding[at] && (trial.gaps?.[at] ?? 0) > 2;
      for (const at of missed) this.#binding[at] = !hopeless(at);
      if (missed.length > 0) await this.#explore(this.#limit, 3, this.grid.maps / 16);
    }
    return confirmed;
  }

  #bounds(drift: number): (Bound | undefined)[] {
    return [
      ...this.#errors.map((error) =>
        drift === Infinity ? undefined : { low: ERRORS * error - drift, high: drift - ERRORS * error, weight: 1000 },
      ),
      ...this.#binding.map((binds) => (binds ? { low: -Infinity, high: 0, weight: 0.5 } : undefined)),
    ];
  }

  /** Each probe meets other maps than the last, so that the models are not fitted to a few seeds. */
  async #probe(points: Rungs[], size?: number): Promise<void> {
    const { log, standard } = this.question;
    const labels = points.map((rungs, at): SearchLabel & { limit: number } => {
      const limit = Math.ceil(size ?? this.#sizes[this.#probes + at] ?? this.grid.maps / 16);
      const from = this.#from + limit > this.grid.maps ? 0 : this.#from;
      this.#from = from + limit;
      return { stage: "settings", comparable: false, settings: this.grid.settingsAt(rungs), from, limit };
    });
    for (const [at, trial] of (await log.probe(labels, standard.picker)).entries()) {
      this.#tell(this.#model.placeOf(points[at]), trial, labels[at].limit);
      this.#probes++;
    }
  }

  /** With the picker tuned anew. Once the budget has run out, the loss is infinite for unknown. */
  async #measure(rungs: Rungs, limit: number, comparable: boolean): Promise<SettingsTrial> {
    const { log, rule, standard } = this.question;
    const known = this.#measured.get(String(rungs));
    if (known) return known;
    const settings = this.grid.settingsAt(rungs);
    const [best] = await log.search({ stage: "settings", settings, limit, comparable }, async (trials) => [
      await new RuleSearch(rule, trials).quick(standard.picker),
    ]);
    if (best) this.#tell(this.#model.placeOf(rungs), best, limit);
    const trial = { ...(best ?? { picker: standard.picker, loss: Infinity }), settings };
    this.#measured.set(String(rungs), trial);
    return trial;
  }

  #tell(at: number[], { loss, shifts = [], gaps = [], targets = {} }: Score, maps: number): void {
    const share = maps / this.grid.maps;
    const figures = Object.values(targets);
    this.#model.tell(at, [
      { value: angleOf(loss), variance: 0.25 / maps },
      ...shifts.map(({ change, error }) => ({ value: change, variance: error ** 2 })),
      ...gaps.map((gap, target) => (figures[target] === null ? undefined : { value: gap, variance: 0.1 / share })),
    ]);
    this.#errors = this.#errors.map(
      (error, index) => 0.7 * error + 0.3 * Math.min(0.1, shifts[index].error * Math.sqrt(share)),
    );
  }
}

const withLoss =
  (standard: Trial) =>
  (trial: SettingsTrial): SettingsTrial => ({ ...trial, loss: trial.loss === Infinity ? standard.loss : trial.loss });
