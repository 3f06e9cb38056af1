import { present } from "../base/collections.ts";
import { plural } from "../base/wording.ts";
import type { ThinReading } from "../level/looks-thin.ts";
import { sum } from "../stats/averages.ts";
import type { RatedAdvice } from "./advice.ts";
import { countFallText } from "./advice.ts";
import { bracketed } from "./which-maps.ts";

/** What reading a source's maps with thin walls would gain, summed over so many `maps` that look as if they had them. */
export interface ThinGain extends ThinReading {
  maps: number;
}

/** The gain, if most of so many `maps` look thin-walled and are the better for it. */
export function thinGainOf(readings: ThinReading[], maps: number): ThinGain | undefined {
  if (readings.length <= maps / 2) return undefined;
  const [bad, unsound, doorless] = (["bad", "unsound", "doorless"] as const).map(
    (figure) => [0, 1].map((at) => sum(readings.map((reading) => reading[figure][at]))) as [number, number],
  );
  const gains = bad[1] <= bad[0] && [bad, unsound, doorless].some(([now, thin]) => thin < now);
  return gains ? { sign: readings[0].sign, maps: readings.length, bad, unsound, doorless } : undefined;
}

const SIGNS = {
  "wall to wall": "Most rooms stand wall to wall",
  "along walls": "Many corridors run along the walls of rooms",
};

export function thinWallsAdvice({ sign, maps, bad, unsound, doorless }: ThinGain, where: string): RatedAdvice {
  const gains = present([
    countFallText("bad maps", bad),
    countFallText("unsound doorways", unsound),
    countFallText("ways that hold no door", doorless),
  ]);
  return {
    subject: "thinWalls",
    // If it holds, all other figures are about another game.
    importance: Number.MAX_SAFE_INTEGER,
    text:
      `${SIGNS[sign]}${bracketed(where)}, as if walls were thin. On ${plural(maps, "map")}, reading them so would bring ` +
      `${gains.join(", and ")}, with no cell changed. If the game builds its walls on the edges of cells, add to the source or the map:`,
    line: "thinWalls: true",
  };
}
