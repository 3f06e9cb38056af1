import { changeText, isEmptyShape, movesNoticeably } from "../../advice/shape-changes.ts";
import { amount, wholePercent } from "../../base/wording.ts";
import { changeOf, changesBySource } from "../../measure/drift.ts";
import type { ShapeFigures } from "../../result/evidence.ts";
import type { BucketResult, RunResult } from "../../result/result.ts";
import { USUAL_DRIFT } from "../../study/study.ts";
import { type Blocks, card, sectionOfCards, type TableColumn, tableOf } from "../blocks.ts";
import { PLAYERS_GET } from "../labels.ts";
import type { FinishedRun } from "./finished-run.ts";
import { rangeEndText } from "./setting-effects.ts";

export function dungeonSection({ buckets }: FinishedRun): Blocks {
  const cards = buckets.map(
    (bucket) => hasChanged(bucket) && card(bucket.title, dungeonTable(bucket), rangeEndText(bucket)),
  );
  const lead = "The mean of each fact of the whole map. Players get only the maps that are not regenerated.";
  return sectionOfCards("What moved", lead, cards);
}

const hasChanged = ({ dungeon, front, regeneration }: BucketResult) =>
  front || (regeneration && dungeon.some(({ before, kept }) => movesNoticeably(before, kept)));

const meanAndChange = (head: string, key: "after" | "kept"): TableColumn<ShapeFigures>[] => [
  [head, (figures) => amount(figures[key])],
  ["", ({ before, [key]: mean }) => (mean === null ? "" : changeText(before, mean))],
];

function dungeonTable({ dungeon, front, regeneration }: BucketResult): Blocks {
  const shown = dungeon.filter(({ fact, before, after }) => !isEmptyShape(fact, before || after));
  return tableOf(shown, [
    ["The dungeon", ({ fact }) => fact],
    ["before", ({ before }) => amount(before)],
    ...(front ? meanAndChange("new settings", "after") : []),
    ...(regeneration ? meanAndChange(PLAYERS_GET, "kept") : []),
  ]);
}

/** What to say before all else, where a preset's settings make another dungeon than today's. */
export function driftWarnings({ buckets }: RunResult): string[] {
  return buckets.flatMap(({ name, front }) => {
    const point = front?.find(({ inPreset }) => inPreset);
    // The usual limit is kept on training maps, so test maps may show a little more.
    if (!point || point.drift <= 1.1 * USUAL_DRIFT) return [];
    const changes = point.dungeon
      .flatMap(changesBySource)
      .filter(({ before, after }) => Math.abs(changeOf(before, after)) > USUAL_DRIFT)
      .map(
        ({ label, before, after }) => `${label} ${amount(before)} → ${amount(after)} (${changeText(before, after)})`,
      );
    return `The tuned settings change the dungeon, in ${name} maps: ${changes.join(", ") || `a drift of ${wholePercent(point.drift)}`}.`;
  });
}
