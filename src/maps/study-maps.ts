import { needsPlays } from "../aims/aims.ts";
import { PLAYABLE } from "../aims/level-facts.ts";
import type { Survey } from "../core/survey/survey.ts";
import { LocalMaker } from "../execute/local-maker.ts";
import type { LevelRequest } from "../execute/maker.ts";
import { Pool } from "../execute/pool.ts";
import { readBatch } from "../execute/read-batch.ts";
import type { LevelChoice } from "../execute/write-levels.ts";
import type { Preset } from "../level/preset.ts";
import { type Address, addressOf, type Batch } from "../sources/batch.ts";
import type { Scores } from "../sources/programs/scores.ts";
import { sum } from "../stats/averages.ts";
import type { KeptMaps } from "../store/kept-maps.ts";
import { type PresetWithSettings, presetOrUsual, untunedPreset } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import { goalsStepOf, pickersOf } from "../tables/picker.ts";
import type { Picks } from "../tables/picks.ts";
import { requireUsable } from "../tables/reading-notes.ts";
import { Bot, savingFailedLevel, TRIAL_LEVELS } from "./bot.ts";
import { FileMaps } from "./file-maps.ts";
import { FileSupply } from "./file-supply.ts";
import { GeneratedMaps } from "./generated-maps.ts";
import { GeneratorAnswers } from "./generator-answers.ts";
import { GeneratorSupply } from "./generator-supply.ts";
import { finalOf } from "./levels-to-play.ts";
import type { MapSource, SourceInput, Watch, WhichMap } from "./map-source.ts";
import { requireMemory } from "./memory.ts";
import { Orders } from "./orders.ts";
import { specFor, specUnder } from "./study-tables.ts";

/** Some of so many maps should give a level that a game would keep. */
const MAPS_FOR_TRIAL = 24;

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
    this.#botProbed ??= this.trialLevels(presetOrUsual(this.study)).then((levels) => (this.bot as Bot).probe(levels));
    return this.#botProbed;
  }

  /** A few levels as the bot gets them, from each source in turn. */
  async trialLevels({ preset, settings }: PresetWithSettings): Promise<LevelRequest[]> {
    const pickers = pickersOf(preset);
    const pickings = [{ pickers, detail: { facts: [PLAYABLE], enforced: goalsStepOf(preset) } }];
    const bySource: LevelRequest[][] = [];
    await this.probe();
    const spec = specUnder(preset, this.study, pickers, [PLAYABLE]);
    for (const [source, own] of this.sources.entries())
      for await (const [batch] of own.fresh({ maps: MAPS_FOR_TRIAL, usual: 0, mixed: true }, [settings])) {
        const { picks } = await this.pool.run("pickOnBatch", { batch, spec, pickings });
        const finals = batch.ids.map((_, map) => [finalOf(picks[0] as Picks, pickers, map) ?? []].flat());
        bySource[source] = (await this.#levels(batch, finals, preset)).flat();
      }
    const turns = Array.from({ length: TRIAL_LEVELS }, (_, at) => bySource.flatMap((levels) => levels[at] ?? []));
    return turns.flat().slice(0, TRIAL_LEVELS);
  }

  /** A preset without roles has the study's placed around its final room, as it does when it is judged. */
  #levels(batch: Batch, finals: LevelChoice[][], given?: Preset): Promise<LevelRequest[][]> {
    const own = untunedPreset(this.study);
    return this.pool.run("writeLevels", { batch, finals, preset: given && (given.roles || !own.roles) ? given : own });
  }

  /** The bot's answers for some levels of each of a batch's maps. */
  async play(
    batch: Batch,
    finals: LevelChoice[][],
    orders: Orders,
    watch: Watch,
    preset?: Preset,
  ): Promise<Scores[][]> {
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

  /** One map, ready for the plain picker. */
  async one(
    source: number,
    which: WhichMap,
    { preset, settings }: PresetWithSettings,
  ): Promise<{ map: Survey; address: Address }> {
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
