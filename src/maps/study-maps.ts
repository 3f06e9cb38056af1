import { inOrder } from "../base/flow.ts";
import type { Goal } from "../core/preset/goals.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import type { Survey } from "../core/survey/survey.ts";
import { needsPlays, statisticsOf } from "../evaluate/aims.ts";
import { PLAYABLE } from "../evaluate/level-facts.ts";
import { goalsStepOf, pickersOf } from "../evaluate/picker.ts";
import { joinReadings, NOTHING_READ, requireUsable } from "../evaluate/reading.ts";
import { factsFor } from "../evaluate/statistic.ts";
import { sum } from "../evaluate/statistics.ts";
import type { TableSpec } from "../evaluate/table-spec.ts";
import { conditionOf } from "../evaluate/vacancies.ts";
import type { Judging } from "../execute/judge-batch.ts";
import { LocalMaker } from "../execute/local-maker.ts";
import type { LevelRequest } from "../execute/maker.ts";
import { Pool } from "../execute/pool.ts";
import { readBatch } from "../execute/reading.ts";
import type { Final } from "../execute/write-levels.ts";
import type { Preset } from "../level/preset.ts";
import type { Address, Batch } from "../sources/batch.ts";
import { addressOf, someOf } from "../sources/batch.ts";
import type { Scores } from "../sources/programs/scores.ts";
import type { KeptMaps } from "../store/kept-maps.ts";
import { untunedPreset, usualPreset } from "../study/pickers.ts";
import type { TunedSettings } from "../study/settings.ts";
import { TODAY } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import { Bot, savingFailedLevel, TRIAL_LEVELS } from "./bot.ts";
import { FileMaps } from "./file-maps.ts";
import { FileSupply } from "./file-supply.ts";
import { GeneratedMaps } from "./generated-maps.ts";
import { GeneratorAnswers } from "./generator-answers.ts";
import { GeneratorSupply } from "./generator-supply.ts";
import type { Amount, MapSource, SourceInput, Watch, WhichMap } from "./map-source.ts";
import { requireMemory } from "./memory.ts";
import { Orders } from "./orders.ts";
import { finalOf, playPicks } from "./playing.ts";
import { specFor, specUnder } from "./table-spec.ts";

/** A preset to pick with. The study's baseline plays under today's settings, and any other under its own. */
export interface Side {
  preset: Preset;
  settings: TunedSettings;
  /** The ways to pick with its score. Default: its own. */
  ways?: Judging["ways"];
  faults?: boolean;
  advising?: TableSpec["advising"];
  /** How many of the first way's levels the bot plays, in each bucket and source. */
  plays?: number;
}

/** Outside a run. */
export const USUAL_PLAYS = 500;
/** Some of so many maps should give a level that a game would keep. */
const MAPS_FOR_TRIAL = 24;

export const sideOf = (study: Study, given?: Preset): Side =>
  given ? { preset: given, settings: given.buckets } : { preset: study.baseline, settings: TODAY };

/** A preset as a game plays it, with what `Ledger` needs of each pick. `explain` has the picks explained by these goals. */
export function playedSide(study: Study, preset: Preset, explain?: Goal[]): Side {
  const facts = [...(explain ?? []).map((goal) => conditionOf(goal).fact), ...factsFor(statisticsOf(study))];
  const detail = { facts, explain, enforced: goalsStepOf(preset) };
  return {
    ...sideOf(study, preset),
    ways: [{ pickers: pickersOf(preset), detail }],
    plays: needsPlays(study) ? USUAL_PLAYS : 0,
  };
}

/** For looking at a study's maps. */
export const usualSide = (study: Study, given?: Preset): Side =>
  given ? sideOf(study, given) : { preset: usualPreset(study), settings: TODAY };

export interface MapOptions {
  workers?: number;
  kept?: KeptMaps;
  onNotice?(text: string): void;
}

/** The one way to a study's maps, whatever its sources. It owns the threads and the generators' processes. */
export class StudyMaps {
  readonly pool: Pool;
  readonly local: LocalMaker;
  readonly orders: Orders;
  readonly bot: Bot | undefined;
  readonly sources: MapSource[];
  readonly supplies: (FileSupply | GeneratorSupply)[];
  #botProbed: Promise<string> | undefined;

  constructor(
    readonly study: Study,
    { workers, kept, onNotice }: MapOptions = {},
  ) {
    this.pool = new Pool(workers);
    this.local = new LocalMaker(study, this.pool);
    this.orders = new Orders(this.local, kept);
    this.bot = study.play && new Bot(this.local, this.orders, onNotice);
    const sources = study.sources.map((source, index) =>
      source.kind === "files"
        ? new FileMaps(study, source)
        : new GeneratedMaps(
            study,
            source,
            new GeneratorAnswers(study, index, this.local, this.orders, onNotice),
            this.pool,
          ),
    );
    this.sources = sources;
    this.supplies = sources.map((own) =>
      own instanceof FileMaps ? new FileSupply(own, this.pool) : new GeneratorSupply(own),
    );
  }

  /** By source, a generator's fingerprint. */
  async probe(): Promise<(string | undefined)[]> {
    const fingerprints = [];
    for (const source of this.sources) fingerprints.push(await source.probe());
    return fingerprints;
  }

  /** The bot's fingerprint, where the study's aims need one. */
  async probeBot(): Promise<string | undefined> {
    if (!this.bot || !needsPlays(this.study)) return undefined;
    this.#botProbed ??= this.trialLevels(usualSide(this.study)).then((levels) => (this.bot as Bot).probe(levels));
    return this.#botProbed;
  }

  /** A few levels as the bot gets them, from each source in turn. */
  async trialLevels({ preset, settings }: Side): Promise<LevelRequest[]> {
    const pickers = pickersOf(preset);
    const ways = [{ pickers, detail: { facts: [PLAYABLE], enforced: goalsStepOf(preset) } }];
    const bySource: LevelRequest[][] = [];
    for await (const { source, batch, sides } of this.judgeFresh([{ preset, settings, ways }], {
      maps: MAPS_FOR_TRIAL,
      usual: 0,
      mixed: true,
    })) {
      const finals = batch.ids
        .map((_, map) => finalOf(sides[0].picks[0], pickers, map) ?? [])
        .map((own) => [own].flat());
      bySource[source] = (await this.#levels(batch, finals, preset)).flat();
      if (source === this.sources.length - 1) break;
    }
    const turns = Array.from({ length: TRIAL_LEVELS }, (_, at) => bySource.flatMap((levels) => levels[at] ?? []));
    return turns.flat().slice(0, TRIAL_LEVELS);
  }

  /** A preset without roles has the study's placed around its final room, as it does when it is judged. */
  #levels(batch: Batch, finals: Final[][], given?: Preset): Promise<LevelRequest[][]> {
    const own = untunedPreset(this.study);
    return this.pool.run("writeLevels", { batch, finals, preset: given && (given.roles || !own.roles) ? given : own });
  }

  /** The bot's answers for some levels of each of a batch's maps. */
  async play(batch: Batch, finals: Final[][], orders: Orders, watch: Watch, preset?: Preset): Promise<Scores[][]> {
    await this.probeBot();
    const levels = await this.#levels(batch, finals, preset);
    const answers = await (this.bot as Bot).play(levels.flat(), orders, watch);
    return levels.map(({ length }) => answers.splice(0, length));
  }

  requireMemoryFor(study: Study): void {
    const bytes = sum(this.supplies.map((own) => (own instanceof GeneratorSupply ? own.bytesToTrain : 0)));
    requireMemory(study, (bytes * study.maps.train) / this.study.maps.train);
  }

  /** Makes ready for a run, and refuses a study that its maps cannot answer. */
  async prepare(watch: Watch = {}): Promise<void> {
    await this.probe();
    const readings = [];
    for (const supply of this.supplies) readings.push(await supply.prepare(watch));
    requireUsable(this.study.sources, readings, specFor(this.study, "test"));
    this.requireMemoryFor(this.study);
  }

  get inputs(): SourceInput[] {
    return this.supplies.map(({ input }) => input);
  }

  /** Whether the sources still give the maps of a run that had the same fingerprint. */
  async stillGive(before: SourceInput[]): Promise<boolean> {
    // The fingerprint of files covers every map.
    for (const [at, own] of this.supplies.entries())
      if (own instanceof GeneratorSupply && !(await own.generator.stillMakes(before[at].spots))) return false;
    return true;
  }

  /**
   * Each side's picks on the same fresh maps, a batch at a time. After the last it refuses maps that could not
   * answer, so say nothing of the picks before that.
   */
  async *judgeFresh(sides: Side[], amount: Amount) {
    const { study, pool } = this;
    await this.probe();
    const tasks = sides.map(({ preset, ways = [{ pickers: pickersOf(preset) }], faults, advising }) => {
      const spec = specUnder(
        preset,
        study,
        ways.flatMap(({ pickers }) => pickers),
        ways.flatMap(({ detail }) => detail?.facts ?? []),
      );
      return { spec: { ...spec, advising }, ways, faults: faults ? preset : undefined };
    });
    const readings = sides.map(() => this.sources.map(() => NOTHING_READ));
    for (const [source, own] of this.sources.entries()) {
      if (amount.run && own instanceof FileMaps) continue;
      const fresh = own.fresh(
        amount,
        sides.map(({ settings }) => settings),
      );
      const judged = inOrder(fresh, pool.size + 1, async (batches) => ({
        source,
        batch: batches[0],
        batches,
        sides: await Promise.all(batches.map((batch, side) => pool.run("judgeBatch", { batch, ...tasks[side] }))),
      }));
      const left = sides.map(({ plays = 0 }) => study.buckets.map(() => plays));
      for await (const next of judged) {
        for (const [side, { reading, picks }] of next.sides.entries()) {
          readings[side][source] = joinReadings(readings[side][source], reading);
          if (!sides[side].plays) continue;
          const { orders = this.orders, watch = {} } = amount.run ?? {};
          await playPicks(
            [{ picks: picks[0], pickers: tasks[side].ways[0].pickers }],
            (maps, finals) =>
              this.play(
                someOf(next.batches[side], maps),
                finals,
                orders,
                watch,
                amount.run ? undefined : sides[side].preset,
              ),
            (map) => left[side][bucketIndex(study.buckets, picks[0].rooms[map])]-- > 0,
          );
        }
        yield next;
      }
    }
    for (const [side, { spec }] of tasks.entries()) requireUsable(study.sources, readings[side], spec);
  }

  /** One map, ready for the plain picker. */
  async one(source: number, which: WhichMap, { preset, settings }: Side): Promise<{ map: Survey; address: Address }> {
    const batch = await this.sources[source].one(which, settings);
    const spec = specUnder(preset, { ...this.study, goals: [] });
    const maps: (Survey | undefined)[] = [];
    const reading = readBatch(batch, spec, ({ map }) => maps.push(map));
    requireUsable([this.study.sources[source]], [reading], spec);
    return { map: maps[0] as Survey, address: addressOf(batch, 0) };
  }

  async close(): Promise<void> {
    await this.local.close();
    this.orders.kept?.close();
    await this.pool.close();
  }
}

/** Runs `work` with a study's maps, and stops the threads and generators however it ends. */
export async function withMaps<T>(
  study: Study,
  options: MapOptions,
  work: (maps: StudyMaps) => Promise<T>,
): Promise<T> {
  const maps = new StudyMaps(study, options);
  try {
    return await savingFailedLevel(work(maps));
  } finally {
    await maps.close();
  }
}
