import { resolve } from "node:path";
import { messageOf } from "../base/errors.ts";
import { fileOf, numberInFile } from "../base/request.ts";
import { shownPath } from "../base/text-file.ts";
import { plural } from "../base/wording.ts";
import { InputError } from "../core/runtime.ts";
import { type Batch, someOf } from "../sources/batch.ts";
import { fileBatches } from "../sources/files/batches.ts";
import { findFiles } from "../sources/files/find.ts";
import type { FileSource } from "../sources/source.ts";
import type { TunedSettings } from "../study/settings.ts";
import { clicksFile, type Study } from "../study/study.ts";
import type { Amount, MapSource, SourceInput, WhichMap } from "./map-source.ts";

/** Saved maps. */
export class FileMaps implements MapSource {
  #files: Promise<string[]> | undefined;

  constructor(
    readonly study: Study,
    readonly source: FileSource,
  ) {}

  find(): Promise<string[]> {
    const { patterns, place } = this.source;
    const { folder } = this.study;
    // Clicks are copies of the maps, so a pattern or a folder does not mean them.
    const isMeant = (file: string) =>
      patterns.some((own) => resolve(folder, own) === file) ||
      (file !== clicksFile(this.study) && !/\.examples\.jsonl$/i.test(file));
    const meant = (files: string[]) => (files.some(isMeant) ? files.filter(isMeant) : files);
    this.#files ??= findFiles(patterns, folder).then(meant, (error) => {
      throw new InputError([place, messageOf(error)].filter(Boolean).join(": "));
    });
    return this.#files;
  }

  async probe(): Promise<undefined> {
    await this.find();
  }

  async *fresh({ maps }: Amount, under: TunedSettings[]): AsyncGenerator<Batch[]> {
    for await (const batch of fileBatches(await this.find(), maps, this.source.tiles)) yield under.map(() => batch);
  }

  async one({ map = 1, seed, rooms }: WhichMap): Promise<Batch> {
    if (seed !== undefined || rooms !== undefined)
      throw new InputError("--seed and --rooms are for generators. In a file, choose with --map.");
    let seen = 0;
    for await (const batch of fileBatches(await this.find(), map, this.source.tiles)) {
      seen += batch.ids.length;
      if (seen === map) return someOf(batch, [batch.ids.length - 1]);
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
          if (batch.ids.includes(number)) found[at].batch = someOf(batch, [batch.ids.indexOf(number)]);
        });
      }
    }
    return found;
  }
}
