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
export class Moves {
  readonly searched: Searched[];

  constructor(
    readonly study: Study,
    bucket: number,
  ) {
    this.searched = searchedIn(study, bucket);
  }

  movedIn(settings: SettingsBySource): Searched[] {
    return this.searched.filter(
      (own) => valueIn(settings, own) !== undefined && !isDeepStrictEqual(valueIn(settings, own), own.today),
    );
  }

  #source(name: string): Source {
    return this.study.sources[sourceIndex(this.study, name)];
  }

  /** One that comes into play by this has today's value. */
  #with(settings: SettingsBySource, changes: Map<Searched, unknown>): SettingsBySource {
    const within = (name: string) => {
      const source = this.#source(name);
      const entries = this.searched.flatMap((own) => {
        const value = changes.has(own)
          ? changes.get(own)
          : Object.hasOwn(settings[name], own.name)
            ? valueIn(settings, own)
            : own.today;
        return own.source === name && value !== undefined ? [[own.name, value] as const] : [];
      });
      const sent = asSent(source, { ...source.settings, ...Object.fromEntries(entries) });
      return Object.fromEntries(entries.filter(([own]) => Object.hasOwn(sent, own)));
    };
    return Object.fromEntries(Object.keys(settings).map((name) => [name, within(name)]));
  }

  /** A constraint that these settings break, or may for all we know of the generator's defaults, and its moved settings. */
  #broken(settings: SettingsBySource): { constraint: Constraint; moved: Searched[] } | undefined {
    for (const name of Object.keys(settings)) {
      const source = this.#source(name);
      const all = { ...source.settings, ...settings[name] };
      const isDefault = (own: string) =>
        !Object.hasOwn(all, own) && Object.hasOwn(asSent(source, { ...all, [own]: undefined }), own);
      for (const constraint of source.constraints ?? []) {
        const names = namesIn(constraint);
        const moved = this.movedIn(settings).filter((own) => own.source === name && names.includes(own.name));
        if (moved.length > 0 && (breachOf(constraint, all) > 0 || names.some(isDefault))) return { constraint, moved };
      }
    }
    return undefined;
  }

  /** Those that a constraint ties to them go back too, and `tie` is then its text. */
  putBack(settings: SettingsBySource, some: Searched[]): { back: SettingsBySource; tie?: string } {
    const back = this.#with(settings, new Map(some.map((own) => [own, own.today])));
    const broken = this.#broken(back);
    return broken ? { back: this.putBack(back, broken.moved).back, tie: broken.constraint.text } : { back };
  }

  /** Settings with a `drift` past the study's, with each number so much nearer today's as should mend that. Unchanged if that breaks a constraint. */
  pulledIn(settings: SettingsBySource, drift: number): SettingsBySource {
    const share = (WITHIN_DRIFT * (this.study.drift ?? 0)) / drift;
    const pulled = this.movedIn(settings).flatMap((own): [Searched, unknown][] => {
      const { scale, today } = own;
      if (!scale.isOrdered || typeof today !== "number") return [];
      const way = (value: unknown) => ((value as number) - today) / ((valueIn(settings, own) as number) - today);
      return [
        [
          own,
          [today, ...scale.values].filter((value) => way(value) <= share).sort((a, b) => way(b) - way(a))[0] ?? today,
        ],
      ];
    });
    const nearer = this.#with(settings, new Map(pulled));
    return this.#broken(nearer) ? settings : nearer;
  }
}
