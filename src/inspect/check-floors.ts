import type { FloorFigures } from "../floors/play-descent.ts";
import { playDescent } from "../floors/play-descent.ts";
import { presetOnFloor } from "../level/floor-presets.ts";
import type { Preset } from "../level/preset.ts";
import type { StudyMaps } from "../maps/study-maps.ts";
import { sum } from "../stats/averages.ts";
import { studyOnFloor } from "../study/study.ts";
import { check, USUAL_MAPS } from "./check.ts";
import { tryBot } from "./try-bot.ts";

/** So many games go from the first floor to the last, to show that the bot can play each. */
const GAMES = 6;

interface CheckWanted {
  maps?: number;
  floor?: number;
}

/** All that `check` finds. Unless a `floor` is named, a study's floors are each measured, and the worst is explained. */
export async function checkStudy(maps: StudyMaps, given: Preset | undefined, { maps: count, floor }: CheckWanted) {
  const floors =
    maps.study.floors && floor === undefined
      ? await playDescent(maps, given, { split: "fresh", levels: count ?? USUAL_MAPS, plays: GAMES })
      : undefined;
  const explained = floors ? worstOf(floors) : floor;
  const study = studyOnFloor(maps.study, explained);
  const ofFloor = maps.study.floors ? maps.ofFloor(study) : maps;
  const preset = given && presetOnFloor(given, explained);
  const checked = await check(ofFloor, preset, count);
  // Only the first floor can be played without a hero from the one above.
  return {
    ...checked,
    study,
    floors,
    bot: await tryBot(maps, given && presetOnFloor(given, maps.study.floor ?? floor)),
  };
}

/** The floor with the most bad maps and crowded things or, among equals, the deepest. */
function worstOf(floors: FloorFigures[]): number {
  const trouble = ({ loss, things }: FloorFigures) => loss.mean + sum(things.map(({ crowded }) => crowded));
  return floors.reduce((worst, other) => (trouble(other) >= trouble(worst) ? other : worst)).floor;
}
