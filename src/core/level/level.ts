import { field } from "../base/fields.ts";
import { NONE } from "../base/numbers.ts";
import type { Level } from "../base/output.ts";
import { mainPathTo } from "../facts/relations.ts";
import { findFaults } from "../faults/find-faults.ts";
import { type Choice, choose } from "../final-room/choose.ts";
import { shortfallOf } from "../final-room/shortfall.ts";
import { changedLinks } from "../finish/changed-links.ts";
import { findDeadCells, ownCellsAmong } from "../finish/dead-cells.ts";
import type { DoorStyle } from "../finish/door-style.ts";
import { hangDoors } from "../finish/doors.ts";
import { finishTiles } from "../finish/finished-tiles.ts";
import { levelEdits } from "../finish/level-edits.ts";
import { levelRoomsOf } from "../finish/level-rooms.ts";
import { levelWalls } from "../finish/level-walls.ts";
import { openLayout } from "../layout/build-layout.ts";
import { mendLayout } from "../mend/mend.ts";
import { mapOptionsIn, type Rules } from "../preset/parsed-preset.ts";
import { readMap } from "../read/read-map.ts";
import { sealingOf } from "../roles/placement.ts";
import { type Fields, isAbsent, isObject, type Json, type RoomId } from "../runtime.ts";
import { chooseStart } from "../start/choose-start.ts";
import { idOf, idsOf, type Survey } from "../survey/survey.ts";
import { placeThings } from "../things/place-things.ts";

// The phases in their order. Each has a folder beside this one.

/** The level of one parsed map. The `seed` is for its things, and may be absent. */
export function levelOf(json: Json, rules: Rules, style: DoorStyle, seed: Json): Level {
  return buildLevel(chooseOn(json, rules), style, seed);
}

/** The phases up to the start: read the map, lay it out, mend it, and survey it from its start. */
export function surveyOn(json: Json, rules: Rules): Survey {
  const hasTiles =
    isObject(json) && !(isAbsent(field(json as Fields, "tiles")) && isAbsent(field(json as Fields, "layers")));
  const dungeon = readMap(json, mapOptionsIn(rules, hasTiles), []);
  const layout = mendLayout(openLayout(dungeon), rules.mending);
  return chooseStart(layout, rules);
}

/** The phases up to the final room and the roles. That is enough to tell what the level would miss. */
export function chooseOn(json: Json, rules: Rules): Choice {
  return choose(surveyOn(json, rules), rules);
}

/** The last phases: seal the final room, list the faults, hang the doors, finish the tiles and place the things. */
export function buildLevel(choice: Choice, style: DoorStyle, seed: Json): Level {
  const { survey, rules, final, placement } = choice;
  const sealing = sealingOf(survey, placement);
  const { broken, missed } = shortfallOf(choice);
  const path = mainPathTo(survey, final);
  const roles: Record<string, RoomId[]> = {};
  for (let at = 0; at < rules.roles.length; at++) roles[rules.roles[at].name] = idsOf(survey, placement.rooms[1 + at]);
  const { dungeon, layout } = survey;
  const dead = findDeadCells(survey, sealing);
  const level: Level = {
    start: idOf(survey, survey.start),
    finalRoom: final === NONE ? null : idOf(survey, final),
    entranceFrom: final === NONE ? null : idOf(survey, survey.routes.parent[final]),
    bucket: choice.bucket.name,
    missed,
    skipped: choice.skipped,
    roles,
    mainPath: idsOf(survey, path),
    faults: findFaults(choice, broken),
    rooms: levelRoomsOf(choice),
    doorways: hangDoors(choice, sealing, style),
    links: changedLinks(choice, sealing),
    deadCells: ownCellsAmong(layout, dead),
    edits: levelEdits(layout),
  };
  if (dungeon.tiles.length > 0) finishTiles(layout, sealing, dead, level);
  if (dungeon.thinWalls) level.walls = levelWalls(layout, sealing, dead);
  if (rules.things.length > 0) placeThings(choice, sealing, dead, level, seed);
  return level;
}
