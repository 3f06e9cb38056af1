import { percent } from "../base/wording.ts";
import { BROKEN_WORDS } from "../core/preset/soundness.ts";
import type { Evidence } from "../result/evidence.ts";
import type { Rows } from "./ladder.ts";

// What is broken, worded once for `tune`, `check` and the report.

const MEANINGS: Record<string, string> = {
  "no final room": "",
  "no start room": ": none meets the start's goals",
  unreachable: ": a room or an exit is cut off",
  unclosable: ": the final room cannot be shut",
  unsolvable: ": a lock stays shut, or one can get stuck",
  special: ": the final room is special",
};

export const brokenLabel = (what: string): string => what + MEANINGS[what];

/** Undefined where no level is broken. */
export function brokenRows({ broken }: Evidence): Rows | undefined {
  if (!broken) return undefined;
  const both = [broken.baseline, broken.tuned];
  const rows = BROKEN_WORDS.flatMap((word) => {
    const rates = both.map((own) => own.find(({ what }) => what === word)?.rate ?? 0);
    return rates.some(Boolean) ? [[brokenLabel(word), ...rates.map(percent)]] : [];
  });
  return [["Broken", "before", "after"], rows];
}
