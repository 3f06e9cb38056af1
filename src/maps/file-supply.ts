import { createHash, type Hash } from "node:crypto";
import { needsPlays } from "../aims/aims.ts";
import { digest } from "../base/digest.ts";
import { inOrder } from "../base/flow.ts";
import type { Pool } from "../execute/pool.ts";
import type { Batch } from "../sources/batch.ts";
import { type FileBatch, fileBatches } from "../sources/files/batches.ts";
import type { RunSplit } from "../sources/requests.ts";
import { joinReadings, NOTHING_READ } from "../tables/reading-notes.ts";
import type { Table } from "../tables/table.ts";
import type { FileMaps } from "./file-maps.ts";
import { FileTables, PARTS_OF } from "./file-tables.ts";
import type { SourceInput, Watch } from "./map-source.ts";
import { specFor } from "./study-tables.ts";
import type { Supply } from "./supply.ts";

function addTo(hash: Hash, { ids, texts }: FileBatch): void {
  for (const [at, text] of texts.entries())
    hash.update(`${ids[at]} ${typeof text === "string" ? text.replaceAll("\r", "") : text.problem}\n`);
}

/** Whether a run's files still hold the maps that it read. */
export async function areUnchanged({ files, fingerprint }: SourceInput): Promise<boolean> {
  const hash = createHash("sha256");
  for await (const batch of fileBatches(files)) addTo(hash, batch);
  return digest(hash.digest("hex")) === fingerprint;
}

/** A run reads saved maps once, and splits them by their content. */
export class FileSupply implements Supply {
  reading = NOTHING_READ;
  input: SourceInput = { files: [], fingerprint: "", spots: [], secondsPerMap: [] };
  readonly #tables: FileTables;
  /** Where a bot will be sent them: the maps as they were read. */
  readonly #texts = new Map<number, { text: FileBatch["texts"][number]; line: number }>();

  constructor(
    readonly maps: FileMaps,
    readonly pool: Pool,
  ) {
    this.#tables = new FileTables(maps.study.buckets.length);
  }

  async prepare(watch: Watch) {
    const [{ study, source }, { pool }] = [this.maps, this];
    const files = await this.maps.find();
    // Of the very text that is analysed, since a file may change while it is read.
    const hash = createHash("sha256");
    const task = { spec: specFor(study, "files"), buckets: study.buckets, studySeed: study.seed };
    const batches = inOrder(fileBatches(files, Infinity, source.tiles), pool.size + 1, (batch) => {
      const judged = pool.run("tabulate", { batch, ...task });
      addTo(hash, batch);
      if (needsPlays(study))
        for (const [at, id] of batch.ids.entries())
          this.#texts.set(id, { text: batch.texts[at], line: batch.lines[at] });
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
    for (const bucket of this.maps.study.buckets.keys()) {
      for (const table of this.parts(bucket, PARTS_OF[split])) yield { bucket, table };
    }
  }

  async batchOf(ids: number[]): Promise<Batch> {
    const found = ids.flatMap((id) => this.#texts.get(id) ?? []);
    const [texts, lines] = [found.map(({ text }) => text), found.map(({ line }) => line)];
    return { kind: "files", ids, texts, lines, paths: { ...this.input.files }, tiles: this.maps.source.tiles };
  }

  parts(bucket: number, parts: number[]): Table[] {
    return this.#tables.tables(bucket, parts);
  }
}
