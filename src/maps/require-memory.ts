import { totalmem } from "node:os";
import { shownPath } from "../base/text-file.ts";
import { count } from "../base/wording.ts";
import { InputError } from "../core/runtime.ts";
import { type Study, searchesSettings } from "../study/study.ts";

/** Beside their tables, a search holds the contenders under two rules. A search of settings holds a second set of each. */
const TIMES_THE_TABLES = 2.2;
const BYTES_AT_REST = 300e6;

/** Refuses a study whose training maps cannot fit. Validation and test maps are let go as they are judged. */
export function requireMemory(
  study: Study,
  tableBytes: number,
  memory = Math.min(totalmem(), process.constrainedMemory() || Infinity),
): void {
  const needed = BYTES_AT_REST + tableBytes * TIMES_THE_TABLES * (searchesSettings(study) ? 2 : 1);
  if (needed <= memory || needed < 2 * BYTES_AT_REST) return;
  const gigabytes = (bytes: number) => `${+(bytes / 1e9).toPrecision(2)} GB`;
  throw new InputError(
    `${study.file ? shownPath(study.file) : "study"}: ${count(study.maps.train)} training maps a bucket would take about ${gigabytes(needed)} of memory, ` +
      `and this machine has ${gigabytes(memory)}. Ask for fewer under "maps".`,
  );
}
