import { count, percent, wholePercent } from "../base/wording.ts";
import { legendFor } from "../draw/legend.ts";
import { type Content, markup } from "../draw/markup.ts";
import { settingsText } from "../level/settings.ts";
import type { RunResult } from "../result/result.ts";
import { sum } from "../stats/averages.ts";
import type { RunRecord } from "../store/stored-record.ts";
import {
  conflictSentences,
  dungeonRows,
  edgeSentence,
  effectRows,
  exportCommand,
  frontRows,
  pointName,
  settingsSentences,
  targetRows,
} from "./batch.ts";
import { frontChart } from "./charts.ts";
import { bucketTitle } from "./ladder.ts";
import { card, command, grid, htmlTable, paragraph, type Section, subheading } from "./page.ts";
import { pointPictures } from "./pictures.ts";
import { lossName } from "./wording.ts";

// The sections of a report on what levels are like on average. Each is left out where it has nothing to say.

export function targetsSection(result: RunResult): Section | false {
  const cards = result.buckets.flatMap((bucket) => {
    const { targets, conflicts } = bucket;
    return targets
      ? card(bucketTitle(result, bucket), [
          htmlTable(...targetRows(targets)),
          conflicts && conflictSentences(conflicts, bucket.front).map(paragraph),
        ])
      : [];
  });
  const lead =
    "Measured on the levels that players would get of the test maps, before and after tuning. A target is met, or missed, when its interval lies on one side.";
  return cards.length > 0 && { title: "Targets", body: [paragraph(lead), grid(cards, true)] };
}

export function dungeonSection(result: RunResult): Section | false {
  const cards = result.buckets.flatMap((bucket) => {
    const rows = dungeonRows(bucket);
    return rows ? card(bucketTitle(result, bucket), htmlTable(...rows), edgeSentence(bucket)) : [];
  });
  const lead = "The mean of each fact of the whole map. Players get only the maps that are not made again.";
  return cards.length > 0 && { title: "What moved", body: [paragraph(lead), grid(cards, true)] };
}

export function effectsSection(result: RunResult): Section | false {
  const cards = result.buckets.flatMap((bucket) => {
    const [rows, sentences] = [effectRows(bucket), settingsSentences(bucket)];
    return rows || sentences.length > 0
      ? card(bucketTitle(result, bucket), [rows && htmlTable(...rows), sentences.map(paragraph)])
      : [];
  });
  const lead =
    "A setting's effect is how much more is lost if it alone is put back to today's value, on validation maps, with a 95% interval.";
  return cards.length > 0 && { title: "What each setting does", body: [paragraph(lead), grid(cards, true)] };
}

/** Keeps the file small whatever the maps. */
const FRONT_BYTES = 700_000;

export const anchorOf = (bucket: number, point: number): string => `point-${bucket}-${point}`;

export async function frontSection(result: RunResult, record: RunRecord, db: string): Promise<Section | false> {
  const fronts = result.buckets.filter(({ front = [] }) => front.length > 1);
  if (fronts.length === 0) return false;
  const bytesEach = FRONT_BYTES / sum(fronts.map(({ front = [] }) => front.length));
  const blocks: Content[] = [];
  for (const bucket of fronts) {
    const { front = [] } = bucket;
    const cards: Content[] = [];
    const anchors = front.map((_, at) => anchorOf(result.buckets.indexOf(bucket), at));
    for (const [at, point] of front.entries()) {
      const pictures = await pointPictures(result, record, db, bucket, point);
      const fit = pictures.filter(
        (_, at, all) => sum(all.slice(0, at + 1).map(({ svg }) => svg.text.length)) <= bytesEach,
      );
      const own = card(
        `${pointName(point)}: ${lossName(result.lossIsShare).toLowerCase()} ${percent(point.loss.mean)} of ${count(point.maps)}, at a drift of ${wholePercent(point.drift)}`,
        [
          fit.length > 0
            ? markup`<div class="pair">${fit.map(({ svg }) => svg)}</div>${legendFor(fit.map(({ scene }) => scene))}`
            : paragraph("Its maps are gone, or too large to show here."),
          command(exportCommand(result, [point], db)),
        ],
        settingsText(point.settings),
      );
      cards.push(markup`<div class="point" id="${anchors[at]}">${own}</div>`);
    }
    // The settings stand under each point's maps.
    const [head, rows] = frontRows(front, result.lossIsShare);
    const chart = card(
      `${bucket.objective ? "The objective" : "Bad maps"} against drift`,
      frontChart(front, record.study.drift, anchors, bucket.objective?.want),
      "A dot leads to its maps. The filled one is the preset's, and a dashed line the study's limit.",
    );
    blocks.push(
      subheading(bucketTitle(result, bucket)),
      grid(
        [
          chart,
          card(
            "Side by side",
            htmlTable(
              head.slice(0, -1),
              rows.map((row) => row.slice(0, -1)),
            ),
          ),
        ],
        true,
      ),
      grid(cards, true),
    );
  }
  const lead =
    "The best settings found at several drifts, each with figures from test maps, and the same seeds drawn under each. " +
    "Drift is how much the dungeon changes, in the fact of the whole map that changes most." +
    (record.study.drift === null
      ? ""
      : ` The preset keeps within the study's drift, which is ${wholePercent(record.study.drift)}.`);
  return { title: "Other settings", body: [paragraph(lead), blocks] };
}
