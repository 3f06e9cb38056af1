import { type Bound, statisticText } from "../../aims/statistic.ts";
import type { Target } from "../../aims/target.ts";
import { percent } from "../../base/wording.ts";
import type { Condition } from "../../core/preset/condition.ts";
import type { Markup } from "../../draw/markup.ts";
import type { Regeneration } from "../../result/evidence.ts";
import type { Effect, FrontPoint, Insight } from "../../result/result.ts";
import { type Domain, scaleOf, valueText } from "../../sources/setting-kinds.ts";
import type { Histogram } from "../../stats/histogram.ts";
import type { Estimate } from "../../stats/intervals.ts";
import * as Plot from "../../vendor/charts.ts";
import { COLOUR } from "../colours.ts";
import { hasSeveralSources } from "../labels.ts";
import { asPercent, drawn, figureAxis, LOSS_AXIS, short, xAxis } from "./chart-frame.ts";

export { byFloorChart, curveChart } from "./floor-charts.ts";

const RESTART_COLOURS = ["#e69f00", "#56b4e9", "#009e73", COLOUR.after, "#d55e00", "#cc79a7", COLOUR.ink];

interface Bar {
  label: string;
  colour: string;
  loss: Estimate | number;
}

export function barChart(description: string, bars: Bar[]): Markup {
  const rows = bars.map(({ loss, ...bar }, row) => ({
    row,
    ...bar,
    ...(typeof loss === "number" ? { mean: loss, low: loss, high: loss } : loss),
  }));
  return drawn(description, {
    height: 28 * rows.length + 40,
    marginLeft: 14 + 7 * Math.max(...rows.map(({ label }) => short(label).length)),
    marginRight: 48,
    marginTop: 4,
    marginBottom: 26,
    x: { ...LOSS_AXIS, ticks: 3, domain: [0, Math.max(0.01, ...rows.map(({ high }) => high))] },
    y: { type: "band", label: null, tickSize: 0, padding: 0.25, tickFormat: (row: number) => short(rows[row].label) },
    marks: [
      Plot.barX(rows, { y: "row", x: "mean", fill: "colour" }),
      Plot.ruleY(rows, { y: "row", x1: "low", x2: "high", stroke: COLOUR.ink, strokeWidth: 2.5 }),
      Plot.text(rows, { y: "row", x: "high", text: ({ mean }) => percent(mean), textAnchor: "start", dx: 6 }),
    ],
  });
}

/** The share of maps that a game would regenerate, for each band of room counts. */
export function sizesChart(sizes: Regeneration["sizes"]): Markup {
  const rows = sizes.map(({ from, to, rejected }) => ({ from: from - 0.45, to: to + 0.45, rejected }));
  const fillOpacity = hasSeveralSources(sizes) ? 0.5 : 1;
  return drawn("Maps regenerated, by room count", {
    x: { ...xAxis("rooms"), ticks: 6, tickFormat: "~f" },
    marks: [
      Plot.rectY(rows, { x1: "from", x2: "to", y1: 0, y2: "rejected", fill: COLOUR.after, fillOpacity }),
      Plot.ruleY([0]),
    ],
  });
}

/** Two series side by side in each bin, with a line where the goal lies. */
export function distributionChart({ start, step, whole, shares }: Histogram, { fact, op, value }: Condition): Markup {
  // A bin of one whole number is centred on it, so a threshold runs between two bins.
  const shift = whole && step === 1 ? -0.5 : 0;
  const side = op === "==" ? 0 : op === ">=" || op === "<" ? 1 : -1;
  const goal = Number.isInteger(value) ? value + side * shift : value;
  const rows = shares.flatMap((bins, series) =>
    bins.map((share, bin) => {
      const from = start + step * (bin + 0.08 + 0.42 * series) + shift;
      return { from, to: from + 0.42 * step, share, colour: series === 0 ? COLOUR.before : COLOUR.after };
    }),
  );
  return drawn("The final room's fact, before and after", {
    x: { ...xAxis(short(fact)), ticks: Math.min(7, shares[0].length), tickFormat: "~f" },
    marks: [
      Plot.rectY(rows, { x1: "from", x2: "to", y: "share", fill: "colour" }),
      Plot.ruleY([0]),
      Plot.ruleX([goal], { stroke: COLOUR.ink, strokeDasharray: "4 3" }),
    ],
  });
}

/** The loss, or the figure of an `aim`, as one weight varies. */
export function sweepChart(
  sweep: Insight["sweeps"][number],
  chosen: number,
  domain: [number, number],
  aim?: string,
  target?: Bound,
): Markup {
  const { term, curve, low, high } = sweep;
  const tuned = curve.filter(({ weight }) => weight === chosen);
  const y = aim ? "figure" : "loss";
  const axis = figureAxis(aim);
  return drawn(`${aim ?? "Loss"} as one weight varies`, {
    ...axis,
    x: { ...xAxis(`weight of ${short(term)}`), domain: [0, 1], ticks: 5 },
    y: { ...axis.y, domain },
    marks: [
      Plot.rectX([{ low, high }], { x1: "low", x2: "high", fill: COLOUR.pale }),
      targetRules(target),
      Plot.line(curve, { x: "weight", y, stroke: COLOUR.after }),
      Plot.dot(tuned, { x: "weight", y, fill: COLOUR.ink, r: 4 }),
    ],
  });
}

/** The best loss so far of each restart, by its own count of trials. */
export function convergenceChart(trials: { restart: number; loss: number }[]): Markup {
  const latest = new Map<number, { trial: number; loss: number }>();
  const rows = trials.map(({ restart, loss }) => {
    const { trial = 0, loss: best = loss } = latest.get(restart) ?? {};
    const next = { trial: trial + 1, loss: Math.min(best, loss) };
    latest.set(restart, next);
    return { ...next, restart, colour: RESTART_COLOURS[restart % RESTART_COLOURS.length] };
  });
  return drawn("The best loss so far of each restart", {
    x: { ...xAxis("trials"), ticks: 5 },
    marks: [Plot.line(rows, { x: "trial", y: "loss", z: "restart", stroke: "colour", curve: "step-after" })],
  });
}

/** The dashed lines at a target's bounds. */
const targetRules = (target?: Bound) =>
  Plot.ruleY([target?.value ?? [], target?.upTo ?? []].flat(), { stroke: COLOUR.ink, strokeDasharray: "4 3" });

/** What the model expects along one setting's range. */
export function settingChart(
  { setting, today, value, aim, curve = [] }: Effect,
  domain: Domain,
  target?: Target,
): Markup {
  const scale = scaleOf(domain);
  const few = curve.length <= 7 && curve.every((point) => Number.isInteger(point.value));
  const along = scale.isOrdered
    ? {
        type: scale.isLog ? ("log" as const) : ("linear" as const),
        tickFormat: "~f",
        ticks: few ? curve.map((point) => point.value as number) : scale.isLog ? 3 : 5,
      }
    : { type: "point" as const, domain: scale.values.map(valueText) };
  const rows = curve.map((point) => ({ ...point, x: scale.isOrdered ? point.value : valueText(point.value) }));
  const dotAt = (marked: unknown, look: Plot.DotOptions) =>
    Plot.dot(
      rows.filter((row) => valueText(row.value) === valueText(marked)),
      { x: "x", y: "mean", ...look },
    );
  const figure = target ? statisticText({ ...target, source: undefined }) : aim;
  return drawn(`${figure ?? "Loss"} against one setting`, {
    ...(figure ? figureAxis(figure) : { marginTop: 24, y: { ...LOSS_AXIS, label: "bad maps", labelArrow: "none" } }),
    x: { ...xAxis(setting), inset: 10, ...along },
    marks: [
      scale.isOrdered
        ? [
            Plot.areaY(rows, { x: "x", y1: "low", y2: "high", fill: COLOUR.pale }),
            Plot.line(rows, { x: "x", y: "mean", stroke: COLOUR.after }),
          ]
        : [
            Plot.ruleX(rows, { x: "x", y1: "low", y2: "high", stroke: COLOUR.after }),
            Plot.dot(rows, { x: "x", y: "mean", r: 2, fill: COLOUR.after }),
          ],
      targetRules(target),
      dotAt(today, { r: 6, stroke: COLOUR.ink }),
      dotAt(value, { r: 4, fill: COLOUR.ink }),
    ],
  });
}

/** The loss, or an `aim` with each point's figure, against drift. The study's limit is dashed, and each dot links to its anchor. */
export function frontChart(
  front: FrontPoint[],
  limit: number | null,
  anchors: string[],
  aim?: { want: string; figures: (number | null | undefined)[] },
): Markup {
  const rows = front.map(({ drift, loss, inPreset }, at) => ({
    drift,
    ...(aim ? { mean: aim.figures[at] } : loss),
    inPreset,
  }));
  return drawn(`${aim?.want ?? "Loss"} against drift`, {
    ...(aim ? figureAxis(aim.want) : { y: { ...LOSS_AXIS, zero: true } }),
    x: { ...xAxis("drift"), ticks: 5, tickFormat: asPercent, inset: 10 },
    marks: [
      Plot.ruleX(limit === null ? [] : [limit], { stroke: COLOUR.ink, strokeDasharray: "4 3" }),
      Plot.line(rows, { x: "drift", y: "mean", stroke: COLOUR.other }),
      Plot.ruleX(rows, { x: "drift", y1: "low", y2: "high", stroke: COLOUR.ink }),
      Plot.dot(rows, {
        x: "drift",
        y: "mean",
        r: 6,
        href: (_, at) => `#${anchors[at]}`,
        ariaLabel: ({ drift }) => `Drift ${asPercent(drift)}`,
        stroke: COLOUR.after,
        fill: ({ inPreset }) => (inPreset ? COLOUR.after : COLOUR.paper),
      }),
    ],
  });
}
