import { type Aims, isFor, NO_AIMS, statisticsOf } from "../aims/aims.ts";
import { isMean, levelValueOf } from "../aims/statistic.ts";
import { roomsOf } from "../base/map-id.ts";
import { BROKEN_WORDS } from "../core/preset/broken.ts";
import { FULL_LOSS, type Goal } from "../core/preset/goals.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import { isRolesGoal } from "../level/goal-words.ts";
import { sum } from "../stats/averages.ts";
import { type Estimate, rateOf } from "../stats/intervals.ts";
import { Mean, TwinCounter } from "../stats/mean.ts";
import { Sample } from "../stats/sample.ts";
import type { WhatIf } from "../tables/advice-columns.ts";
import type { Reasons } from "../tables/explain-picks.ts";
import { ShapeMeans } from "../tables/map-shapes.ts";
import { type PickersBySize, stepText } from "../tables/picker.ts";
import { isDetailed, type MapLosses, type Picks } from "../tables/picks.ts";
import { conditionOf } from "../tables/roles-column.ts";
import { SizeCounts, UNASKED } from "../tables/size-counts.ts";

/** Enough values for a median or a chart. */
export const VALUES_KEPT = 20_000;
/** Enough levels to tell how alike two candidates' values are. */
const LEVELS_TO_PAIR = 500;

interface ConditionTally {
  skipped: Mean;
  /** The summed loss that the condition adds by removing the best rooms. It is no mean, as some sizes may have another rule. */
  blame: number;
  /** The conditions that come before it. */
  after: string[];
  /** On each map, the nearest that a room which passes those comes to meeting it. */
  nearest: number[];
}

interface GoalTally {
  /** The maps on which the final room misses the goal. */
  missed: Mean;
  /** The maps on which every room that the rule leaves misses it. */
  unmet: Mean;
  /** The maps on which every room that could be final misses it. */
  absent: Mean;
  /** The final room's fact on each map. */
  values: number[];
  /** The loss that dropping the goal would save. */
  saving: Mean;
  /** For each bad map that a looser threshold would cure, that threshold. */
  needed: number[];
}

/** Without `goals` and `pickers`, a tally does not count why maps are bad. */
export interface TallyOptions {
  goals?: Goal[];
  pickers?: PickersBySize;
  aims?: Aims;
  /** The source's name, since a target may be for one source. */
  source?: string;
  shapes?: boolean;
  /** Whether the targets will be compared with another candidate's, map for map. */
  paired?: boolean;
}

/** Running counts of what one candidate picks on one source's maps in one bucket. The maps themselves are not kept. */
export class Tally {
  readonly loss = new Mean();
  /** The loss summed in whole units, so that two candidates with the same loss tie exactly. */
  totalLoss = 0;
  readonly floor = new Mean();
  /** The maps with nothing broken whose final room meets every goal. */
  readonly good = new Mean();
  readonly anyBroken = new Mean();
  /** In the order of `BROKEN_WORDS`. */
  readonly broken = BROKEN_WORDS.map(() => new Mean());
  /** How many maps meet every goal and are broken all the same, by what is broken. */
  readonly onlyBroken = new Map<number, number>();
  /** For each what-if, over the maps on which it was tried: their loss, and how much of that it would save. */
  readonly whatIfs = { anyStart: { lost: 0, saved: 0 }, guarding: { lost: 0, saved: 0 } };
  /** How many of the levels that a game keeps have each set of `LETDOWN_BITS`. */
  readonly letdowns = new Map<number, number>();
  readonly goals: GoalTally[];
  /** The loss that even the map's best room has. */
  readonly generatorBlame = new Mean();
  /** The loss that the score adds, by passing over the best room that the rule leaves. */
  readonly scoreBlame = new Mean();
  /** The loss that comes from not letting a room that guards others be final. */
  readonly guardingBlame = new Mean();
  /** How many maps have each reason for an empty role; see `vacanciesOf`. */
  readonly roleFaults = new Map<number, number>();
  /** How many of the first `VALUES_KEPT` maps are bad. */
  badKept = 0;
  /** The levels that a game would keep, by the size asked for: a mean for each statistic, and their shapes. */
  readonly kept = new Map<number, { means: Mean[]; shapes: ShapeMeans }>();
  readonly rejectedShapes = new ShapeMeans();
  readonly aims: Aims;
  readonly source: string | undefined;
  /** By statistic, the levels' values. The objective and the statistics that are no mean need them all. */
  readonly samples: (Sample | undefined)[];
  readonly #measures: { at: number; fact: string; of(value: number): number }[];
  readonly #hasShapes: boolean;
  readonly sizes = new SizeCounts();
  readonly conditions = new Map<string, ConditionTally>();
  readonly #facts: string[];
  readonly #rolesGoal: number;
  readonly #rules: { minRooms: number; rule: string[]; tallies?: ConditionTally[] }[];
  readonly #twins = new TwinCounter();

  constructor({ goals = [], pickers = [], aims = NO_AIMS, source, shapes = false, paired }: TallyOptions = {}) {
    const statistics = statisticsOf(aims);
    this.aims = aims;
    this.source = source;
    this.samples = statistics.map((statistic) => {
      if (statistic === aims.objective || !isMean(statistic)) return new Sample();
      return paired ? new Sample(LEVELS_TO_PAIR) : undefined;
    });
    this.#measures = statistics.flatMap((statistic, at) =>
      isFor(statistic, source) ? { at, fact: statistic.fact, of: levelValueOf(statistic) } : [],
    );
    this.#hasShapes = shapes;
    this.goals = goals.map(() => ({
      missed: new Mean(),
      unmet: new Mean(),
      absent: new Mean(),
      values: [],
      saving: new Mean(),
      needed: [],
    }));
    this.#facts = goals.map((goal) => conditionOf(goal).fact);
    this.#rolesGoal = goals.findIndex(isRolesGoal);
    this.#rules = pickers.map(({ minRooms, rule }) => ({ minRooms, rule: rule.map(stepText) }));
  }

  get maps(): number {
    return this.loss.count;
  }

  /** Counts one map, and returns how many twins of it came before. */
  add(picks: MapLosses, map: number): number {
    const twins = this.#twins.add(picks.keys.length > 0 ? picks.keys[map] : undefined);
    this.loss.add(picks.loss[map] / FULL_LOSS, twins);
    this.totalLoss += picks.loss[map];
    if (!isDetailed(picks)) return twins;
    if (this.#hasShapes || this.#rules.length + this.#measures.length > 0) this.#addLevel(picks, map, twins);
    if (this.#rules.length === 0) return twins;
    this.#addGoals(picks, map, twins);
    this.#addBroken(picks, map, twins);
    this.#addAdvice(picks, map);
    this.#addConditions(picks, map, twins);
    if (picks.reasons) this.#addReasons(picks, picks.reasons, map);
    return twins;
  }

  #addGoals(picks: Picks, map: number, twins: number): void {
    this.floor.add(picks.floor[map] / FULL_LOSS, twins);
    this.good.add(+(picks.loss[map] === 0), twins);
    for (let goal = 0; goal < this.goals.length; goal++) {
      const { missed, unmet, values } = this.goals[goal];
      missed.add((picks.misses[map] >> goal) & 1, twins);
      unmet.add((picks.unmet[map] >> goal) & 1, twins);
      const facts = picks.facts[this.#facts[goal]];
      if (facts && goal === this.#rolesGoal && facts[map] > 0)
        this.roleFaults.set(facts[map], (this.roleFaults.get(facts[map]) ?? 0) + 1);
      if (facts && values.length < VALUES_KEPT) values.push(facts[map]);
    }
  }

  #addBroken({ broken, misses }: Picks, map: number, twins: number): void {
    const bits = broken[map];
    this.anyBroken.add(+(bits !== 0), twins);
    for (let bit = 0; bit < this.broken.length; bit++) this.broken[bit].add((bits >> bit) & 1, twins);
    if (bits !== 0 && misses[map] === 0) this.onlyBroken.set(bits, (this.onlyBroken.get(bits) ?? 0) + 1);
  }

  #addAdvice({ whatIfs, letdowns, loss, rejected }: Picks, map: number): void {
    for (const name in whatIfs) {
      const left = whatIfs[name as WhatIf]?.[map] ?? Number.NaN;
      if (Number.isNaN(left)) continue;
      this.whatIfs[name as WhatIf].lost += loss[map];
      this.whatIfs[name as WhatIf].saved += rejected[map] * loss[map] - left;
    }
    if (letdowns[map] !== 0 && !rejected[map])
      this.letdowns.set(letdowns[map], (this.letdowns.get(letdowns[map]) ?? 0) + 1);
  }

  #addLevel({ ids, keys, rooms, rejected, loss, facts, shapes }: Picks, map: number, twins: number): void {
    const asked = keys.length > 0 ? UNASKED : roomsOf(ids[map]);
    this.sizes.add(asked, rooms[map], rejected[map], loss[map]);
    if (rejected[map]) {
      if (this.#hasShapes) this.rejectedShapes.add(shapes, map);
      return;
    }
    const kept = this.kept.get(asked) ?? { means: this.samples.map(() => new Mean()), shapes: new ShapeMeans() };
    this.kept.set(asked, kept);
    for (const { at, fact, of } of this.#measures) {
      const measure = of(facts[fact][map]);
      if (Number.isNaN(measure)) continue;
      kept.means[at].add(measure, twins);
      this.samples[at]?.add(keys.length > 0 ? keys[map] : ids[map], asked, measure);
    }
    if (this.#hasShapes) kept.shapes.add(shapes, map);
  }

  #addReasons({ loss, rooms }: Picks, { best, least, absent, without, needed }: Reasons, map: number): void {
    const steps = this.#rules[bucketIndex(this.#rules, rooms[map])].rule.length;
    this.generatorBlame.add(best[map] / FULL_LOSS);
    this.guardingBlame.add((least[0][map] - best[map]) / FULL_LOSS);
    this.scoreBlame.add((loss[map] - least[steps][map]) / FULL_LOSS);
    const kept = this.maps <= VALUES_KEPT;
    if (kept && loss[map] !== 0) this.badKept++;
    for (let goal = 0; goal < this.goals.length; goal++) {
      const counts = this.goals[goal];
      counts.absent.add((absent[map] >> goal) & 1);
      counts.saving.add((loss[map] - without[goal][map]) / FULL_LOSS);
      if (kept && !Number.isNaN(needed[goal][map])) counts.needed.push(needed[goal][map]);
    }
  }

  #addConditions({ rooms, skipped, row, reasons }: Picks, map: number, twins: number): void {
    const sized = this.#rules[bucketIndex(this.#rules, rooms[map])];
    sized.tallies ??= sized.rule.map((text, step) => {
      const tally = this.conditions.get(text) ?? {
        skipped: new Mean(),
        blame: 0,
        after: sized.rule.slice(0, step),
        nearest: [],
      };
      this.conditions.set(text, tally);
      return tally;
    });
    for (let step = 0; step < sized.tallies.length; step++) {
      const tally = sized.tallies[step];
      if (reasons) tally.blame += (reasons.least[step + 1][map] - reasons.least[step][map]) / FULL_LOSS;
      tally.skipped.add((skipped[map] >> step) & 1, twins);
      if (reasons && row[map] >= 0 && tally.nearest.length < VALUES_KEPT)
        tally.nearest.push(reasons.nearest[step][map]);
    }
  }
}

// The functions below take a tally of each source, and weigh the sources equally.

export const lossIn = (tallies: Tally[]): Estimate => rateOf(tallies.map(({ loss }) => loss));
export const floorIn = (tallies: Tally[]): Estimate => rateOf(tallies.map(({ floor }) => floor));
export const mapsTallied = (tallies: Tally[]): number => sum(tallies.map(({ maps }) => maps));
