import { Dice } from "../base/dice.ts";
import type { Settings } from "../level/preset.ts";
import { type GridIndices, Lattice } from "../optimize/lattice.ts";
import { asSent, breachOf } from "./constraints.ts";
import { type Scale, scaleOf } from "./setting-kinds.ts";
import type { Source } from "./source.ts";

/** The settings that may be tried on one source, each combination as a rung of every searched setting. */
export class SettingsSpace {
  readonly names: string[];
  readonly scales: Scale[];
  readonly #hasWhens: boolean;

  constructor(
    readonly source: Pick<Source, "settings" | "ranges" | "constraints">,
    readonly today: Settings = {},
  ) {
    this.names = Object.keys(source.ranges).sort();
    this.scales = this.names.map((name) => scaleOf(source.ranges[name], today[name]));
    this.#hasWhens = Object.values(source.ranges).some(({ when }) => when);
  }

  /** The searched settings that are sent at these rungs. */
  settingsAt(rungs: GridIndices): Settings {
    const all = Object.fromEntries(this.names.map((name, axis) => [name, this.scales[axis].values[rungs[axis]]]));
    if (!this.#hasWhens) return all;
    const sent = asSent(this.source, { ...this.source.settings, ...all });
    return Object.fromEntries(Object.entries(all).filter(([name]) => Object.hasOwn(sent, name)));
  }

  /** Each searched setting's place from 0 to 1, or NaN for a setting that is not there. */
  placeOf(settings: Settings): number[] {
    return this.names.map((name, axis) => this.scales[axis].placeOf(settings[name]));
  }

  placeAt(rungs: GridIndices): number[] {
    if (this.#hasWhens) return this.placeOf(this.settingsAt(rungs));
    return this.scales.map(({ values, placeOf }, axis) => placeOf(values[rungs[axis]]));
  }

  /** How far the settings at these rungs are from keeping to the constraints: 0 where they keep to all. */
  breachAt(rungs: GridIndices): number {
    const { constraints, settings } = this.source;
    if (!constraints) return 0;
    const all = { ...settings, ...this.settingsAt(rungs) };
    return constraints.reduce((sum, constraint) => sum + breachOf(constraint, all), 0);
  }

  get isPossible(): boolean {
    const axes = this.scales.map(({ values, isOrdered }) => ({ size: values.length, isOrdered }));
    return new Lattice(axes, new Dice(0).next, (rungs) => this.breachAt(rungs)).scatter(20).length > 0;
  }
}
