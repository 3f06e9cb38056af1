import type { ThingFigures } from "../../advice/thing-tally.ts";
import { groupBy } from "../../base/collections.ts";
import { amount, percent } from "../../base/wording.ts";
import type { Address } from "../../sources/batch.ts";
import { sum } from "../../stats/averages.ts";
import { tableOf } from "../blocks.ts";
import type { SummaryPart } from "../summary-parts.ts";

export const thingsTable = (kinds: ThingFigures[]) =>
  kinds.length > 0 &&
  tableOf(kinds, [
    ["Kind", ({ kind }) => kind],
    ["placed on a level", ({ placed }) => amount(placed)],
    ["crowded levels", ({ crowded }) => percent(crowded)],
    ["", ({ reason = "" }) => reason],
  ]);

/** Each kind over all buckets and sources, with the most crowded first. */
export function thingsPart(all: ThingFigures[], draw: (address: Address) => string): SummaryPart {
  const kinds = groupBy(all, ({ kind }) => kind)
    .map(joined)
    .sort((a, b) => b.crowded - a.crowded);
  const [worst] = kinds;
  const text = `A level is crowded if fewer of a kind fit than its count. To see one with too few of ${worst?.kind}:`;
  return {
    heading: "Things",
    table: thingsTable(kinds),
    items: worst?.address ? [{ text, line: draw(worst.address) }] : [],
    alwaysShown: 1,
  };
}

/** One kind's figures from several buckets. The blame is that of the bucket with the most crowded levels. */
function joined(parts: ThingFigures[]): ThingFigures {
  const levels = sum(parts.map((part) => part.levels));
  const meanOf = (key: "placed" | "crowded") => sum(parts.map((part) => part[key] * part.levels)) / levels;
  const [mostCrowded] = parts.toSorted((a, b) => b.crowded * b.levels - a.crowded * a.levels);
  return { ...mostCrowded, levels, placed: meanOf("placed"), crowded: meanOf("crowded") };
}
