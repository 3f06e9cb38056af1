import { isDeepStrictEqual } from "node:util";
import type { SettingsBySource } from "../level/preset.ts";
import { settingsOf } from "../level/settings.ts";
import { type Searched, searchedIn } from "../search/settings-grid.ts";
import { asSent, breachOf, type Constraint, namesIn } from "../sources/constraints.ts";
import type { Source } from "../sources/source.ts";
import { type Study, sourceIndex } from "../study/study.ts";

/** Settings that pass the drift are aimed at this share of it, at most so many times. */
const WITHIN_DRIFT = 0.95;
export const MOST_PULLS = 3;

export const valueIn = (settings: SettingsBySource, { source, name }: Searched): unknown =>
  settingsOf(settings, source)[name];

/** Takes one bucket's settings back toward today's, in ways that their `when` and constraints allow. */
export class SettingsMoves {
  readonly searched: Searched[];

  constructor(
    readonly study: Study,
    bucket: number,
  ) {
    this.searched = searchedIn(study, bucket);
  }

  movedIn(settings: SettingsBySource): Searched[] {
    return this.searched.filter(
      (setting) =>
        valueIn(settings, setting) !== undefined && !isDeepStrictEqual(valueIn(settings, setting), setting.today),
    );
  }

  #source(name: string): Source {
    return this.study.sources[sourceIndex(this.study, name)];
  }

  /** Applies some changes. A setting that they bring into play gets today's value. */
  #with(settings: SettingsBySource, changes: Map<Searched, unknown>): SettingsBySource {
    const within = (name: string) => {
      const source = this.#source(name);
      const entries = this.searched.flatMap((setting) => {
        const value = changes.has(setting)
          ? changes.get(setting)
          : Object.hasOwn(settings[name], setting.name)
            ? valueIn(settings, setting)
            : setting.today;
        return setting.source === name && value !== undefined ? [[setting.name, value] as const] : [];
      });
      const sent = asSent(source, { ...source.settings, ...Object.fromEntries(entries) });
      return Object.fromEntries(entries.filter(([key]) => Object.hasOwn(sent, key)));
    };
    return Object.fromEntries(Object.keys(settings).map((name) => [name, within(name)]));
  }

  /** A constraint that these settings break, or may for all we know of the generator's defaults, and its moved settings. */
  #broken(settings: SettingsBySource): { constraint: Constraint; moved: Searched[] } | undefined {
    for (const name of Object.keys(settings)) {
      const source = this.#source(name);
      const all = { ...source.settings, ...settings[name] };
      const isDefault = (key: string) =>
        !Object.hasOwn(all, key) && Object.hasOwn(asSent(source, { ...all, [key]: undefined }), key);
      for (const constraint of source.constraints ?? []) {
        const names = namesIn(constraint);
        const moved = this.movedIn(settings).filter(
          (setting) => setting.source === name && names.includes(setting.name),
        );
        if (moved.length > 0 && (breachOf(constraint, all) > 0 || names.some(isDefault))) return { constraint, moved };
      }
    }
    return undefined;
  }

  /** Puts some settings back to today's values. If a constraint takes others along, `tie` is its text. */
  putBack(settings: SettingsBySource, some: Searched[]): { back: SettingsBySource; tie?: string } {
    const back = this.#with(settings, new Map(some.map((setting) => [setting, setting.today])));
    const broken = this.#broken(back);
    return broken ? { back: this.putBack(back, broken.moved).back, tie: broken.constraint.text } : { back };
  }

  /** Settings with a `drift` past the study's, with each number so much nearer today's as should mend that. Unchanged if that breaks a constraint. */
  pulledIn(settings: SettingsBySource, drift: number): SettingsBySource {
    const share = (WITHIN_DRIFT * (this.study.drift ?? 0)) / drift;
    const pulled = this.movedIn(settings).flatMap((setting): [Searched, unknown][] => {
      const { scale, today } = setting;
      if (!scale.isOrdered || typeof today !== "number") return [];
      const way = (value: unknown) => ((value as number) - today) / ((valueIn(settings, setting) as number) - today);
      return [
        [
          setting,
          [today, ...scale.values].filter((value) => way(value) <= share).sort((a, b) => way(b) - way(a))[0] ?? today,
        ],
      ];
    });
    const nearer = this.#with(settings, new Map(pulled));
    return this.#broken(nearer) ? settings : nearer;
  }
}
