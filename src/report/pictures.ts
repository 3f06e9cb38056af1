import { GOALS } from "../core/preset/goals.ts";
import type { Survey } from "../core/survey/survey.ts";
import { captionOf } from "../draw/caption.ts";
import { type Content, type Markup, markup } from "../draw/markup.ts";
import type { Scene } from "../draw/scene.ts";
import { sceneOf } from "../draw/scene.ts";
import { drawSvg, drawToFit } from "../draw/svg.ts";
import { presetAt } from "../evaluate/front.ts";
import { missedBy } from "../evaluate/judge.ts";
import { pickersOf } from "../evaluate/picker.ts";
import type { BucketResult, FrontPoint, Pictured, RunResult } from "../evaluate/result.ts";
import { judgeBatch } from "../execute/judge-batch.ts";
import { missedText } from "../level/goals.ts";
import type { Side } from "../maps/study-maps.ts";
import { type StudyMaps, sideOf, withMaps } from "../maps/study-maps.ts";
import { specUnder } from "../maps/table-spec.ts";
import type { Address } from "../sources/batch.ts";
import { addressOf, openBatch } from "../sources/batch.ts";
import { KeptMaps } from "../store/kept-maps.ts";
import type { RunRecord } from "../store/stored-record.ts";
import { atAllSizes, TODAY } from "../study/settings.ts";
import { baselineOptions, commandLine, dbOption, drawArguments } from "./commands.ts";
import { bucketTitle } from "./ladder.ts";
import { card, command, grid, notice, paragraph, type Section, subheading } from "./page.ts";

/** Keeps the file small whatever the maps. */
const PICTURES_BYTES = 1_200_000;

const KINDS = {
  typical: "Typical maps",
  improved: "Picks that improved",
  worsened: "Picks that got worse",
  remaining: "The worst that remain",
} as const;

/** A pictured map under one preset, or why it is gone. */
type Found = { map: Survey; address: Address; missed: string[] } | { gone: string };

/** Finds some of a run's maps again, and what a side's pick misses on each. */
async function recall(
  maps: StudyMaps,
  { inputs }: RunRecord,
  examples: Pictured[],
  side: Side,
): Promise<Map<Pictured, Found>> {
  const { study } = maps;
  const spec = specUnder(side.preset, study);
  const found = new Map<Pictured, Found>();
  for (const [index, source] of maps.sources.entries()) {
    const own = examples.filter((example) => example.source === index);
    const recalled = await source.recall(
      inputs[index],
      own.map(({ id }) => id),
      side.settings,
    );
    recalled.forEach(({ batch, gone }, at) => {
      const picks = batch && judgeBatch({ batch, spec, ways: [{ pickers: pickersOf(side.preset) }] }).picks[0];
      const map = batch && picks?.keys.at(0) === own[at].key && openBatch(batch, spec)(0).map;
      const missed = picks ? missedBy(picks, 0, study.goals) : [];
      found.set(own[at], map ? { map, address: addressOf(batch, 0), missed } : { gone });
    });
  }
  return found;
}

export function mapsSection(result: RunResult, record: RunRecord, db: string): Promise<Section> {
  const { study } = record;
  return withMaps(study, { kept: new KeptMaps(db, true) }, async (maps) => {
    const examples = result.buckets.flatMap(({ evidence }) => Object.values(evidence?.examples ?? {}).flat());
    const sides = [sideOf(study), sideOf(study, result.preset)];
    const found = await Promise.all(sides.map((side) => recall(maps, record, examples, side)));
    const reasons = new Set<string>();
    let bytesLeft = PICTURES_BYTES;

    function picture(example: Pictured, tuned: boolean, label: string): Content {
      const own = found[+tuned].get(example) as Found;
      if ("gone" in own) return void reasons.add(own.gone);
      const { map, address, missed } = own;
      const svg = drawSvg(sceneOf(map, sides[+tuned].preset), captionOf(address, map.dungeon.rooms.length));
      const fits = svg.text.length <= bytesLeft;
      if (fits) bytesLeft -= svg.text.length;
      return card(`${label}: ${missedText(missed) || "meets every goal"}`, [
        fits ? svg : paragraph("This picture is left out to keep the report small. The command below draws it."),
        command(
          commandLine(
            drawArguments(study, address, tuned ? ["--preset", result.run, ...dbOption(db)] : baselineOptions(study)),
          ),
        ),
      ]);
    }

    const blocks = result.buckets.flatMap((bucket) =>
      (Object.keys(KINDS) as (keyof typeof KINDS)[]).map((kind) => {
        const after = bucket.verdict === "better" || bucket.rule.includes(GOALS) ? "Tuned" : "Untuned";
        const cards = (bucket.evidence?.examples[kind] ?? []).flatMap((example) => {
          const both = [
            ...(kind === "remaining" || kind === "typical" ? [] : [picture(example, false, "Before")]),
            picture(example, true, after),
          ];
          return both.includes(undefined) ? [] : both;
        });
        return cards.length > 0 && [subheading(`${KINDS[kind]}: ${bucketTitle(result, bucket)}`), grid(cards, true)];
      }),
    );
    const regenerated =
      result.preset.buckets.some(({ settings }) => settings) &&
      " Where settings were tuned, one seed gives two different maps.";
    const lead = blocks.some(Boolean)
      ? markup`The typical maps are drawn by lot from the test maps, and the others are the clearest cases. Each command draws its map again.${regenerated}`
      : reasons.size === 0 && "No test map has a final room to show.";
    const gone = reasons.size > 0 && notice(`Pictures are left out, because ${[...reasons].join(", and ")}.`);
    return { title: "Maps side by side", body: [gone, lead && paragraph(lead), blocks] };
  });
}

/** The typical maps of one point of a front, as far as they can still be had. */
export function pointPictures(
  result: RunResult,
  record: RunRecord,
  db: string,
  bucket: BucketResult,
  point: FrontPoint,
): Promise<{ scene: Scene; svg: Markup }[]> {
  const preset = presetAt(
    result,
    result.buckets.map((own) => (own === bucket ? point : undefined)),
  );
  return withMaps(record.study, { kept: new KeptMaps(db, true) }, async (maps) => {
    // Every bucket gets the point's settings, since a map may have been asked for at another's size.
    const found = await recall(maps, record, point.typical, {
      preset,
      settings: point.settings ? atAllSizes(point.settings) : TODAY,
    });
    return [...found.values()].flatMap((own) => {
      if ("gone" in own) return [];
      const scene = sceneOf(own.map, preset);
      return {
        scene,
        svg: drawToFit(scene, captionOf(own.address, own.map.dungeon.rooms.length), { width: 300, height: 300 }),
      };
    });
  });
}
