import { slackOf, statisticText } from "../../../aims/statistic.ts";
import type { Target } from "../../../aims/target.ts";
import type { GridIndices } from "../../../optimize/lattice.ts";
import { LocalFit } from "../../../optimize/local-fit.ts";
import type { Slope } from "../../../optimize/plane.ts";
import { errorsIn } from "../../../optimize/plane.ts";
import { sum } from "../../../stats/averages.ts";
import { Z } from "../../../stats/intervals.ts";
import { marginOf } from "../../score-totals.ts";
import type { AimModel } from "../aim-model.ts";
import type { GridSetting } from "../settings-grid.ts";
import { settingKey } from "../settings-grid.ts";
import { errorsToMatter, type SettingsModel } from "../settings-model.ts";

/** By statistic and then by setting, how steeply the figure rises along its range. */
export type Slopes = Map<string, Map<string, number>>;

/** A setting that moves a target's figure, and the way in which it would take that further inside: 1 or -1. */
export interface Lever {
  target: Target;
  setting: GridSetting;
  way: number;
  /** Whether the target would clearly be missed even with all its levers at the ends of their ranges. */
  fallsShort: boolean;
}

interface FittedTarget {
  target: Target;
  /** How far inside the target to aim. */
  margin: number;
  fit: LocalFit;
}

interface Vicinity {
  guess: GridIndices;
  /** By axis. */
  scatter: number[];
  /** What the probes may take in all. */
  maps: number;
  /** From the floor before. */
  slopes?: Slopes;
  /** Only so many of the latest probes count. */
  latest?: number;
}

/** What the probes so far say of each target's figure near a guess. */
export class NearbyFigures {
  readonly targets: FittedTarget[];

  constructor(
    readonly model: SettingsModel,
    aims: AimModel[],
    vicinity: Vicinity,
  ) {
    this.targets = aims.flatMap((aim) => (aim.observations.length > 0 ? this.#fitted(aim, vicinity) : []));
  }

  #fitted(aim: AimModel, { guess, scatter, maps, slopes, latest = Infinity }: Vicinity): FittedTarget {
    const { grid, study } = this.model;
    const [target, spread] = [aim.statistic as Target, aim.errorOn(1)];
    const before = slopes?.get(statisticText(target));
    const prior = grid.axes.map((_, axis): Slope => {
      const mean = grid.settings[axis] && before?.get(settingKey(grid.settings[axis]));
      if (!aim.axes.includes(axis)) return { mean: 0, deviation: 1e-6 * spread };
      return mean === undefined
        ? { mean: 0, deviation: 3 * Math.max(aim.scale, spread) }
        : { mean, deviation: Math.abs(mean) / 2 + spread };
    });
    const fit = new LocalFit(aim.observations.slice(-latest), {
      axes: grid.axes,
      centre: grid.placeOf(guess),
      scatter,
      prior,
      leastSpread: spread / 20,
    });
    const errorOn = (levels: number) => fit.spread / Math.sqrt(levels);
    return { target, fit, margin: marginOf(errorOn(study.maps.test), errorOn(Math.max(grid.maps, maps)), target) };
  }

  /**
   * For each target, how far its figure lies from where it should, and the standard error of that, in units of what is
   * tolerable. It should lie in the middle of a band if that `isCentred`, and otherwise just safely inside.
   */
  missesAt(indices: GridIndices, isCentred = false): { miss: number; error(): number }[] {
    const place = this.model.grid.placeOf(indices);
    return this.targets.map(({ target, margin, fit }) => {
      const { figure, error } = fit.at(place);
      const half = ((target.upTo ?? Infinity) - target.value) / 2;
      const [depth, unit] = isCentred && half < Infinity ? [half, Math.min(half, 2 * margin)] : [margin, margin];
      return { miss: (depth - slackOf(target, figure)) / unit, error: () => error() / unit };
    });
  }

  /** For some moves along the axes, how much of their effects on the figures cancels out, in units of what is tolerable. */
  cancelling(): (moves: number[]) => number {
    const { axes } = this.model.grid;
    const slopes = this.targets.map(({ fit, margin }) =>
      axes.map(({ isOrdered }, axis) => (isOrdered ? fit.slopeOf(axis).mean / margin : 0)),
    );
    return (moves) =>
      sum(
        slopes.map((byAxis) => {
          const effects = moves.map((move, axis) => move * byAxis[axis]);
          return (sum(effects.map(Math.abs)) - Math.abs(sum(effects))) / 2;
        }),
      );
  }

  isOffAt(indices: GridIndices): boolean {
    return this.missesAt(indices).some(({ miss }) => miss > 0);
  }

  /** By how many standard errors a setting moves some figure. */
  evidenceFor({ axis, switchAxis }: GridSetting): number {
    const axes = [axis, switchAxis ?? []].flat();
    return Math.max(0, ...this.targets.flatMap(({ fit }) => axes.map((one) => fit.evidenceFor(one))));
  }

  get slopes(): Slopes {
    const ordered = this.model.grid.settings.filter(({ scale }) => scale.isOrdered);
    const slopesIn = (fit: LocalFit) =>
      new Map(ordered.map((setting) => [settingKey(setting), fit.slopeOf(setting.axis).mean]));
    return new Map(this.targets.map(({ target, fit }) => [statisticText(target), slopesIn(fit)]));
  }

  leversAt(indices: GridIndices): Lever[] {
    const { grid } = this.model;
    const moved = grid.movedIn(indices);
    const place = grid.placeOf(indices);
    return this.targets.flatMap(({ target, fit }) => {
      const { figure, error } = fit.at(place);
      const levers = grid.settings.flatMap((setting) => {
        const slope = fit.slopeOf(setting.axis);
        const matters = errorsIn(slope) > (moved.includes(setting) ? 1 : errorsToMatter(this.model));
        const way = Math.sign(slackOf(target, figure + 1e-6 * slope.mean) - slackOf(target, figure));
        const room = way > 0 ? 1 - place[setting.axis] : place[setting.axis];
        const mostGain = room * (Math.abs(slope.mean) + Z * slope.deviation);
        return matters && setting.scale.isOrdered && way !== 0 ? { setting, way, mostGain } : [];
      });
      const fallsShort = slackOf(target, figure) + Z * error() + sum(levers.map(({ mostGain }) => mostGain)) < 0;
      return levers.map(({ setting, way }) => ({ target, setting, way, fallsShort }));
    });
  }
}
