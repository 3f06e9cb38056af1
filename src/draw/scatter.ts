import { mix } from "../base/hash.ts";
import { roundStep } from "../base/units.ts";
import { lackOf } from "../core/facts/facts.ts";
import { factAsFinal } from "../core/final-room/search.ts";
import { shortfallOf } from "../core/final-room/shortfall.ts";
import { rulesOf } from "../core/preset/parsed-preset.ts";
import { InputError } from "../core/runtime.ts";
import type { Survey } from "../core/survey/survey.ts";
import type { Preset } from "../level/preset.ts";
import { chooseUnder } from "../level/survey-for-tuning.ts";
import { type Content, type Markup, markup } from "./markup.ts";

// Levels as dots, by two facts of their final rooms. The workbench and the report draw the same.

const SCATTER = { width: 400, height: 320, left: 46, right: 14, top: 10, bottom: 26 };

/** Today's levels are rings and the tuned ones dots, so that neither hides the other. */
export const DOT_STYLES = {
  today: markup`r="3.6" fill="#0000" stroke="#c97f00" stroke-width="1.3"`,
  tuned: markup`r="2.8" fill="#1a8fd6" fill-opacity="0.75"`,
};

/** NaN for a fact that the map lacks. Undefined where a game would not keep the level. */
export function levelFacts(map: Survey, preset: Preset, facts: string[]): number[] | undefined {
  try {
    const choice = chooseUnder(map, rulesOf(preset));
    const { survey, search, final } = choice;
    if (shortfallOf(choice).missed.length > 0) return undefined;
    return facts.map((fact) => (lackOf(survey, [fact]) ? Number.NaN : factAsFinal(search, fact, [final])[final]));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** One fact's axis. `shareOf` runs from 0 to 1, and spreads the dots of a whole number a little, by their position. */
export function axisOver(all: number[]): { ticks: [number, number][]; shareOf(value: number, dot: number): number } {
  const values = all.filter(Number.isFinite);
  const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const isWhole = values.every(Number.isInteger);
  const spare = isWhole ? Math.max(0.5, (most - least) / 30) : (most - least || 1) / 30;
  const [low, span] = [least - spare, most - least + 2 * spare];
  const step = roundStep(Math.max(span / 6, isWhole ? 1 : 0));
  const first = Math.ceil(low / step);
  const ticks = Array.from(
    { length: Math.floor((low + span) / step) - first + 1 },
    (_, at) => +((first + at) * step).toPrecision(12),
  );
  return {
    ticks: ticks.map((tick) => [tick, (tick - low) / span]),
    shareOf: (value, dot) => (value - low + (isWhole ? 0.5 * (mix(dot) / 2 ** 32 - 0.5) : 0)) / span,
  };
}

const { width, height, left, right, top, bottom } = SCATTER;
export const acrossAt = (share: number): number => left + share * (width - left - right);
export const upAt = (share: number): number => height - bottom - share * (height - bottom - top);

export const ticksAcross = (ticks: [number, number][]): Markup[] =>
  ticks.map(
    ([tick, share]) =>
      markup`<path d="M${acrossAt(share)} ${top}V${height - bottom}" stroke="#8884"/><text x="${acrossAt(share)}" y="${height - 8}" text-anchor="middle">${String(tick)}</text>`,
  );

export const ticksUp = (ticks: [number, number][]): Markup[] =>
  ticks.map(
    ([tick, share]) =>
      markup`<path d="M${left} ${upAt(share)}H${width - right}" stroke="#8884"/><text x="${left - 5}" y="${upAt(share) + 4}" text-anchor="end">${String(tick)}</text>`,
  );

export const scatterFrame = (label: string, content: Content): Markup =>
  markup`<svg class="scatter" role="group" aria-label="${label}" viewBox="0 0 ${width} ${height}" font-size="13" fill="currentColor">${content}</svg>`;

export const SCATTER_KEY = markup`${Object.entries(DOT_STYLES).map(
  ([name, style]) =>
    markup`<span class="series"><svg class="mark" viewBox="-6 -6 12 12" aria-hidden="true"><circle ${style}/></svg> ${name === "today" ? "before" : name}</span> `,
)}`;
