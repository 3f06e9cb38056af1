import { isDeepStrictEqual } from "node:util";
import { digest } from "../base/digest.ts";
import type { Aims } from "../evaluate/aims.ts";
import { aimsFor, objectiveGain, statisticsOf } from "../evaluate/aims.ts";
import { driftOf } from "../evaluate/drift.ts";
import type { Levels } from "../evaluate/figures.ts";
import { levelsIn } from "../evaluate/figures.ts";
import type { Picks } from "../evaluate/judge.ts";
import { forAllSizes, isGoalsStep, type Picker } from "../evaluate/picker.ts";
import type { Effect } from "../evaluate/result.ts";
import { ShapeMeans } from "../evaluate/shapes.ts";
import { factsFor, slackOf } from "../evaluate/statistic.ts";
import { amountOf, type Estimate, errorOf, errorsFor, gapBetween } from "../evaluate/statistics.ts";
import { type MapSet, mapsIn, sliceTables } from "../evaluate/table.ts";
import { gainIn, Tally } from "../evaluate/tally.ts";
import type { SettingsBySource } from "../level/preset.ts";
import { settingsOf } from "../level/settings.ts";
import type { Watch } from "../maps/map-source.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import type { Searched } from "../search/settings-grid.ts";
import { MOST_PULLS, Moves, valueIn } from "./moves.ts";

/** A setting that changes nothing in so many maps is idle. A point of the front gets a shorter look. */
const FIRST_LOOK = 200;
export const GLANCE = 40;
/** The chance that a run moves any setting that does nothing. */
const FALSE_MOVES = 0.04;
/** With a loss of so many standard errors, no more maps are needed. */
const BEYOND_DOUBT = 6;

type Worth = Pick<Effect, "effect" | "inObjective" | "holds">;

const isClear = (gap: Estimate, errors: number) => gap.mean > errors * errorOf(gap);

/** Puts settings back to today's values one by one, on a bucket's validation maps, to learn what each is worth. */
export class Effects {
  readonly #moves: Moves;
  readonly #aims: Aims;
  /** The picks on a stretch of a source's maps, under its settings. Undefined where the generator fails. */
  readonly #picks = new Map<string, Promise<Picks | undefined>>();
  /** Where each look at the maps ends. */
  readonly #looks: number[];

  /** `sample` has the maps under today's settings. */
  constructor(
    readonly maps: RunMaps,
    readonly bucket: number,
    readonly sample: MapSet,
    readonly picker: Picker,
    readonly watch: Watch,
    firstLook = FIRST_LOOK,
  ) {
    this.#moves = new Moves(maps.study, bucket);
    this.#aims = aimsFor(maps.study, bucket);
    const all = Math.max(...sample.map(mapsIn));
    const looks = [firstLook, Math.ceil(all / 4), all].map((own) => Math.min(all, Math.max(firstLook, own)));
    this.#looks = [...new Set(looks)];
  }

  /** With those put back that change no map. */
  async withoutIdle(settings: SettingsBySource): Promise<SettingsBySource> {
    const without = (some: Searched[]) => this.#moves.putBack(settings, some).back;
    const essenceOf = async (some: Searched[]) =>
      (await this.#look(without(some), 0))?.map(
        (picks) => picks && [picks.loss, picks.candidate, picks.shapes, picks.facts],
      );
    const moved = this.#moves.movedIn(settings);
    const [own, ...others] = await Promise.all([[], ...moved.map((one) => [one])].map(essenceOf));
    const idle = moved.filter((_, at) => isDeepStrictEqual(others[at], own));
    // Two may each stand in for the other.
    return own && isDeepStrictEqual(await essenceOf(idle), own) ? without(idle) : settings;
  }

  /** Keeps only the values whose loss would be clear. Undefined if none is left. */
  async settle(proposed: SettingsBySource): Promise<{ settings: SettingsBySource; effects: Effect[] } | undefined> {
    let settings = await this.withoutIdle(proposed);
    const tests =
      this.maps.study.buckets.length * this.#moves.movedIn(settings).length * (1 + statisticsOf(this.#aims).length);
    const errors = errorsFor(FALSE_MOVES / Math.max(1, tests));
    const worths = new Map<Searched, { worth: Worth; under: SettingsBySource }>();
    for (;;) {
      const next = this.#moves.movedIn(settings).findLast((own) => !worths.has(own));
      if (!next) break;
      const { worth, back } = await this.#weigh(settings, next, errors);
      if (worth) worths.set(next, { worth, under: settings });
      else settings = back;
      // Those that were weighed beside a value that has since gone are weighed again, once all have had a turn.
      if (this.#moves.movedIn(settings).every((own) => worths.has(own)))
        for (const [own, { under }] of worths) if (under !== settings) worths.delete(own);
    }
    if (worths.size === 0) return undefined;
    const effects = this.#moves.searched.map((own) => ({
      ...{ source: own.source, setting: own.name, today: own.today ?? null },
      ...{ value: valueIn(settings, own) ?? null, effect: null, ...worths.get(own)?.worth },
    }));
    return { settings, effects };
  }

  /** A setting may only make room in the drift for others. It is then weighed against moving those less. */
  async #weigh(settings: SettingsBySource, setting: Searched, errors: number) {
    let { back, tie } = this.#moves.putBack(settings, [setting]);
    let found = await this.#duel(settings, back, errors);
    if (found && tie) found.holds ??= `others must go back too, for ${tie}`;
    for (let pulls = 0; found?.drift && pulls < MOST_PULLS; pulls++) {
      back = this.#moves.pulledIn(back, found.drift);
      found = await this.#duel(settings, back, errors);
      if (found) found.holds ??= "others must move less to keep the drift";
    }
    // Settings that could not ship say nothing of what this one is worth.
    if (found?.drift) found = { effect: null, holds: found.holds };
    const worth: Worth | undefined = found && {
      effect: found.effect,
      inObjective: found.inObjective,
      holds: found.holds,
    };
    return { worth, back };
  }

  /** Undefined if the other settings do not clearly lose. `drift` is theirs, where that is all that is wrong with them. */
  async #duel(
    settings: SettingsBySource,
    other: SettingsBySource,
    errors: number,
  ): Promise<(Worth & { drift?: number }) | undefined> {
    const aims = this.#aims;
    const [own, back] = [0, 1].map(() =>
      this.maps.study.sources.map(({ name }) => new Tally({ aims, source: name, shapes: true })),
    );
    for (const [look, end] of this.#looks.entries()) {
      const [moved, unmoved] = await Promise.all([settings, other].map((each) => this.#look(each, look)));
      if (!moved) return undefined;
      if (!unmoved)
        return { effect: null, holds: this.maps.study.play ? "the generator or the bot fails" : "the generator fails" };
      for (const [source, picks] of moved.entries()) {
        for (let map = 0; picks && map < picks.ids.length; map++) {
          own[source].add(picks, map, unmoved[source]);
          back[source].add(unmoved[source] as Picks, map);
        }
      }
      const isLast = look === this.#looks.length - 1;
      const enough = isLast ? errors : BEYOND_DOUBT;
      const effect = gainIn(own);
      const levels = [own, back].map((tallies) => levelsIn(tallies));
      const inObjective = objectiveGain(aims.objective, levels[0].objective, levels[1].objective);
      const gains = inObjective
        ? isClear(inObjective, enough) || (inObjective.mean >= 0 && isClear(effect, enough))
        : isClear(effect, enough);
      if (gains) return { effect, inObjective };
      const harm = this.#harmIn(levels, end);
      const clear = harm.find(({ gap }) => isClear(gap, enough));
      if (clear) return { effect, inObjective, holds: clear.holds, drift: clear.drift };
      if (look > 0 && effect.mean <= 0 && (inObjective?.mean ?? 0) <= 0 && harm.length === 0) return undefined;
    }
    return undefined;
  }

  /** The targets that are not met once a setting is back, and a drift past the limit, each with how much worse it gets. */
  #harmIn([moved, unmoved]: Levels[], maps: number): { holds: string; gap: Estimate; drift?: number }[] {
    const { targets } = this.#aims;
    const harm = targets.flatMap((target, at) => {
      const [{ figure }, { figure: other, verdict, want }] = [moved.targets[at], unmoved.targets[at]];
      if (!figure || !other || verdict === "met") return [];
      const gap = { ...gapBetween(figure, other), mean: slackOf(target, figure.mean) - slackOf(target, other.mean) };
      return { holds: `${want} suffers`, gap };
    });
    const drifts = this.sample.flatMap((tables, source) => {
      const [before, after] = [ShapeMeans.of(sliceTables(tables, 0, maps)), unmoved.shapes[source].made];
      const { drift, fact } = driftOf([{ source: unmoved.shapes[source].source, before, after }], targets);
      if (drift <= (this.maps.study.drift ?? Infinity)) return [];
      const [kept, put] = [moved.shapes[source].made, after].map((means) => amountOf([means.of(fact)]));
      const gap = put.mean > before.of(fact).mean ? gapBetween(put, kept) : gapBetween(kept, put);
      return { holds: `${fact} passes the drift`, gap, drift };
    });
    return [...harm, ...drifts];
  }

  /** By source. Undefined if a generator fails. */
  async #look(settings: SettingsBySource, look: number): Promise<(Picks | undefined)[] | undefined> {
    const { maps, bucket, picker } = this;
    const stretches = this.sample.map((tables) => sliceTables(tables, this.#looks[look - 1] ?? 0, this.#looks[look]));
    const judge = async (source: number) => {
      const how = { split: "test", bucket, settings, plain: true } as const;
      const detail = { facts: factsFor(statisticsOf(this.#aims)), enforced: picker.rule.find(isGoalsStep) };
      const { picks, error } = await maps.judge(
        source,
        stretches[source],
        [{ pickers: forAllSizes(picker), detail }],
        how,
        this.watch,
      );
      return error === undefined ? picks[0] : undefined;
    };
    const picks = await Promise.all(
      maps.study.sources.map(({ name }, source) => {
        if (stretches[source].length === 0) return undefined;
        const key = digest([source, look, settingsOf(settings, name)]);
        if (!this.#picks.has(key)) this.#picks.set(key, judge(source));
        return this.#picks.get(key);
      }),
    );
    return picks.some((own, source) => !own && stretches[source].length > 0) ? undefined : picks;
  }
}
