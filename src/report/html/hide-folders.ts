import { homedir } from "node:os";
import { dirname, resolve, sep, win32 } from "node:path";
import { markup } from "../../draw/markup.ts";
import type { RunRecord } from "../../store/stored-record.ts";

const ANY_FOLDERS = /(?<![\w.:/\\…*~)\]}-])(?:[A-Za-z]:[/\\]+|\\\\+|\/)(?:[^\s/\\&,\]]+[/\\]+)+/g;

/**
 * A report is passed around, so its text names no folder of this machine. A path under the working directory
 * becomes relative, which keeps the commands working, and any other keeps only its last part.
 */
export function withoutAbsolutePaths(html: string, { study, inputs }: RunRecord, db: string): string {
  // The folders that are known are taken whole, since their names may hold spaces.
  const named: string[] = [];
  JSON.stringify([study.sources, study.baselineName, study.file, inputs, resolve(db)], (_key, value) => {
    if (typeof value === "string" && win32.isAbsolute(value)) named.push(dirname(value));
    return value;
  });
  const here = process.cwd();
  const elsewhere = [...new Set([...named, study.folder, homedir()])]
    .filter((folder) => win32.isAbsolute(folder) && !`${folder}${sep}`.startsWith(here + sep))
    .map((folder) => ({ folder, shown: "…/" }));
  const known = [{ folder: here, shown: "" }, ...elsewhere]
    .filter(({ folder }) => dirname(folder) !== folder)
    .sort((a, b) => b.folder.length - a.folder.length)
    .flatMap(({ folder, shown }) =>
      // As it is, and as it stands inside a shell's quotes.
      [folder, folder.replaceAll("'", "'\\''")].map((written) => ({ text: markup`${written}${sep}`.text, shown })),
    );
  const shorten = (text: string) =>
    known
      .reduce(
        (shortened, { text: folder, shown }) =>
          shortened.split(folder).reduce((a, b) => a + (/[\w.]$/.test(a) ? folder : shown) + b),
        text,
      )
      .replace(ANY_FOLDERS, "…/");
  return html.replace(/(?<=>)[^<]+/g, (text) => (/[/\\]/.test(text) ? shorten(text) : text));
}
