import { statisticsOf } from "../../aims/aims.ts";
import { roomFactsBehind } from "../../aims/level-facts.ts";
import { idInFile } from "../../base/map-id.ts";
import { bucketIndex } from "../../core/preset/parsed-preset.ts";
import type { Survey } from "../../core/survey/survey.ts";
import { captionOf } from "../../draw/caption.ts";
import { Markup, markup } from "../../draw/markup.ts";
import {
  acrossAt,
  axisOver,
  DOT_STYLES,
  levelFacts,
  SCATTER_KEY,
  scatterFrame,
  ticksAcross,
  ticksUp,
  upAt,
} from "../../draw/scatter.ts";
import { sceneOf } from "../../draw/scene.ts";
import { drawToFit } from "../../draw/svg.ts";
import { isFactGoal } from "../../level/goal-words.ts";
import type { Preset } from "../../level/preset.ts";
import { areUnchanged } from "../../maps/file-maps.ts";
import { requestsFor } from "../../maps/seed-streams.ts";
import { type StudyMaps, withMaps } from "../../maps/study-maps.ts";
import { addressOf, openBatch, seedAt } from "../../sources/batch.ts";
import { AnswerCache } from "../../store/answer-cache.ts";
import type { RunRecord } from "../../store/stored-record.ts";
import { type PresetWithSettings, presetOrBaseline } from "../../study/pickers.ts";
import { type Blocks, card, sectionOfCards } from "../blocks.ts";
import { ALL_MAPS, type FinishedRun } from "../run/finished-run.ts";
import { bucketTitle } from "../summary-parts.ts";

const MAPS_A_BUCKET = 120;
const USUAL_FACTS = ["depth", "area", "depthShare", "turns", "rooms", "loops", "deadEnds", "meanArea", "areaSpread"];
const MOST_FACTS = 14;
/** The dots that lie furthest out have their maps in the file, as far as these bytes go. */
const MAPS_BYTES = 300_000;

/** One level in the plot. */
interface Dot {
  series: keyof typeof DOT_STYLES;
  bucket: number;
  caption: string;
  values: number[];
  map: Survey;
  preset: Preset;
  /** What places its things. */
  seed: number | undefined;
}

/** The levels of the first test maps, or of the first maps in the files. */
async function dotsOf(
  maps: StudyMaps,
  { inputs }: RunRecord,
  series: Dot["series"],
  played: PresetWithSettings,
  facts: string[],
): Promise<Dot[]> {
  const { study, sources } = maps;
  const each = Math.ceil(MAPS_A_BUCKET / sources.length);
  const dots: Dot[] = [];
  for (const [at, source] of sources.entries()) {
    const { files } = inputs[at];
    if (files.length > 0 && !(await areUnchanged(inputs[at]))) continue;
    const definition = study.sources[at];
    const ids = study.buckets.flatMap((_, bucket) =>
      definition.kind !== "files"
        ? requestsFor(study, definition, "test", bucket, { from: 0, count: each })
        : Array.from({ length: each }, (_, offset) => bucket * each + offset).map((number) =>
            idInFile(number % files.length, 1 + Math.floor(number / files.length)),
          ),
    );
    for (const { batch } of await source.recall(inputs[at], ids, played.settings)) {
      const map = batch && openBatch(batch, { special: study.special, startless: study.start !== undefined })(0).map;
      const values = map && levelFacts(map, played.preset, facts);
      if (!values) continue;
      const { length } = map.dungeon.rooms;
      const address = addressOf(batch, 0);
      const caption = captionOf(address, length);
      const bucket = bucketIndex(study.buckets, length);
      dots.push({ series, bucket, caption, values, map, preset: played.preset, seed: seedAt(address) });
    }
  }
  return dots;
}

/** The page runs no script, so each dot carries its place on every axis, and the style sheet takes the two that are chosen. */
function styleFor(facts: string[]): Markup {
  const rules = facts.flatMap((_, at) =>
    ["x", "y"].map((axis) => {
      const chosen = `.plot:has(.${axis} [value="${at}"]:checked)`;
      return `${chosen} circle[style] { c${axis}: calc(var(--${axis}${at}, -99) * 1px); } ${chosen} .${axis}${at} { display: inline; }`;
    }),
  );
  return new Markup(`<style>.plot .ticks, .plot .opened:not(:target) { display: none; }\n${rules.join("\n")}</style>`);
}

function plotOf(dots: Dot[], facts: string[], bucket: number, bytes: number): Markup | false {
  const axes = facts.map((_, at) => axisOver(dots.map(({ values }) => values[at])));
  const usable = [...facts.keys()].filter(
    (at) => new Set(dots.map(({ values }) => values[at]).filter(Number.isFinite)).size > 1,
  );
  const shares = dots.map(({ values }, dot) =>
    values.map((value, at) => axes[at].shareOf(value, dot * facts.length + at)),
  );
  const remoteness = (dot: number) =>
    Math.max(0, ...usable.slice(0, 2).map((at) => Math.abs(shares[dot][at] - 0.5) || 0));
  const pictures = new Map<number, Markup>();
  let left = bytes;
  for (const dot of [...dots.keys()].sort((a, b) => remoteness(b) - remoteness(a))) {
    const { map, preset, seed, caption } = dots[dot];
    const picture = drawToFit(sceneOf(map, preset, seed), caption, { width: 290, height: 260 });
    left -= picture.text.length;
    if (left < 0) break;
    pictures.set(dot, picture);
  }
  const marks = dots.map(({ series, caption }, dot) => {
    const places = usable.flatMap((at) => {
      const share = shares[dot][at];
      return Number.isFinite(share) ? `--x${at}:${acrossAt(share).toFixed(0)};--y${at}:${upAt(share).toFixed(0)};` : [];
    });
    const mark = markup`<circle ${DOT_STYLES[series]} style="${places}"><title>${caption}</title></circle>`;
    return pictures.has(dot) ? markup`<a href="#level-${bucket}-${dot}">${mark}</a>` : mark;
  });
  const choice = (axis: string, label: string, first: number) =>
    markup`<label>${label} <select class="${axis}">${usable.map((at) => markup`<option value="${at}"${at === first && " selected"}>${facts[at]}</option>`)}</select></label> `;
  const ticks = usable.map(
    (at) =>
      markup`<g class="ticks x${at}">${ticksAcross(axes[at].ticks)}</g><g class="ticks y${at}">${ticksUp(axes[at].ticks)}</g>`,
  );
  const opened = [...pictures].map(
    ([dot, picture]) =>
      markup`<div class="opened" id="level-${bucket}-${dot}">${dots[dot].series}: ${dots[dot].caption}${picture}</div>`,
  );
  return (
    usable.length > 1 &&
    markup`<div class="plot">${choice("x", "Across", usable[0])}${choice("y", "Up", usable[1])}${SCATTER_KEY}${scatterFrame("Levels by two facts", [ticks, marks.filter((_, at) => !pictures.has(at)), marks.filter((_, at) => pictures.has(at))])}${opened}</div>`
  );
}

export function scatterSection({ result, record, study, db, buckets }: FinishedRun): Promise<Blocks> {
  const named = [...study.goals.filter(isFactGoal), ...statisticsOf(study)].map(({ fact }) => fact);
  const facts = [...new Set([...USUAL_FACTS, ...named.flatMap(roomFactsBehind)])].slice(0, MOST_FACTS);
  return withMaps(study, { cache: new AnswerCache(db, true) }, async (maps) => {
    const dots = [
      ...(await dotsOf(maps, record, "today", presetOrBaseline(study), facts)),
      ...(await dotsOf(maps, record, "tuned", presetOrBaseline(study, result.preset), facts)),
    ];
    const cards = result.buckets.map((_, at) => {
      const inBucket = dots.filter(({ bucket }) => bucket === at);
      const plot = plotOf(inBucket, facts, at, MAPS_BYTES / result.buckets.length);
      return plot && card(buckets.length > 1 ? bucketTitle(result, at) : ALL_MAPS, plot);
    });
    const lead =
      "Each point is a level that a game would keep, placed by two facts of its final room or its map. If the tuned points crowd where those from before are spread out, levels have become alike. Point at one for its seed. Those furthest out open their maps.";
    return sectionOfCards("How alike are the levels?", [styleFor(facts), lead], cards);
  });
}
