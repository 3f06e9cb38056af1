import { ThingTally } from "../advice/thing-tally.ts";
import { statisticsOf } from "../aims/aims.ts";
import { answerName, isPlayed, PLAYABLE } from "../aims/level-facts.ts";
import { factsFor } from "../aims/statistic.ts";
import { slices } from "../base/collections.ts";
import { hashText } from "../base/hash.ts";
import type { Pool } from "../execute/pool.ts";
import type { LevelChoice } from "../execute/write-levels.ts";
import type { Preset } from "../level/preset.ts";
import { finalOf } from "../maps/levels-to-play.ts";
import type { StudyMaps } from "../maps/study-maps.ts";
import type { PresetCandidate } from "../measure/candidate.ts";
import { groupOf, type PresetGroup } from "../measure/fresh-maps.ts";
import { type MapStream, measure } from "../measure/measure.ts";
import type { Measurement, Picked } from "../measure/measurement.ts";
import { type Play, scoreIn } from "../programs/bot-answers.ts";
import type { Watch } from "../programs/cached-program.ts";
import { addressOf, type Batch, someOf } from "../sources/batch.ts";
import type { Split } from "../sources/requests.ts";
import { type PresetWithSettings, presetToFinishWith } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import { goalsStepOf, pickersOf } from "../tables/picker.ts";
import type { Picks } from "../tables/picks.ts";
import type { Hero } from "./heroes.ts";

const LEVELS_AT_ONCE = 50;
/** Fewer than a game's, since settings under which nearly every map is bad must not take the whole night. */
export const MOST_ATTEMPTS = 20;
/** After so many bad maps in a row, no more are made for these levels. */
const HOPELESS = 100;

/** Some levels of one floor. */
export interface LevelOrder {
  split: Split;
  /** The position in the split of the first, and how many. */
  from: number;
  count: number;
  /** Who enters each of the first levels, to be played by the bot. The rest are only made. */
  heroes: Hero[];
  /** Also counts the things on some of them. */
  countsThings?: boolean;
}

/** A level that a game would keep. */
export interface FloorLevel {
  source: number;
  position: number;
  /** The facts that the floor's aims are about. Without a play, the bot's are NaN. */
  facts: Record<string, number>;
  hero?: Hero;
  play?: Play;
}

export interface FloorLevels {
  levels: FloorLevel[];
  /** Of each level's first map. All sizes count in the first bucket. */
  firstMaps: Measurement;
  /** How many levels were begun, and how many maps they took. */
  begun: number;
  maps: number;
  things: ThingTally;
}

interface FloorChunk extends Omit<FloorLevels, "firstMaps" | "things"> {
  source: number;
  bucket: 0;
  positions: number[];
  group: PresetGroup;
  firstBatch?: Batch;
}

/** Makes some levels of a floor as a game would, asking again for each map that is bad, and has the bot play them. */
export async function floorLevels(
  maps: StudyMaps,
  tried: PresetWithSettings,
  order: LevelOrder,
  watch: Watch,
): Promise<FloorLevels> {
  const { study } = maps;
  const candidate: PresetCandidate = {
    ...tried,
    pickers: pickersOf(tried.preset),
    enforced: goalsStepOf(tried.preset),
    facts: [...factsFor(statisticsOf(study)), ...(order.heroes.length > 0 ? [PLAYABLE] : [])],
    record: { shapes: true },
  };
  const all = { levels: [] as FloorLevel[], begun: 0, maps: 0, things: new ThingTally() };
  const stream = new FloorMaps(maps, order, presetToFinishWith(study, tried.preset), watch);
  const measured = await measure([candidate], stream, {
    onChunk({ levels, begun, maps: made, firstBatch }, pickedBy) {
      all.levels.push(...levels);
      all.begun += begun;
      all.maps += made;
      for (const [map, things] of pickedBy(candidate).things?.entries() ?? [])
        if (things) all.things.add(things, addressOf(firstBatch as Batch, map));
    },
  });
  all.levels.sort((a, b) => a.position - b.position);
  return { ...all, firstMaps: measured.of(candidate) };
}

/** The maps for some levels of a floor. Its sources take the levels in turn. */
class FloorMaps implements MapStream<PresetCandidate, FloorChunk> {
  readonly study: Study;
  readonly pool: Pool;

  constructor(
    readonly maps: StudyMaps,
    readonly order: LevelOrder,
    /** What gives the levels their roles and things. */
    readonly finishing: Preset,
    readonly watch: Watch,
  ) {
    this.study = maps.study;
    this.pool = maps.pool;
  }

  *chunks(candidates: PresetCandidate[]): Generator<FloorChunk> {
    const { from, count } = this.order;
    const { length: sources } = this.study.sources;
    const group = groupOf(candidates, this.study);
    const all = Array.from({ length: count }, (_, at) => from + at);
    for (const turn of slices(all, LEVELS_AT_ONCE * sources)) {
      for (let source = 0; source < sources; source++) {
        const positions = turn.filter((position) => position % sources === source);
        if (positions.length > 0) yield { source, bucket: 0, positions, group, levels: [], begun: 0, maps: 0 };
      }
    }
  }

  async pick(chunk: FloorChunk): Promise<Map<PresetCandidate, Picked>> {
    const { maps, order, finishing, watch } = this;
    const { source, group } = chunk;
    const [candidate] = group.candidates;
    const picked = new Map<PresetCandidate, Picked>();
    const { length: sources } = this.study.sources;
    const playing: Promise<void>[] = [];
    let wanted = chunk.positions;
    for (let attempt = 0; attempt < MOST_ATTEMPTS && wanted.length > 0; attempt++) {
      const ownPositions = wanted.map((position) => Math.floor(position / sources));
      const batch = await maps.sources[source].forLevels(order.split, ownPositions, attempt, candidate.settings, watch);
      if (batch.ids.length === 0 || (chunk.levels.length === 0 && chunk.maps >= HOPELESS)) break;
      const countsThings = order.countsThings && attempt === 0 && wanted[0] < order.from + sources && finishing.things;
      const result = await this.pool.run("pickOnBatch", {
        ...group.task,
        batch,
        things: countsThings ? finishing : undefined,
      });
      const picks = result.picks[0] as Picks;
      if (attempt === 0) {
        picked.set(candidate, { ...result, picks });
        Object.assign(chunk, { firstBatch: batch, begun: batch.ids.length });
      }
      chunk.maps += batch.ids.length;
      const levels = wanted
        .slice(0, batch.ids.length)
        .map((position, map) => this.#levelOn(picks, map, source, position));
      chunk.levels.push(...levels.filter((level) => level !== undefined));
      const plays = this.#play(levels, batch, picks, chunk);
      // Its failure surfaces below.
      plays.catch(() => {});
      playing.push(plays);
      wanted = wanted.filter((_, map) => !levels[map]);
    }
    await Promise.all(playing);
    return picked;
  }

  /** Undefined where a game would make another map. */
  #levelOn({ rejected, facts }: Picks, map: number, source: number, position: number): FloorLevel | undefined {
    if (rejected[map] || Number.isNaN(facts[PLAYABLE]?.[map] ?? 0)) return undefined;
    const ofLevel = Object.fromEntries(statisticsOf(this.study).map(({ fact }) => [fact, facts[fact][map]]));
    return { source, position, facts: ofLevel, hero: this.order.heroes[position - this.order.from] };
  }

  async #play(
    levels: (FloorLevel | undefined)[],
    batch: Batch,
    picks: Picks,
    { source, positions, group }: FloorChunk,
  ) {
    const [{ settings, pickers }] = group.candidates;
    const entered = levels.flatMap((level, map) => (level?.hero ? { level, map } : []));
    if (entered.length === 0) return;
    const choices = entered.map(({ level, map }) => [
      { ...(finalOf(picks, pickers, map) as LevelChoice), state: level.hero?.state },
    ]);
    // A saved map comes up again and again, each time with other things and other luck.
    const salt = hashText(`${this.order.split} ${this.study.floor} ${positions[0]}`);
    const playing = { source, settings, preset: this.finishing, salt };
    const plays = await this.maps.play(
      someOf(
        batch,
        entered.map(({ map }) => map),
      ),
      choices,
      playing,
      this.watch,
    );
    for (const [at, { level }] of entered.entries()) {
      [level.play] = plays[at];
      for (const fact of Object.keys(level.facts).filter(isPlayed))
        level.facts[fact] = scoreIn(level.play.scores, answerName(fact));
    }
  }
}

/** The heroes who go on from some levels, and the share that they are of those who played. Undefined if none did. */
export function survivorsOf(levels: FloorLevel[]): { heroes: Hero[]; share: number } | undefined {
  const played = levels.flatMap(({ hero, play }) =>
    hero && play?.isPlayed ? { game: hero.game, state: play.state } : [],
  );
  const heroes = played.filter(({ state }) => state !== "null");
  return played.length > 0 ? { heroes, share: heroes.length / played.length } : undefined;
}
