import { needsPlays, senseOf } from "../../aims/aims.ts";
import { targetText } from "../../aims/target.ts";
import { statisticOn } from "../../floors/floor-figures.ts";
import { type FloorLevel, type FloorLevels, floorLevels } from "../../floors/floor-levels.ts";
import type { Hero } from "../../floors/heroes.ts";
import type { Preset, SettingsBySource } from "../../level/preset.ts";
import type { StudyMaps } from "../../maps/study-maps.ts";
import { shapeChanges } from "../../measure/figures.ts";
import type { Watch } from "../../programs/cached-program.ts";
import { ProgramFailure } from "../../programs/runner.ts";
import type { FailedSettings } from "../../result/result.ts";
import type { Score } from "../../result/score.ts";
import { atAllSizes, TODAY } from "../../study/settings.ts";
import { driftScore, readoutOf } from "../ranking.ts";
import type { Prober } from "../settings/settings-search.ts";

export interface FloorProbing {
  /** The floor's preset under some searched settings. */
  presetWith(settings?: SettingsBySource): Preset;
  /** Those who reach the floor. The probes take them in turn. */
  heroes: Hero[];
  watch: Watch;
  onTrial(settings: SettingsBySource | undefined, maps: number, score: Score): void;
}

/** Tries settings on one floor's training levels. */
export class FloorProber implements Prober {
  /** Each probe's settings and levels, in order. */
  readonly probes: { settings?: SettingsBySource; levels: FloorLevel[] }[] = [];
  readonly failures: FailedSettings[] = [];
  #made = 0;
  #entered = 0;
  #today: FloorLevels | undefined;

  constructor(
    readonly maps: StudyMaps,
    readonly probing: FloorProbing,
  ) {}

  /** A round that the budget ends is given up as a whole. */
  readonly isOutOfTime = () => false;

  /** The first probe, with which the others' maps are compared. The bot plays only some of its levels. */
  async probeToday(count: number, plays: number): Promise<Score> {
    this.#today = await this.#levelsUnder(undefined, count, plays);
    return this.#note(undefined, this.#today);
  }

  /** Its probes only make the levels. */
  readonly withoutPlays: Prober = {
    probe: (tried, count) => this.#probe(tried, count, 0),
    isOutOfTime: this.isOutOfTime,
  };

  probe(tried: SettingsBySource[], count: number): Promise<Score[]> {
    return this.#probe(tried, count, count);
  }

  async #probe(tried: SettingsBySource[], count: number, plays: number): Promise<Score[]> {
    const results = await Promise.all(
      tried.map((settings) =>
        this.#levelsUnder(settings, count, plays).catch((error) =>
          error instanceof ProgramFailure ? error : Promise.reject(error),
        ),
      ),
    );
    return results.map((result, at) => {
      if (!(result instanceof ProgramFailure)) return this.#note(tried[at], result);
      const error = result.settings ? result.reason : `the bot: ${result.reason}`;
      this.failures.push({ settings: tried[at], error });
      return { loss: 1, error };
    });
  }

  #levelsUnder(settings: SettingsBySource | undefined, count: number, plays: number): Promise<FloorLevels> {
    const { heroes, presetWith, watch } = this.probing;
    const entering = Array.from({ length: heroes.length && plays }, () => heroes[this.#entered++ % heroes.length]);
    const order = { split: "train", from: this.#made, count, heroes: entering } as const;
    this.#made += count;
    return floorLevels(
      this.maps,
      { preset: presetWith(settings), settings: settings ? atAllSizes(settings) : TODAY },
      order,
      watch,
    );
  }

  #note(settings: SettingsBySource | undefined, { levels, firstMaps, begun, maps }: FloorLevels): Score {
    const { study } = this.maps;
    const { targets, objective, maxAttempts = Infinity } = study;
    const changes = shapeChanges((this.#today?.firstMaps ?? firstMaps).levels(0), firstMaps.levels(0));
    const ofTargets = targets.map((target) => statisticOn(levels, target, study));
    const reached = objective && statisticOn(levels, objective, study);
    const attempts = maps / Math.max(1, levels.length);
    const score: Score = {
      loss: firstMaps.loss(0).mean,
      floor: study.floor,
      levels: (needsPlays(study) ? levels.filter(({ play }) => play) : levels).length,
      targets: Object.fromEntries(
        targets.map((target, at) => [targetText(target), ofTargets[at]?.figure.mean ?? null]),
      ),
      spreads: ofTargets.map((estimate) => +(estimate?.spread ?? 0).toPrecision(3)),
      ...(reached && {
        objective: reached.figure.mean,
        lack: -senseOf(objective) * reached.figure.mean,
        spread: reached.spread,
      }),
      attempts,
      overAttempts: Math.max(0, attempts - maxAttempts),
      ...driftScore(changes, targets),
    };
    this.probes.push({ settings, levels });
    this.probing.onTrial(settings, begun, score);
    const readouts = firstMaps.tallies[0].map((tally, source) =>
      readoutOf({ maps: tally.maps, total: tally.totalLoss }, changes[source]),
    );
    return { ...score, readouts };
  }
}
