import { needsPlays } from "../../aims/aims.ts";
import { amount, percent, plural } from "../../base/wording.ts";
import type { FloorResult } from "../../result/result.ts";
import { figureIn } from "../../result/result.ts";
import { average } from "../../stats/averages.ts";
import type { Estimate } from "../../stats/intervals.ts";
import type { Study } from "../../study/study.ts";
import type { TableBlock } from "../blocks.ts";
import { tableOf } from "../blocks.ts";
import { FEW_BAD_MAPS, reachText, verdictWords } from "../labels.ts";
import type { FinishedRun } from "../run/finished-run.ts";
import { overallVerdict } from "../run/headline.ts";
import { pickerSentences, runNotices } from "../run/summary.ts";
import type { Summary } from "../summary-parts.ts";
import { itemsOf, unsearchedCountsText, withMargin } from "../summary-parts.ts";
import { floorAdvice, floorLetdowns } from "./advice.ts";

/** A run with floors in one line. */
export function floorsHeadline(floors: FloorResult[]): string {
  const aimed = floors.filter(({ targets }) => targets.length > 0);
  if (aimed.length === 0) {
    const [today, tuned] = [floors.map(({ baselineLoss }) => baselineLoss), floors.map(({ loss }) => loss.mean)].map(
      average,
    );
    return `over ${plural(floors.length, "floor")}, ${percent(tuned)} of maps are bad (today ${percent(today)})`;
  }
  const outcomes = aimed.map(({ targets }) =>
    targets.some(({ tuned }) => tuned === null) ? "without a figure" : verdictWords(overallVerdict(targets)),
  );
  const countOf = (outcome: string) => outcomes.filter((other) => other === outcome).length;
  if (countOf("met") === floors.length) return "every floor is on target";
  const others = [...new Set(outcomes)].flatMap((outcome) =>
    outcome === "met" ? [] : `${countOf(outcome)} ${outcome}`,
  );
  return [`${countOf("met")} of ${plural(aimed.length, "floor")} on target`, ...others].join(", ");
}

export function floorsSummary(run: FinishedRun, floors: FloorResult[]): Summary {
  const { result, study } = run;
  const measured = `Measured on ${plural(Math.max(...floors.map(({ levels }) => levels)), "fresh level")} a floor`;
  const basis = needsPlays(study) ? `${measured}, in games that the search never met.` : `${measured}.`;
  const weights = run.buckets.flatMap((bucket) => pickerSentences(bucket, run));
  return {
    run: result.run,
    title: floorsHeadline(floors),
    parts: [
      { heading: "", items: itemsOf([...runNotices(result), unsearchedCountsText(study)]), alwaysShown: 1 },
      {
        heading: "The floors",
        table: floorsTable(floors, study),
        isTableWhole: true,
        items: itemsOf([basis, ...weights]),
        alwaysShown: 1,
      },
      { heading: "What would help most", items: itemsOf(floorAdvice(floors, study)), alwaysShown: 4 },
      { heading: "What a player would notice", items: itemsOf(floorLetdowns(floors, study)), alwaysShown: 2 },
    ],
  };
}

/** "0.35 ±0.02" */
function withInterval({ mean, low, high }: Estimate): string {
  const half = (high - low) / 2;
  const digits = Math.max(0, Math.min(6, 2 - Math.floor(Math.log10(Math.max(Math.abs(mean), half) || 1))));
  return half > 0 ? `${mean.toFixed(digits)} ±${half.toFixed(digits)}` : amount(mean);
}

/** For each aim of a floor or else for its bad maps: what is wanted, today's figure, the preset's, and the verdict. */
function aimCells({ targets, objective, loss, baselineLoss }: FloorResult, study: Study): string[][] {
  const cells = targets.map(({ want, baseline, verdict, ...tested }) => {
    const figure = figureIn(tested);
    return [want, amount(baseline), figure ? withInterval(figure) : "-", figure ? verdictWords(verdict) : "no figure"];
  });
  if (objective)
    cells.push([
      `${study.objective?.direction} ${objective.want}`,
      amount(objective.baseline),
      objective.tuned ? withInterval(objective.tuned) : "-",
      "",
    ]);
  return cells.length > 0 ? cells : [[FEW_BAD_MAPS, percent(baselineLoss), withMargin(loss), ""]];
}

function floorsTable(floors: FloorResult[], study: Study): TableBlock {
  const rows = floors.flatMap((floor) =>
    aimCells(floor, study).map((cells, at) => ({ cells, floor: at === 0 ? floor : undefined })),
  );
  const isPlayed = floors.some(({ games }) => games > 0);
  return tableOf(rows, [
    ["floor", ({ floor }) => String(floor?.floor ?? "")],
    ["wanted", ({ cells }) => cells[0]],
    ["today", ({ cells }) => cells[1]],
    ["tuned", ({ cells }) => cells[2]],
    rows.some(({ cells }) => cells[3]) && ["", ({ cells }) => cells[3]],
    isPlayed && ["reached by", ({ floor }) => (floor ? reachText(floor.reach) : "")],
    !isPlayed && ["attempts", ({ floor }) => floor?.attempts.toFixed(1) ?? ""],
  ]);
}
