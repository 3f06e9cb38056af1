import { GOALS } from "../core/preset/goals.ts";
import type { Survey } from "../core/survey/survey.ts";
import { captionOf } from "../draw/caption.ts";
import { type Content, type Markup, markup } from "../draw/markup.ts";
import { type Scene, sceneOf } from "../draw/scene.ts";
import { drawSvg, drawToFit } from "../draw/svg.ts";
import { pickOnBatch } from "../execute/pick-on-batch.ts";
import { missedText } from "../level/goals.ts";
import { type StudyMaps, withMaps } from "../maps/study-maps.ts";
import { specUnder } from "../maps/study-tables.ts";
import type { ExampleMap } from "../result/evidence.ts";
import { presetAt } from "../result/front.ts";
import type { BucketResult, FrontPoint, RunResult } from "../result/result.ts";
import { type Address, addressOf, openBatch } from "../sources/batch.ts";
import { KeptMaps } from "../store/kept-maps.ts";
import type { RunRecord } from "../store/stored-record.ts";
import { type PresetWithSettings, presetOrBaseline } from "../study/pickers.ts";
import { atAllSizes, TODAY } from "../study/settings.ts";
import { pickersOf } from "../tables/picker.ts";
import type { Picks } from "../tables/picks.ts";
import { missedBy } from "../tables/picks.ts";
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
  examples: ExampleMap[],
  side: PresetWithSettings,
): Promise<Map<ExampleMap, Found>> {
  const { study } = maps;
  const spec = specUnder(side.preset, study);
  const found = new Map<ExampleMap, Found>();
  for (const [index, source] of maps.sources.entries()) {
    const own = examples.filter((example) => example.source === index);
    const recalled = await source.recall(
      inputs[index],
      own.map(({ id }) => id),
      side.settings,
    );
    recalled.forEach(({ batch, gone }, at) => {
      const picks =
        batch &&
        (pickOnBatch({ batch, spec, pickings: [{ pickers: pickersOf(side.preset), detail: {} }] }).picks[0] as Picks);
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
    const sides = [presetOrBaseline(study), presetOrBaseline(study, result.preset)];
    const found = await Promise.all(sides.map((side) => recall(maps, record, examples, side)));
    const reasons = new Set<string>();
    let bytesLeft = PICTURES_BYTES;

    function picture(example: ExampleMap, tuned: boolean, label: string): Content {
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
