import { statSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { digest } from "../base/digest.ts";
import { builtInPreset } from "../level/preset.ts";
import { findMapFiles } from "../maps/file-maps.ts";
import { programFiles } from "../programs/program-files.ts";
import type { Study } from "../study/study.ts";

/** A hash that changes when one of these files does. */
export const stampOf = (files: string[]): string =>
  digest(
    files.map((file) => {
      const { size, mtimeMs, ino } = statSync(file, { throwIfNoEntry: false }) ?? {};
      return [file, size, mtimeMs, ino];
    }),
  );

/** The files that a study's maps come from. What cannot be found is reported when the maps are made. */
export async function filesOfMaps(study: Study): Promise<string[]> {
  const found = study.sources.map((source) =>
    source.kind === "generator"
      ? []
      : (source.kind === "files" ? findMapFiles(study, source) : programFiles(source, study.folder)).catch(() => []),
  );
  return (await Promise.all(found)).flat();
}

/** The folder in which a pattern's files may appear, or the path itself. */
function baseFolderOf(folder: string, pattern: string): string {
  const [fixed, ...rest] = pattern.split(/[*?[{(]/);
  return resolve(folder, rest.length > 0 ? dirname(`${fixed}x`) : fixed);
}

/** How many folders below its base a pattern's files may lie. */
function depthOf(pattern: string): number {
  const [, ...rest] = pattern.split(/[*?[{(]/);
  return rest.length === 0 || pattern.includes("**") ? Infinity : rest.join("").split(/[\\/]/).length - 1;
}

const isOfNoInterest = (path: string) => /[\\/](node_modules|\.git)$|\.db(-[a-z-]+)?$/.test(path);

/** Tells when a file that a study depends on may have changed, or a new one come. */
export class InputWatcher {
  #active: { key: string; watcher: FSWatcher } | undefined;

  constructor(readonly onChange: () => void) {}

  /** Each path is reported once as it is first seen, so nothing slips in between reading it and watching it. */
  follow(study: Study, files: string[]): void {
    const patterns = study.sources.flatMap((source) => (source.kind === "files" ? source.patterns : source.watch));
    const folders = patterns.map((pattern) => baseFolderOf(study.folder, pattern));
    const single = files.filter((file) => !folders.some((folder) => file.startsWith(folder + sep)));
    const baseline = builtInPreset(study.baselineName) ? [] : [resolve(study.folder, study.baselineName)];
    const paths = [...new Set([...baseline, ...folders, ...single])];
    const depth = Math.max(0, ...patterns.map(depthOf));
    const key = digest([paths, String(depth)]);
    if (this.#active?.key === key) return;
    void this.close();
    // A folder that cannot be watched is still read again by "Make the maps again".
    const watcher = watch(paths, { ignored: isOfNoInterest, depth }).on("error", () => {});
    this.#active = { key, watcher: watcher.on("all", this.onChange) };
  }

  async close(): Promise<void> {
    await this.#active?.watcher.close();
  }
}
