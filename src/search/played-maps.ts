import { statisticsOf } from "../aims/aims.ts";
import { answerName, isPlayed, PLAYABLE } from "../aims/level-facts.ts";
import { levelValueOf, type Statistic } from "../aims/statistic.ts";
import { slices } from "../base/collections.ts";
import { finalUnder, MAPS_AT_ONCE } from "../maps/levels-to-play.ts";
import type { PlayedUnder, RunMaps } from "../maps/run-maps.ts";
import { cluesOf } from "../maps/study-tables.ts";
import { type Scores, scoreIn } from "../programs/bot-answers.ts";
import type { Watch } from "../programs/cached-program.ts";
import { average } from "../stats/averages.ts";
import type { Picker, Step } from "../tables/picker.ts";
import { RuleFilter } from "../tables/rule-filter.ts";
import { isKept } from "../tables/sampling-weights.ts";
import { type MapSet, type Table, valueIn, weightsInOrder } from "../tables/table.ts";
import { inSharedMemory } from "../tables/typed-arrays.ts";
import { PlayModel } from "./play-model.ts";

export interface PlayedMap {
  source: number;
  table: Table;
  at: number;
  /** The bot's answers, by the table row of the level's final room. */
  answers: Map<number, Scores>;
}

/** Some maps of a search, with the levels that have been played on each. What the others would give is foreseen. */
export class PlayedMaps {
  /** The maps of all sources, interleaved. */
  readonly maps: PlayedMap[];
  readonly model: PlayModel;
  /** The statistics that the plays have shown to be the same whichever room is final. */
  readonly ignoringRoom = new Set<Statistic>();
  #filled: MapSet | undefined;

  constructor(
    readonly run: RunMaps,
    readonly tables: MapSet,
    readonly under: PlayedUnder = {},
  ) {
    const bySource = tables.map((ofSource, source) =>
      ofSource.flatMap((table) =>
        Array.from(table.ids, (_, at): PlayedMap => ({ source, table, at, answers: new Map() })),
      ),
    );
    const most = Math.max(...bySource.map(({ length }) => length));
    this.maps = Array.from({ length: most }, (_, at) => bySource.flatMap((ofSource) => ofSource[at] ?? [])).flat();
    this.model = new PlayModel(tables, cluesOf(run.study));
  }

  /** Returns the function that gives the row which a picker takes on a map, or -1 where that is no level to play. */
  static picking({ rule, weights }: Picker): (map: PlayedMap) => number {
    const filters = new Map<Table, RuleFilter>();
    let ordered: number[] | undefined;
    return ({ table, at }) => {
      const filter = filters.get(table) ?? new RuleFilter(table, rule);
      filters.set(table, filter);
      ordered ??= weightsInOrder(table.terms, weights);
      const row = filter.pick(at, ordered);
      return row >= 0 && isKept(table, row) && !Number.isNaN(roomOf(table, row)) ? row : -1;
    };
  }

  /** Has the bot play some levels. Each row must be one that the rule leaves. */
  async play(levels: { map: PlayedMap; rows: number[] }[], rule: Step[], watch: Watch): Promise<void> {
    const fresh = levels
      .map(({ map, rows }) => ({ map, rows: rows.filter((row) => row >= 0 && !map.answers.has(row)) }))
      .filter(({ rows }) => rows.length > 0);
    for (const source of this.tables.keys()) {
      const ofSource = fresh.filter(({ map }) => map.source === source);
      for (const some of slices(ofSource, MAPS_AT_ONCE)) {
        const ids = some.map(({ map }) => map.table.ids[map.at]);
        const finals = some.map(({ map, rows }) => rows.map((row) => finalUnder(rule, roomOf(map.table, row))));
        const answers = await this.run.play(source, ids, finals, this.under, watch);
        for (const [at, { map, rows }] of some.entries())
          for (const [index, row] of rows.entries()) map.answers.set(row, answers[at][index].scores);
        this.#filled = undefined;
      }
    }
  }

  /** Plays every level that a picker gives, so that its figures are the true ones on these maps. */
  playAll(picker: Picker, watch: Watch): Promise<void> {
    const pick = PlayedMaps.picking(picker);
    const levels = this.maps.map((map) => ({ map, rows: [pick(map)] }));
    return this.play(levels, picker.rule, watch);
  }

  /** From now on all of a map's levels have the same value of this statistic, so that no search follows its noise. */
  ignoreRoomFor(statistic: Statistic): void {
    this.ignoringRoom.add(statistic);
    this.#filled = undefined;
  }

  /** Fits the model to a statistic's measures. `levels` lists, for each map, those that have been played. */
  fit(statistic: Statistic) {
    const measure = levelValueOf(statistic);
    const levels = this.maps.map(({ source, table, answers }) =>
      [...answers].map(([row, scores]) => ({
        row,
        terms: this.model.termsOf(source, table, row),
        value: measure(scoreIn(scores, answerName(statistic.fact))),
      })),
    );
    return { levels, ...this.model.fit(levels.map((ofMap) => ofMap.filter(({ value }) => !Number.isNaN(value)))) };
  }

  /**
   * The tables with the bot's measures. A level that was played has its own. Any other has the model's, with the luck of
   * its map or, if none of that was played, of another.
   */
  get filled(): MapSet {
    this.#filled ??= this.#fill();
    return this.#filled;
  }

  #fill(): MapSet {
    const copies = new Map(
      this.tables.flat().map((table) => [table, inSharedMemory({ aimValues: table.aimValues }).aimValues]),
    );
    for (const [column, statistic] of statisticsOf(this.run.study).entries()) {
      if (!isPlayed(statistic.fact)) continue;
      const { levels, regression, scale: fittedScale } = this.fit(statistic);
      const goesByRoom = !this.ignoringRoom.has(statistic);
      const scale = goesByRoom ? fittedScale : 0;
      const surface = regression.mean();
      const lucks = levels.map((ofMap) => {
        const misfits = ofMap.map(({ terms, value }) => value - scale * surface(terms)).filter(Number.isFinite);
        return misfits.length > 0 ? average(misfits) : Number.NaN;
      });
      const known = this.tables.map((_, source) =>
        lucks.filter((luck, at) => this.maps[at].source === source && !Number.isNaN(luck)),
      );
      const lent = known.map(() => 0);
      for (const [index, { source, table, at }] of this.maps.entries()) {
        const aimValues = copies.get(table) as Float64Array;
        const width = table.edges.length;
        const luck = Number.isNaN(lucks[index]) ? known[source][lent[source]++ % known[source].length] : lucks[index];
        for (let row = table.first[at]; row < table.first[at + 1]; row++) {
          if (isKept(table, row))
            aimValues[row * width + column] = luck + (scale && scale * surface(this.model.termsOf(source, table, row)));
        }
        if (goesByRoom) for (const { row, value } of levels[index]) aimValues[row * width + column] = value;
      }
    }
    return this.tables.map((ofSource) =>
      ofSource.map((table) => ({ ...table, aimValues: copies.get(table) as Float64Array })),
    );
  }
}

const roomOf = (table: Table, row: number) => valueIn(table, row, PLAYABLE);
