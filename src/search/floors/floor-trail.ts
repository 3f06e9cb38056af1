import type { GridIndices } from "../../optimize/lattice.ts";
import type { FloorOrder } from "../../sources/setting-kinds.ts";
import type { Study } from "../../study/study.ts";
import type { Slopes } from "../settings/homing/nearby-figures.ts";
import { domainOf, type Searched, type SettingsGrid, settingKey } from "../settings/settings-grid.ts";

/** One searched setting, on the last floor that had it. */
interface Footprint {
  today: unknown;
  value: unknown;
  /** Whether the search moved it, and whether its last step from floor to floor went up (1) or down (-1). */
  isMoved: boolean;
  direction: number;
}

export function orderOf(study: Study, { source, name }: Searched): FloorOrder | undefined {
  const domain = domainOf(study, source, name);
  return "order" in domain ? domain.order : undefined;
}

/** What the search has learnt on the floors so far, from which the next one starts. */
export class FloorTrail {
  readonly slopes: Slopes = new Map();
  readonly #everMoved = new Set<string>();
  readonly #footprints = new Map<string, Footprint>();

  /** The least and the most that `rising` or `falling` leaves a setting. */
  orderLimits(study: Study, setting: Searched): [number, number] {
    const { value } = this.#footprints.get(settingKey(setting)) ?? {};
    const order = typeof value === "number" && orderOf(study, setting);
    return [order === "rising" ? (value as number) : -Infinity, order === "falling" ? (value as number) : Infinity];
  }

  /** Today's settings, with the change that the last floor made to its own. */
  carriedTo(grid: SettingsGrid): GridIndices {
    const carried = grid.settings.reduce((indices, setting) => {
      const { today, value, isMoved } = this.#footprints.get(settingKey(setting)) ?? {};
      if (!isMoved) return indices;
      if (!setting.scale.isOrdered) return today === setting.today ? grid.withValue(indices, setting, value) : indices;
      const rise = typeof today === "number" && typeof setting.today === "number" ? setting.today - today : 0;
      return grid.withNearest(indices, setting, (value as number) + rise);
    }, grid.nearestToday);
    return grid.breachAt(carried) > 0 ? grid.nearestToday : carried;
  }

  readonly hasMattered = (setting: Searched): boolean => this.#everMoved.has(settingKey(setting));

  /**
   * How many settings would go against their last step, or run ahead of both today's value and the last floor's where
   * `rising` or `falling` would hold the deeper floors to that.
   */
  countRegrets(study: Study, grid: SettingsGrid, indices: GridIndices): number {
    return grid.settings.filter((setting) => {
      const value = grid.valueAt(indices, setting) as number;
      const order = orderOf(study, setting);
      if (order)
        return (order === "rising" ? 1 : -1) * (value - (grid.valueAt(grid.nearestToday, setting) as number)) > 0;
      const last = this.#footprints.get(settingKey(setting));
      return last && last.direction * (value - (last.value as number)) < 0;
    }).length;
  }

  add(grid: SettingsGrid, indices: GridIndices, slopes: Slopes = new Map()): void {
    for (const [statistic, bySetting] of slopes) this.slopes.set(statistic, bySetting);
    for (const setting of grid.settings) {
      const [last, value] = [this.#footprints.get(settingKey(setting)), grid.valueAt(indices, setting)];
      const direction = Math.sign((value as number) - (last?.value as number)) || (last?.direction ?? 0);
      const isMoved = grid.movedIn(indices).includes(setting);
      if (isMoved) this.#everMoved.add(settingKey(setting));
      this.#footprints.set(settingKey(setting), { today: setting.today, value, isMoved, direction });
    }
  }
}
