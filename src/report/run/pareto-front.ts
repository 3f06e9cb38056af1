import { exportCommand } from "../../advice/commands.ts";
import { changeText } from "../../advice/shape-changes.ts";
import { targetsMet } from "../../aims/target.ts";
import { amount, count, percent, wholePercent } from "../../base/wording.ts";
import type { Markup } from "../../draw/markup.ts";
import { settingsText } from "../../level/settings.ts";
import { changeOf, changesBySource } from "../../measure/drift.ts";
import type { ShapeFigures } from "../../result/evidence.ts";
import type { BucketResult, FrontPoint } from "../../result/result.ts";
import { type Blocks, card, chart, command, group, pageOnly, section, tableOf, textOnly, wideGrid } from "../blocks.ts";
import { lossName, verdictWords } from "../labels.ts";
import type { FinishedRun, ShownBucket } from "./finished-run.ts";

/** The typical maps of the points of a run's fronts, where they could be drawn. */
export type FrontPictures = Map<FrontPoint, Markup>;

export const anchorOf = (bucket: number, point: number): string => `point-${bucket}-${point}`;

/** Empty unless there is a choice of points. */
export const pointsOnOffer = ({ front = [] }: BucketResult): FrontPoint[] => (front.length > 1 ? front : []);

export function frontSection(run: FinishedRun, pictures?: FrontPictures): Blocks {
  const { drift } = run.study;
  const blocks = run.buckets
    .filter((bucket) => pointsOnOffer(bucket).length > 0)
    .map((bucket) => group(bucket.title, frontBlocks(bucket, run, pictures)));
  const lead =
    "The best settings found at several drifts, each with figures from test maps, and the same seeds drawn under each. " +
    "Drift is how much the dungeon changes, in the fact of the whole map that changes most." +
    (drift === null ? "" : ` The preset keeps within the study's drift, which is ${wholePercent(drift)}.`);
  return blocks.length > 0 && section("Other settings", [pageOnly(lead), blocks]);
}

const pointName = ({ name, inPreset }: FrontPoint) => `${name}${inPreset ? " (preset)" : ""}`;

/** What the points are charted in: the objective, the only target, or how many targets are met. Undefined for the loss. */
function aimOfFront({ front = [], objective, targets = [] }: ShownBucket) {
  if (objective) return { want: objective.want, figures: front.map((point) => point.objective?.tuned) };
  if (targets.length === 1) return { want: targets[0].want, figures: front.map((point) => point.targets[0].tuned) };
  return targets.length > 1
    ? { want: "Targets met", figures: front.map((point) => targetsMet(point.targets)) }
    : undefined;
}

function frontBlocks(bucket: ShownBucket, { result, study, db }: FinishedRun, pictures?: FrontPictures): Blocks {
  const { front = [], index } = bucket;
  const aim = aimOfFront(bucket);
  const anchors = front.map((_, at) => anchorOf(index, at));
  const loss = lossName(result.lossIsShare).toLowerCase();
  const chartCard = card(
    `${aim?.want ?? "Bad maps"} against drift`,
    chart("frontChart", front, study.drift, anchors, aim),
    "A dot leads to its maps. The filled one is the preset's, and a dashed line the study's limit.",
  );
  const pointCards = front.map((point, at) => {
    const figure = aim
      ? `${amount(aim.figures[at])} on ${count(point.maps)} maps`
      : `${loss} ${percent(point.loss.mean)} of ${count(point.maps)}`;
    const title = `${pointName(point)}: ${figure}, at a drift of ${wholePercent(point.drift)}`;
    const blocks = [
      pictures?.get(point) ?? "Its maps are gone, or too large to show here.",
      command(exportCommand(result.run, db, [point])),
    ];
    return { ...card(title, blocks, settingsText(point.settings)), anchor: anchors[at] };
  });
  return [
    pageOnly([wideGrid([chartCard, card("Side by side", frontTable(front, loss))]), wideGrid(pointCards)]),
    textOnly(frontTable(front, loss, true)),
  ];
}

function frontTable(front: FrontPoint[], loss: string, withSettings = false): Blocks {
  const isToday = (point: FrontPoint) => point.drift === 0 && point === front[0];
  return tableOf(front, [
    ["Other settings", pointName],
    ["dungeon changes by", ({ drift }) => wholePercent(drift)],
    front[0].targets.length === 1 && [
      front[0].targets[0].want,
      ({ targets: [{ tuned, verdict }] }) => `${amount(tuned)}, ${verdictWords(verdict)}`,
    ],
    front[0].targets.length > 1 && ["targets met", ({ targets }) => `${targetsMet(targets)} of ${targets.length}`],
    front[0].objective && ["objective", (point) => amount(point.objective?.tuned)],
    [loss, (point) => percent(point.loss.mean)],
    ["moves most", mostChanged],
    withSettings && ["settings", (point) => (isToday(point) ? "today's" : settingsText(point.settings))],
  ]);
}

function mostChanged({ dungeon, drift }: FrontPoint): string {
  const gapToDrift = ({ before, after }: Pick<ShapeFigures, "before" | "after">) =>
    Math.abs(Math.abs(changeOf(before, after)) - drift);
  const [{ label, before, after }] = dungeon.flatMap(changesBySource).sort((a, b) => gapToDrift(a) - gapToDrift(b));
  return drift === 0 ? "" : `${label} ${changeText(before, after)}`;
}
