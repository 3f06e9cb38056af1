import { roomsOf } from "../base/request.ts";
import { FULL_LOSS, type Goal } from "../core/preset/goals.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import { BROKEN_WORDS } from "../core/preset/soundness.ts";
import { isRolesGoal } from "../level/goals.ts";
import type { Aims } from "./aims.ts";
import { isFor, NO_AIMS, statisticsOf } from "./aims.ts";
import type { Reasons } from "./explain.ts";
import type { Picks } from "./judge.ts";
import type { PickersBySize } from "./picker.ts";
import { stepText } from "./picker.ts";
import { Sample } from "./sample.ts";
import { ShapeMeans } from "./shapes.ts";
import { Sizes, UNASKED } from "./sizes.ts";
import { isMean, measureOf } from "./statistic.ts";
import type { Estimate } from "./statistics.ts";
import { differenceOf, Mean, rateOf, sum } from "./statistics.ts";
import { conditionOf } from "./vacancies.ts";
import type { WhatIf } from "./what-ifs.ts";

/** Enough values for a median or a chart. */
export const VALUES_KEPT = 20_000;

interface ConditionTally {
  skipped: Mean;
  /** The loss that it adds, by removing the best rooms. It is summed over the maps, as not all may meet it. */
  blame: number;
  /** The conditions before it, and the nearest that a room which passes those comes to it on each map. */
  after: string[];
  nearest: number[];
}

export interface Tallied {
  goals?: Goal[];
  pickers?: PickersBySize;
  aims?: Aims;
  /** Whose maps they are. */
  source?: string;
  shapes?: boolean;
}

/** What one way of picking makes of one source's maps in one bucket. The maps come a batch at a time, and are not kept. */
export class Tally {
  readonly loss = new Mean();
  readonly floor = new Mean();
  /** How much less is lost than under the rival, map for map. */
  readonly gain = new Mean();
  /** The maps with nothing broken whose final room meets every goal. */
  readonly good = new Mean();
  /** The maps with anything broken, and then by `BROKEN_WORDS`. */
  readonly anyBroken = new Mean();
  readonly broken = BROKEN_WORDS.map(() => new Mean());
  /** How many maps meet every goal and are broken all the same, by what is broken. */
  readonly onlyBroken = new Map<number, number>();
  /** Over the maps on which each was tried: the loss, and how much of it that would save. */
  readonly whatIfs = { anyStart: { lost: 0, saved: 0 }, guarding: { lost: 0, saved: 0 } };
  /** How many of the levels that a game keeps have each set of them. */
  readonly letdowns = new Map<number, number>();
  /** By goal: missed by the final room, by every eligible room and by every candidate; the final room's fact; what dropping it would save, and the thresholds that would mend a map. */
  readonly goals: { missed: Mean; unmet: Mean; absent: Mean; values: number[]; saving: Mean; needed: number[] }[];
  /** The loss of the best candidate, and what the score adds to that of the best eligible room. */
  readonly generator = new Mean();
  readonly score = new Mean();
  /** What is lost because a room that guards others cannot be final. */
  readonly guarding = new Mean();
  /** How many maps have each reason for an empty role; see `vacanciesOf`. */
  readonly roleFaults = new Map<number, number>();
  /** The bad maps among those that the goals' values are kept of. */
  badKept = 0;
  /** The maps that a game would keep, by the size asked for: the measures of each statistic that is a mean, and their shapes. */
  readonly kept = new Map<number, { means: Mean[]; shapes: ShapeMeans }>();
  readonly rejectedShapes = new ShapeMeans();
  readonly aims: Aims;
  readonly source: string | undefined;
  /** By statistic. The objective has one, and so has any that is no mean. */
  readonly samples: (Sample | undefined)[];
  readonly #measures: { at: number; fact: string; of(value: number): number }[];
  readonly #hasShapes: boolean;
  readonly sizes = new Sizes();
  readonly conditions = new Map<string, ConditionTally>();
  readonly #facts: string[];
  readonly #rolesGoal: number;
  readonly #rules: { minRooms: number; rule: string[]; tallies?: ConditionTally[] }[];
  readonly #seen = new Map<number, number>();

  /** Without goals and pickers it counts only the losses, and the aims. */
  constructor({ goals = [], pickers = [], aims = NO_AIMS, source, shapes = false }: Tallied = {}) {
    const statistics = statisticsOf(aims);
    this.aims = aims;
    this.source = source;
    this.samples = statistics.map((own) => (own === aims.objective || !isMean(own) ? new Sample() : undefined));
    this.#measures = statistics.flatMap((own, at) =>
      isFor(own, source) ? { at, fact: own.fact, of: measureOf(own) } : [],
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

  /** Counts one map, and returns how many twins of it came before. `rival` holds other picks on the same maps. */
  add(picks: Picks, map: number, rival = picks): number {
    const twins = picks.keys.length > 0 ? (this.#seen.get(picks.keys[map]) ?? 0) : 0;
    if (picks.keys.length > 0) this.#seen.set(picks.keys[map], twins + 1);
    this.loss.add(picks.loss[map] / FULL_LOSS, twins);
    this.floor.add(picks.floor[map] / FULL_LOSS, twins);
    this.gain.add((rival.loss[map] - picks.loss[map]) / FULL_LOSS, twins);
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
    if (this.#hasShapes || this.#rules.length + this.#measures.length > 0) this.#addLevel(picks, map, twins);
    if (this.#rules.length === 0) return twins;
    this.anyBroken.add(+(picks.broken[map] !== 0), twins);
    for (let bit = 0; bit < this.broken.length; bit++) this.broken[bit].add((picks.broken[map] >> bit) & 1, twins);
    if (picks.broken[map] !== 0 && picks.misses[map] === 0)
      this.onlyBroken.set(picks.broken[map], (this.onlyBroken.get(picks.broken[map]) ?? 0) + 1);
    this.#addAdvice(picks, map);
    this.#addConditions(picks, map, twins);
    if (picks.reasons) this.#addReasons(picks, picks.reasons, map);
    return twins;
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
    this.generator.add(best[map] / FULL_LOSS);
    this.guarding.add((least[0][map] - best[map]) / FULL_LOSS);
    this.score.add((loss[map] - least[steps][map]) / FULL_LOSS);
    const kept = this.maps <= VALUES_KEPT;
    if (kept && loss[map] !== 0) this.badKept++;
    for (let goal = 0; goal < this.goals.length; goal++) {
      const own = this.goals[goal];
      own.absent.add((absent[map] >> goal) & 1);
      own.saving.add((loss[map] - without[goal][map]) / FULL_LOSS);
      if (kept && !Number.isNaN(needed[goal][map])) own.needed.push(needed[goal][map]);
    }
  }

  #addConditions({ rooms, skipped, candidate, reasons }: Picks, map: number, twins: number): void {
    const own = this.#rules[bucketIndex(this.#rules, rooms[map])];
    own.tallies ??= own.rule.map((text, step) => {
      const tally = this.conditions.get(text) ?? {
        skipped: new Mean(),
        blame: 0,
        after: own.rule.slice(0, step),
        nearest: [],
      };
      this.conditions.set(text, tally);
      return tally;
    });
    for (let step = 0; step < own.tallies.length; step++) {
      const tally = own.tallies[step];
      if (reasons) tally.blame += (reasons.least[step + 1][map] - reasons.least[step][map]) / FULL_LOSS;
      tally.skipped.add((skipped[map] >> step) & 1, twins);
      if (reasons && candidate[map] >= 0 && tally.nearest.length < VALUES_KEPT)
        tally.nearest.push(reasons.nearest[step][map]);
    }
  }
}

// These take a tally of each source, and weigh the sources equally.

export const lossIn = (tallies: Tally[]): Estimate => rateOf(tallies.map(({ loss }) => loss));
export const floorIn = (tallies: Tally[]): Estimate => rateOf(tallies.map(({ floor }) => floor));
export const gainIn = (tallies: Tally[]): Estimate => differenceOf(tallies.map(({ gain }) => gain));
export const mapsTallied = (tallies: Tally[]): number => sum(tallies.map(({ maps }) => maps));
