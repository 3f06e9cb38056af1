import { percent, points, wholePercent } from "../base/wording.ts";
import { MAP_PREFIX } from "../core/survey/facts.ts";
import { changeOf } from "../measure/drift.ts";
import type { Regeneration, ShapeFigures } from "../result/evidence.ts";
import type { Estimate } from "../stats/intervals.ts";
import { NOTICEABLE } from "./batch.ts";
import { type Rows, regenerationText, runningOutText } from "./ladder.ts";

// The answer in a few lines, worded once for `tune`, `show`, `check`, the report and the workbench.

export interface Item {
  text: string;
  /** A line for the study, or a command. */
  line?: string;
}

export interface Part {
  heading: string;
  table?: Rows;
  /** The most important first, since a short summary drops the last. */
  items: Item[];
  /** How many it keeps however short it is, and the most that it shows. */
  least: number;
  most?: number;
}

export interface Brief {
  /** The run, where there is one. */
  name?: string;
  title: string;
  parts: Part[];
}

export const itemsOf = (texts: (string | false | null | undefined)[]): Item[] =>
  texts.flatMap((text) => (text ? { text } : []));

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A sentence about some of the maps. `where` is empty if there are no others. */
export const about = (where: string, text: string): string =>
  where ? `${capital(where)}: ${text.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase())}` : capital(text);

const TOO_FEW = 10;

/** Those with maps, but for any with so few that they tell nothing beside the others. */
export function worthShowing<Own>(all: Own[], mapsIn: (own: Own) => number): Own[] {
  const most = Math.max(1, ...all.map(mapsIn));
  return all.filter((own) => mapsIn(own) >= Math.min(TOO_FEW, most / 5));
}

export const within = ({ mean, low, high }: Estimate): string => `${percent(mean)} ±${points((high - low) / 2)}`;

export const PLAYERS_GET = "what players get";

export const badMapMeaning = (lossIsShare: boolean, regenerates: boolean): string =>
  lossIsShare
    ? `A bad map is broken or misses a goal${regenerates ? ", so the game tries another" : ""}.`
    : "A map's loss is the cost of the goals that it misses, or all of it if its level is broken.";

export function costItems(buckets: { where: string; regeneration?: Regeneration; secondsPerMap?: number }[]): Item[] {
  const remade = buckets
    .flatMap(({ regeneration, ...own }) =>
      regeneration && regeneration.mean > 1 + 1e-9 ? { ...own, regeneration } : [],
    )
    .sort((a, b) => b.regeneration.mean - a.regeneration.mean);
  if (remade.length === 0) return itemsOf(["Nothing: each level takes one try."]);
  return itemsOf(
    remade.map(({ where, regeneration, secondsPerMap }) =>
      about(where, [regenerationText(regeneration, secondsPerMap)[0], ...runningOutText(regeneration)].join(" ")),
    ),
  );
}

const SHAPE_NAMES: Record<string, string | undefined> = {
  deadEnds: "dead ends",
  deepest: "depth",
  meanArea: "room area",
  areaSpread: "variety in room area",
  specials: "special rooms",
};

/** The least change in a fact of the whole map that so many good maps can tell from chance. */
export const changeToTell = (goodMaps: number): number => Math.max(NOTICEABLE, 1.5 / Math.sqrt(goodMaps));

export const regeneratingText = (moves: string): string => `Discarding bad maps changes the levels: ${moves}.`;

/** The facts of the whole map that move by at least so much, the largest first. Empty if none does. */
export function movesText(dungeon: ShapeFigures[], least: number): string {
  return dungeon
    .map(({ fact, before, after, kept }) => ({ fact, change: changeOf(before, kept ?? after) }))
    .filter(({ change }) => Math.abs(change) >= least)
    .sort((a, b) => Math.abs(b.change) - Math.abs(a.change))
    .map(({ fact, change }) => {
      const name = SHAPE_NAMES[fact] ?? fact.replace(MAP_PREFIX, "");
      return `${name} ${change > 0 ? "+" : "-"}${wholePercent(Math.abs(change))}`;
    })
    .join(", ");
}
