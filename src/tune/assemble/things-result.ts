import { ThingTally } from "../../advice/thing-tally.ts";
import type { Preset } from "../../level/preset.ts";
import type { Amount } from "../../maps/map-source.ts";
import type { RunMaps } from "../../maps/run-maps.ts";
import { asShipped, type PresetCandidate } from "../../measure/candidate.ts";
import { type FreshChunk, FreshMaps } from "../../measure/fresh-maps.ts";
import { measure } from "../../measure/measure.ts";
import type { ThingResult } from "../../result/result.ts";
import { addressOf } from "../../sources/batch.ts";

const MAPS_TO_COUNT_ON = 200;

/** How a preset's things fit on the first test maps, or on the first saved ones. */
export async function thingsResult(
  preset: Preset,
  { maps, study }: RunMaps,
  run: Amount["run"],
): Promise<ThingResult[] | undefined> {
  if (!preset.things) return undefined;
  const candidate: PresetCandidate = { ...asShipped(study, preset), countsThings: preset, record: {}, plays: 0 };
  const count = Math.min(MAPS_TO_COUNT_ON, study.maps.test);
  const tally = new ThingTally();
  await measure<PresetCandidate, FreshChunk>([candidate], new FreshMaps(maps, { maps: count, usual: count, run }), {
    onChunk({ batches: [batch] }, pickedBy) {
      for (const [map, things] of pickedBy(candidate).things?.entries() ?? [])
        if (things) tally.add(things, addressOf(batch, map));
    },
  });
  return tally.figures.map(({ address: _, ...figures }) => figures);
}
