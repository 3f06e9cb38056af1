import { baselineOptions, commandLine, dbOption, drawArguments } from "../../advice/commands.ts";
import type { Survey } from "../../core/survey/survey.ts";
import { captionOf } from "../../draw/caption.ts";
import { legendFor } from "../../draw/legend.ts";
import { markup } from "../../draw/markup.ts";
import { sceneOf } from "../../draw/scene.ts";
import { drawSvg, drawToFit } from "../../draw/svg.ts";
import { pickOnBatch } from "../../execute/pick-on-batch.ts";
import { missedText } from "../../level/goal-words.ts";
import { type StudyMaps, withMaps } from "../../maps/study-maps.ts";
import { specUnder } from "../../maps/study-tables.ts";
import type { ExampleMap } from "../../result/evidence.ts";
import { presetAt } from "../../result/pareto-front.ts";
import type { FrontPoint } from "../../result/result.ts";
import { type Address, addressOf, openBatch, seedAt } from "../../sources/batch.ts";
import { sum } from "../../stats/averages.ts";
import { AnswerCache } from "../../store/answer-cache.ts";
import type { RunRecord } from "../../store/stored-record.ts";
import { type PresetWithSettings, presetOrBaseline } from "../../study/pickers.ts";
import { atAllSizes, TODAY } from "../../study/settings.ts";
import { pickersOf } from "../../tables/picker.ts";
import { missedBy, type Picks } from "../../tables/picks.ts";
import { type Blocks, type Card, card, command, group, notice, section, wideGrid } from "../blocks.ts";
import { changesPicks, type FinishedRun } from "../run/finished-run.ts";
import { type FrontPictures, pointsOnOffer } from "../run/pareto-front.ts";

// These keep the file small whatever the maps.
const PICTURES_BYTES = 1_200_000;
const FRONT_BYTES = 700_000;

const KINDS = {
  typical: "Typical maps",
  improved: "Picks that improved",
  worsened: "Picks that got worse",
  remaining: "The worst that remain",
} as const;

/** A pictured map under one preset, or why it is gone. */
type Found = { map: Survey; address: Address; missed: string[] } | { gone: string };

/** Finds some of a run's maps again, and what a preset's pick misses on each. */
async function recall(
  maps: StudyMaps,
  { inputs }: RunRecord,
  examples: ExampleMap[],
  played: PresetWithSettings,
): Promise<Map<ExampleMap, Found>> {
  const { study } = maps;
  const spec = specUnder(played.preset, study);
  const pickings = [{ pickers: pickersOf(played.preset), detail: {} }];
  const found = new Map<ExampleMap, Found>();
  for (const [index, source] of maps.sources.entries()) {
    const fromSource = examples.filter((example) => example.source === index);
    const recalled = await source.recall(
      inputs[index],
      fromSource.map(({ id }) => id),
      played.settings,
    );
    recalled.forEach(({ batch, gone }, at) => {
      const picks = batch && (pickOnBatch({ batch, spec, pickings }).picks[0] as Picks);
      const map = batch && picks?.keys.at(0) === fromSource[at].key && openBatch(batch, spec)(0).map;
      const missed = picks ? missedBy(picks, 0, study.goals) : [];
      found.set(fromSource[at], map ? { map, address: addressOf(batch, 0), missed } : { gone });
    });
  }
  return found;
}

export function picturesSection({ result, record, study, db, buckets }: FinishedRun): Promise<Blocks> {
  return withMaps(study, { cache: new AnswerCache(db, true) }, async (maps) => {
    const examples = buckets.flatMap(({ evidence }) => Object.values(evidence.examples).flat());
    const beforeAndAfter = [presetOrBaseline(study), presetOrBaseline(study, result.preset)];
    const found = await Promise.all(beforeAndAfter.map((played) => recall(maps, record, examples, played)));
    const reasons = new Set<string>();
    let bytesLeft = PICTURES_BYTES;

    function pictureCard(example: ExampleMap, tuned: boolean, label: string): Card | undefined {
      const recalled = found[+tuned].get(example) as Found;
      if ("gone" in recalled) return void reasons.add(recalled.gone);
      const { map, address, missed } = recalled;
      const svg = drawSvg(
        sceneOf(map, beforeAndAfter[+tuned].preset, seedAt(address)),
        captionOf(address, map.dungeon.rooms.length),
      );
      const fits = svg.text.length <= bytesLeft;
      if (fits) bytesLeft -= svg.text.length;
      const presetOptions = tuned ? ["--preset", result.run, ...dbOption(db)] : baselineOptions(study);
      return card(`${label}: ${missedText(missed) || "meets every goal"}`, [
        fits ? svg : "This picture is left out to keep the report small. The command below draws it.",
        command(commandLine(drawArguments(study, address, presetOptions))),
      ]);
    }

    const groups = buckets.flatMap((bucket) =>
      (Object.keys(KINDS) as (keyof typeof KINDS)[]).map((kind) => {
        const after = changesPicks(bucket) ? "Tuned" : "Untuned";
        const cards = (bucket.evidence.examples[kind] ?? []).flatMap((example) => {
          const both = [
            ...(kind === "remaining" || kind === "typical" ? [] : [pictureCard(example, false, "Before")]),
            pictureCard(example, true, after),
          ];
          return both.includes(undefined) ? [] : both;
        });
        return cards.length > 0 && group(`${KINDS[kind]}: ${bucket.title}`, wideGrid(cards));
      }),
    );
    const hasSettings = result.preset.buckets.some(({ settings }) => settings);
    const lead = groups.some(Boolean)
      ? `The typical maps are chosen at random from the test maps, and the others are the clearest cases. Each command draws its map again.${hasSettings ? " Where settings were tuned, one seed gives two different maps." : ""}`
      : reasons.size === 0 && "No test map has a final room to show.";
    const gone = reasons.size > 0 && notice(`Pictures are left out, because ${[...reasons].join(", and ")}.`);
    return section("Maps side by side", [gone, lead, groups]);
  });
}

export async function frontPictures(run: FinishedRun): Promise<FrontPictures> {
  const pictures: FrontPictures = new Map();
  const bytesEach = FRONT_BYTES / run.buckets.flatMap(pointsOnOffer).length;
  for (const bucket of run.buckets) {
    for (const point of pointsOnOffer(bucket)) {
      const maps = await typicalMaps(run, bucket.index, point);
      const fit = maps.filter((_, at) => sum(maps.slice(0, at + 1).map(({ svg }) => svg.text.length)) <= bytesEach);
      if (fit.length === 0) continue;
      const legend = legendFor(fit.map(({ scene }) => scene));
      pictures.set(point, markup`<div class="pair">${fit.map(({ svg }) => svg)}</div>${legend}`);
    }
  }
  return pictures;
}

/** The typical maps of one point of a bucket's front, as far as they can still be had. */
function typicalMaps({ result, record, db }: FinishedRun, bucket: number, point: FrontPoint) {
  const preset = presetAt(
    result,
    result.buckets.map((_, at) => (at === bucket ? point : undefined)),
  );
  return withMaps(record.study, { cache: new AnswerCache(db, true) }, async (maps) => {
    // Every bucket gets the point's settings, since a map may have been asked for at another's size.
    const found = await recall(maps, record, point.typical, {
      preset,
      settings: point.settings ? atAllSizes(point.settings) : TODAY,
    });
    return [...found.values()].flatMap((recalled) => {
      if ("gone" in recalled) return [];
      const scene = sceneOf(recalled.map, preset, seedAt(recalled.address));
      const title = captionOf(recalled.address, recalled.map.dungeon.rooms.length);
      return { scene, svg: drawToFit(scene, title, { width: 300, height: 300 }) };
    });
  });
}
