import { roomsOf } from "../base/request.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import { needsPlays } from "../evaluate/aims.ts";
import { Ledger } from "../evaluate/figures.ts";
import { pickersOf } from "../evaluate/picker.ts";
import type { Tally } from "../evaluate/tally.ts";
import type { Preset } from "../level/preset.ts";
import type { Watch } from "../maps/map-source.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { playedSide } from "../maps/study-maps.ts";
import { advisingFor } from "../maps/table-spec.ts";
import type { Plan } from "./plan.ts";

// A game takes its settings by the size that it asks for, and its picker by the size that it gets. These may differ.

/** For an untuned bucket, the tuned one in which most of the maps come out that are asked for at its sizes. */
export function lenderOf(plans: Plan[], bucket: number, buckets: { minRooms: number }[]): number | undefined {
  if (plans[bucket].method !== "untuned") return undefined;
  const counts = plans.map(({ train }) => {
    let count = 0;
    for (const { ids, keys } of train.flat())
      if (keys.length === 0) for (const id of ids) count += +(bucketIndex(buckets, roomsOf(id)) === bucket);
    return count;
  });
  const most = counts.indexOf(Math.max(...counts));
  return counts[most] > 0 && plans[most].method !== "untuned" ? most : undefined;
}

/** Tries a preset on the generators' test seeds. The tallies are by bucket, and then by source. */
export async function replay(preset: Preset, { maps, study, orders }: RunMaps, watch: Watch): Promise<Tally[][]> {
  const { goals } = study;
  const ledger = Ledger.open(study, { goals, pickers: pickersOf(preset), shapes: true });
  const side = {
    ...playedSide(study, preset, goals),
    advising: advisingFor(study, study.maps.test),
    plays: needsPlays(study) ? Infinity : 0,
  };
  const amount = { maps: study.maps.test, usual: study.maps.test, run: { orders, watch } };
  for await (const { source, sides } of maps.judgeFresh([side], amount)) ledger.addAll(source, sides[0].picks[0]);
  return ledger.tallies;
}
