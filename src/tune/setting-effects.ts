import { isDeepStrictEqual } from "node:util";
import { type Aims, aimsFor, statisticsOf } from "../aims/aims.ts";
import { slackOf } from "../aims/statistic.ts";
import { digest } from "../base/digest.ts";
import type { SettingsBySource } from "../level/preset.ts";
import { settingsOf } from "../level/settings.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import type { Candidate } from "../measure/candidate.ts";
import { compareMeasured } from "../measure/contrast.ts";
import { driftOf } from "../measure/drift.ts";
import type { LevelFigures } from "../measure/figures.ts";
import { type MapStream, measure } from "../measure/measure.ts";
import type { Picked } from "../measure/measurement.ts";
import { type SplitChunk, SplitMaps } from "../measure/split-maps.ts";
import type { Watch } from "../programs/cached-program.ts";
import { IF_PUT_BACK } from "../report/stored-sentences.ts";
import type { Effect } from "../result/result.ts";
import type { Searched } from "../search/settings-grid.ts";
import { errorsFor } from "../stats/distributions.ts";
import { amountOf, type Estimate, errorOf, gapBetween } from "../stats/intervals.ts";
import { ShapeMeans } from "../tables/map-shapes.ts";
import type { Picker } from "../tables/picker.ts";
import type { Picks } from "../tables/picks.ts";
import { type MapSet, mapsIn, sliceTables } from "../tables/table.ts";
import { MOST_PULLS, SettingsMoves, valueIn } from "./settings-moves.ts";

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
export class SettingEffects {
  readonly #moves: SettingsMoves;
  readonly #aims: Aims;
  readonly #remade: SplitMaps;
  readonly #picked = new Map<string, Promise<Picked>>();
  /** The maps are looked at in up to three steps, to stop early once the matter is clear. This is where each ends. */
  readonly #looks: number[];

  /** `sample` has the maps under today's settings. */
  constructor(
    readonly maps: RunMaps,
    readonly bucket: number,
    readonly sample: MapSet,
    readonly picker: Picker,
    watch: Watch,
    firstLook = FIRST_LOOK,
  ) {
    this.#moves = new SettingsMoves(maps.study, bucket);
    this.#aims = aimsFor(maps.study, bucket);
    this.#remade = new SplitMaps(maps, [], { split: "test", plain: true }, watch);
    const all = Math.max(...sample.map(mapsIn));
    const looks = [firstLook, Math.ceil(all / 4), all].map((end) => Math.min(all, Math.max(firstLook, end)));
    this.#looks = [...new Set(looks)];
  }

  /** Puts back the settings that change no map. */
  async withoutIdle(settings: SettingsBySource): Promise<SettingsBySource> {
    const without = (some: Searched[]) => this.#moves.putBack(settings, some).back;
    const essenceOf = async (some: Searched[]) => {
      const candidate = this.#candidateWith(without(some));
      const picked = await Promise.all(this.#chunksOf(0, []).map((chunk) => this.#pick(chunk, candidate)));
      if (picked.some(({ picks }) => !picks)) return undefined;
      return picked
        .map(({ picks }) => picks as Picks)
        .map(({ loss, row, shapes, facts }) => [loss, row, shapes, facts]);
    };
    const moved = this.#moves.movedIn(settings);
    const [asProposed, ...others] = await Promise.all([[], ...moved.map((one) => [one])].map(essenceOf));
    const idle = moved.filter((_, at) => isDeepStrictEqual(others[at], asProposed));
    // Two may each stand in for the other.
    return asProposed && isDeepStrictEqual(await essenceOf(idle), asProposed) ? without(idle) : settings;
  }

  /** Keeps only the values whose loss would be clear. Undefined if none is left. */
  async settle(proposed: SettingsBySource): Promise<{ settings: SettingsBySource; effects: Effect[] } | undefined> {
    let settings = await this.withoutIdle(proposed);
    const tests =
      this.maps.study.buckets.length * this.#moves.movedIn(settings).length * (1 + statisticsOf(this.#aims).length);
    const errors = errorsFor(FALSE_MOVES / Math.max(1, tests));
    const worths = new Map<Searched, { worth: Worth; under: SettingsBySource }>();
    for (;;) {
      const next = this.#moves.movedIn(settings).findLast((setting) => !worths.has(setting));
      if (!next) break;
      const { worth, back } = await this.#weigh(settings, next, errors);
      if (worth) worths.set(next, { worth, under: settings });
      else settings = back;
      // A setting that was weighed beside a value that has since gone is weighed again, once all have had a turn.
      if (this.#moves.movedIn(settings).every((setting) => worths.has(setting)))
        for (const [setting, { under }] of worths) if (under !== settings) worths.delete(setting);
    }
    if (worths.size === 0) return undefined;
    const effects = this.#moves.searched.map((setting) => ({
      source: setting.source,
      setting: setting.name,
      today: setting.today ?? null,
      value: valueIn(settings, setting) ?? null,
      effect: null,
      ...worths.get(setting)?.worth,
    }));
    return { settings, effects };
  }

  /** A setting may only make room in the drift for others. It is then weighed against moving those less. */
  async #weigh(settings: SettingsBySource, setting: Searched, errors: number) {
    let { back, tie } = this.#moves.putBack(settings, [setting]);
    let found = await this.#lossUnder(settings, back, errors);
    if (found && tie) found.holds ??= IF_PUT_BACK.breaksConstraint(tie);
    for (let pulls = 0; found?.drift && pulls < MOST_PULLS; pulls++) {
      back = this.#moves.pulledIn(back, found.drift);
      found = await this.#lossUnder(settings, back, errors);
      if (found) found.holds ??= IF_PUT_BACK.needsRoomInDrift;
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

  /** What is lost under the `other` settings, or undefined if nothing clearly is. `drift` is theirs, if that is their only fault. */
  async #lossUnder(
    settings: SettingsBySource,
    other: SettingsBySource,
    errors: number,
  ): Promise<(Worth & { drift?: number }) | undefined> {
    const candidates = [settings, other].map((values) => this.#candidateWith(values));
    for (const [look, end] of this.#looks.entries()) {
      const measured = await measure(candidates, this.#mapsUpTo(look), { paired: true });
      const [moved, unmoved] = candidates.map(measured.of);
      if (moved.failure !== undefined) return undefined;
      if (unmoved.failure !== undefined) return { effect: null, holds: IF_PUT_BACK.fails(this.maps.study) };
      const enough = look === this.#looks.length - 1 ? errors : BEYOND_DOUBT;
      const { inLoss: effect, inObjective } = compareMeasured(measured, candidates[0], candidates[1]);
      const gains = inObjective
        ? isClear(inObjective, enough) || (inObjective.mean >= 0 && isClear(effect, enough))
        : isClear(effect, enough);
      if (gains) return { effect, inObjective };
      const harm = this.#harmIn(moved.levels(this.bucket), unmoved.levels(this.bucket), end);
      const clear = harm.find(({ gap }) => isClear(gap, enough));
      if (clear) return { effect, inObjective, holds: clear.holds, drift: clear.drift };
      if (look > 0 && effect.mean <= 0 && (inObjective?.mean ?? 0) <= 0 && harm.length === 0) return undefined;
    }
    return undefined;
  }

  /** The targets that are not met once a setting is back, and a drift past the limit, each with how much worse it gets. */
  #harmIn(
    moved: LevelFigures,
    unmoved: LevelFigures,
    maps: number,
  ): { holds: string; gap: Estimate; drift?: number }[] {
    const { targets } = this.#aims;
    const harm = targets.flatMap((target, at) => {
      const [{ figure }, { figure: other, verdict, want }] = [moved.targets[at], unmoved.targets[at]];
      if (!figure || !other || verdict === "met") return [];
      const gap = { ...gapBetween(figure, other), mean: slackOf(target, figure.mean) - slackOf(target, other.mean) };
      return { holds: IF_PUT_BACK.harmsTarget(want), gap };
    });
    const drifts = this.sample.flatMap((tables, source) => {
      const [before, after] = [ShapeMeans.of(sliceTables(tables, 0, maps)), unmoved.shapes[source].made];
      const { drift, fact } = driftOf([{ source: unmoved.shapes[source].source, before, after }], targets);
      if (drift <= (this.maps.study.drift ?? Infinity)) return [];
      const [kept, put] = [moved.shapes[source].made, after].map((means) => amountOf([means.of(fact)]));
      const gap = put.mean > before.of(fact).mean ? gapBetween(put, kept) : gapBetween(kept, put);
      return { holds: IF_PUT_BACK.drifts(fact), gap, drift };
    });
    return [...harm, ...drifts];
  }

  #candidateWith(settings: SettingsBySource): Candidate {
    return { bucket: this.bucket, picker: this.picker, settings, record: { aims: true, shapes: true } };
  }

  /** Each source's maps from the end of the look before to the end of this one. */
  #chunksOf(look: number, candidates: Candidate[]): SplitChunk[] {
    const offset = this.#looks[look - 1] ?? 0;
    return this.sample
      .map((all, source) => ({
        source,
        bucket: this.bucket,
        tables: sliceTables(all, offset, this.#looks[look]),
        candidates,
        offset,
      }))
      .filter(({ tables }) => tables.length > 0);
  }

  /** The same settings of a source come up again and again, so their picks are cached. */
  #pick(chunk: SplitChunk, candidate: Candidate): Promise<Picked> {
    const { source, offset } = chunk;
    const key = digest([source, offset, settingsOf(candidate.settings, this.maps.study.sources[source].name)]);
    const picked =
      this.#picked.get(key) ??
      this.#remade.pickOnSameMaps({ ...chunk, candidates: [candidate] }).then(([result]) => result);
    this.#picked.set(key, picked);
    return picked;
  }

  /** The sample up to the end of a look. */
  #mapsUpTo(lastLook: number): MapStream<Candidate, SplitChunk> {
    return {
      study: this.maps.study,
      pool: this.maps.pool,
      chunks: (candidates) => this.#looks.slice(0, lastLook + 1).flatMap((_, look) => this.#chunksOf(look, candidates)),
      pick: async (chunk) =>
        new Map(
          await Promise.all(
            chunk.candidates.map(async (candidate) => [candidate, await this.#pick(chunk, candidate)] as const),
          ),
        ),
    };
  }
}
