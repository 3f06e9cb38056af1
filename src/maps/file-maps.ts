import { createHash } from "node:crypto";
import { digest } from "../base/digest.ts";
import { messageOf } from "../base/errors.ts";
import { inOrder } from "../base/flow.ts";
import { fileOf, numberInFile } from "../base/request.ts";
import { shownPath } from "../base/text-file.ts";
import { plural } from "../base/wording.ts";
import { InputError } from "../core/runtime.ts";
import type { Table } from "../evaluate/table.ts";
import type { Pool } from "../execute/pool.ts";
import { joinReadings, NOTHING_READ } from "../execute/reading.ts";
import type { Batch } from "../sources/batch.ts";
import { fileBatches, onlyMap } from "../sources/files/batches.ts";
import { findFiles } from "../sources/files/find.ts";
import type { RunSplit } from "../sources/requests.ts";
import type { FileSource } from "../sources/source.ts";
import type { TunedSettings } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import { FileTables, PARTS_OF } from "./file-tables.ts";
import type { Amount, MapSource, SourceInput, Watch, WhichMap } from "./map-source.ts";
import { specFor } from "./table-spec.ts";

/** Saved maps. A run reads them once, and splits them by their content. */
export class FileMaps implements MapSource {
  reading = NOTHING_READ;
  input: SourceInput = { files: [], fingerprint: "", spots: [], secondsPerMap: [] };
  #files: Promise<string[]> | undefined;
  readonly #tables: FileTables;

  constructor(
    readonly study: Study,
    readonly source: FileSource,
    readonly pool: Pool,
  ) {
    this.#tables = new FileTables(study.buckets.length);
  }

  #find(): Promise<string[]> {
    const { patterns, place } = this.source;
    this.#files ??= findFiles(patterns, this.study.folder).catch((error) => {
      throw new InputError([place, messageOf(error)].filter(Boolean).join(": "));
    });
    return this.#files;
  }

  async probe(): Promise<undefined> {
    await this.#find();
  }

  async *fresh({ maps }: Amount, under: TunedSettings[]): AsyncGenerator<Batch[]> {
    for await (const batch of fileBatches(await this.#find(), maps, this.source.tiles)) yield under.map(() => batch);
  }

  async one({ map = 1, seed, rooms }: WhichMap): Promise<Batch> {
    if (seed !== undefined || rooms !== undefined)
      throw new InputError("--seed and --rooms are for generators. In a file, choose with --map.");
    let seen = 0;
    for await (const batch of fileBatches(await this.#find(), map, this.source.tiles)) {
      seen += batch.ids.length;
      if (seen === map) return onlyMap(batch, batch.ids.length - 1);
    }
    throw new InputError(`there is no map ${map}: the input holds ${plural(seen, "map")}.`);
  }

  async recall({ files }: SourceInput, ids: number[]) {
    const found = ids.map((id): { batch?: Batch; gone: string } => ({
      gone: `${shownPath(files[fileOf(id)])} is gone or has changed`,
    }));
    // Each file is read once, as far as its last map that is wanted.
    for (const file of new Set(ids.map(fileOf))) {
      const numbers = ids.map((id) => (fileOf(id) === file ? numberInFile(id) : 0));
      for await (const batch of fileBatches([files[file]], Math.max(...numbers), this.source.tiles)) {
        numbers.forEach((number, at) => {
          if (batch.ids.includes(number)) found[at].batch = onlyMap(batch, batch.ids.indexOf(number));
        });
      }
    }
    return found;
  }

  async prepare(watch: Watch) {
    const { study, pool } = this;
    const files = await this.#find();
    // Of the very text that is analysed, since a file may change while it is read.
    const hash = createHash("sha256");
    const task = { spec: specFor(study, "files"), buckets: study.buckets, studySeed: study.seed };
    const batches = inOrder(fileBatches(files, Infinity, this.source.tiles), pool.size + 1, (batch) => {
      const judged = pool.run("tabulate", { batch, ...task });
      for (const [at, text] of batch.texts.entries())
        hash.update(`${batch.ids[at]} ${typeof text === "string" ? text.replaceAll("\r", "") : text.problem}\n`);
      return judged;
    });
    for await (const { groups, reading } of batches) {
      this.#tables.add(groups);
      this.reading = joinReadings(this.reading, reading);
      watch.count?.(reading.maps);
    }
    this.input = { files, fingerprint: digest(hash.digest("hex")), spots: [], secondsPerMap: [] };
    return this.reading;
  }

  async *split(split: RunSplit) {
    for (const bucket of this.study.buckets.keys()) {
      for (const table of this.parts(bucket, PARTS_OF[split])) yield { bucket, table };
    }
  }

  parts(bucket: number, parts: number[]): Table[] {
    return this.#tables.tables(bucket, parts);
  }

  // Nothing is made, no setting changes a saved map, and the fingerprint covers every one.
  readonly remake = async (tables: Table[]) => tables;
  readonly stillGives = async () => true;
  readonly wanted = () => 0;
  readonly bytesToTrain = 0;
  readonly secondsFor = () => 0;
  readonly whyFew = () => undefined;
}
