import { isDeepStrictEqual } from "node:util";
import { type Range, roundStep } from "../base/units.ts";
import type { When } from "./constraints.ts";

// The kinds of setting that can be searched. Nothing outside this file tells them apart.

/** How a tuned value must go from floor to floor. It may always stay the same. */
export type FloorOrder = "rising" | "falling";

export interface NumberDomain extends Range {
  log?: boolean;
  step?: number;
  order?: FloorOrder;
}

/** What a study lets a setting be. It is sent only if every `when` holds. */
export type Domain = (NumberDomain | { oneOf: unknown[] }) & { when?: When[] };

/** A setting as the search sees it: some values, each at a place from 0 to 1. */
export interface Scale {
  values: unknown[];
  /** Whether a value is more like its neighbours than like the others. */
  isOrdered: boolean;
  isLog?: boolean;
  /** A value's place from 0 to 1, or NaN for a value that has none. */
  placeOf(value: unknown): number;
  admits(value: unknown): boolean;
  text: string;
}

export const MOST_VALUES = 40;

/** A range is cut into at most so many `steps`. Today's value is among the values, if the domain admits it. */
export const scaleOf = (domain: Domain, today?: unknown, steps = MOST_VALUES): Scale =>
  "oneOf" in domain ? choiceScale(domain.oneOf) : numberScale(domain, today, steps);

export const valueText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

function choiceScale(values: unknown[]): Scale {
  const indexOf = (value: unknown) => values.findIndex((choice) => isDeepStrictEqual(choice, value));
  return {
    values,
    isOrdered: false,
    placeOf: (value) => (indexOf(value) < 0 ? Number.NaN : indexOf(value) / (values.length - 1)),
    admits: (value) => indexOf(value) >= 0,
    text: values.map(valueText).join(" or "),
  };
}

function numberScale(range: NumberDomain, today: unknown, steps: number): Scale {
  const { low, high, whole, log, step } = range;
  const admits = (value: unknown): value is number =>
    typeof value === "number" &&
    value >= low &&
    value <= high &&
    (step ? value === tidy(low + step * Math.round((value - low) / step)) : !whole || Number.isInteger(value));
  const between = log ? byRatios(range, steps) : step ? bySteps(range, step, steps) : roundNumbers(range, steps);
  const top = step ? tidy(low + step * Math.floor((high - low) / step + 1e-9)) : high;
  const warp = log ? Math.log : (value: number) => value;
  return {
    values: [...new Set([low, top, today, ...between])].filter(admits).sort((a, b) => a - b),
    isOrdered: true,
    isLog: log,
    placeOf: (value) => (typeof value === "number" ? (warp(value) - warp(low)) / (warp(top) - warp(low)) : Number.NaN),
    admits,
    text: `${low}..${high}${log ? " on a log scale" : ""}${step ? ` in steps of ${step}` : ""}${range.order ? `, ${range.order}` : ""}`,
  };
}

const tidy = (value: number) => +value.toPrecision(12);
const upTo = (count: number) => Array.from({ length: count + 1 }, (_, at) => at);

function roundNumbers({ low, high, whole }: Range, steps: number): number[] {
  const step = roundStep(Math.max((high - low) / steps, whole ? 1 : 0));
  const first = Math.ceil(low / step);
  return upTo(Math.floor(high / step) - first).map((at) => tidy((first + at) * step));
}

function bySteps({ low, high }: Range, step: number, steps: number): number[] {
  const spacing = step * Math.ceil((high - low) / step / steps);
  return upTo(Math.ceil((high - low) / spacing)).map((at) => tidy(low + at * spacing));
}

function byRatios({ low, high, whole }: Range, steps: number): number[] {
  const values = upTo(steps).map((at) => +(low * (high / low) ** (at / steps)).toPrecision(2));
  return whole ? values.map(Math.round) : values;
}
