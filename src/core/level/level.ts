import { cellAt, NONE, pairKey } from "../base/dungeon.ts";
import { field } from "../base/fields.ts";
import { type Lock, NO_LOCK } from "../base/lock.ts";
import { linksOf } from "../layout/layout.ts";
import { mendLayout } from "../mend/mend.ts";
import { type Rules, tileKeysIn } from "../preset/rules.ts";
import { readMap } from "../read/map.ts";
import { type Fields, type int, isAbsent, isObject, type Json, type RoomId, sortedWholes } from "../runtime.ts";
import { candidatesOf } from "../survey/candidates.ts";
import { FACT_NAMES, factOf, lackOf, namedFactsOf } from "../survey/facts.ts";
import { mainPathTo } from "../survey/relations.ts";
import type { Sealing } from "../survey/sealing.ts";
import { openLayout, type Survey } from "../survey/survey.ts";
import { waysInto } from "../survey/ways-in.ts";
import type { Level, LevelCell, Link, RoomFacts } from "./answer.ts";
import { type Choice, choose } from "./choose.ts";
import { chooseStart } from "./choose-start.ts";
import { findDeadCells } from "./dead-cells.ts";
import type { DoorStyle } from "./door-style.ts";
import { hangDoors } from "./doors.ts";
import { findFaults } from "./faults.ts";
import { finishTiles } from "./finished-tiles.ts";
import { judgeLevel } from "./judge.ts";
import { lockedRooms, lockOnRoom, sealingOf } from "./placement.ts";
import { idOf, idsOf, placeRooms } from "./places.ts";
import { addRolesToJourneys } from "./role-journeys.ts";

// The phases in their order.

/** The level of one parsed map. */
export function levelOf(json: Json, rules: Rules, style: DoorStyle): Level {
  return buildLevel(chooseOn(json, rules), style);
}

function surveyOn(json: Json, rules: Rules): Survey {
  const hasTiles = isObject(json) && !isAbsent(field(json as Fields, "tiles"));
  const usual = tileKeysIn(rules, hasTiles);
  return chooseStart(mendLayout(openLayout(readMap(json, usual, [])), rules.mending), rules);
}

export function chooseOn(json: Json, rules: Rules): Choice {
  return choose(surveyOn(json, rules), rules);
}

export function buildLevel(choice: Choice, style: DoorStyle): Level {
  const { survey, rules, final, placement } = choice;
  const sealing = sealingOf(survey, placement);
  const { broken, missed } = judgeLevel(choice);
  const path = mainPathTo(survey, final);
  const roles: Record<string, RoomId[]> = {};
  for (let at = 0; at < rules.roles.length; at++) roles[rules.roles[at].name] = idsOf(survey, placement.rooms[1 + at]);
  const { dungeon } = survey;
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
    rooms: placeRooms(choice),
    doorways: hangDoors(choice, sealing, style),
    links: changedLinks(choice, sealing),
    deadCells: findDeadCells(survey, sealing),
    edits: dungeon.edits,
  };
  if (dungeon.tiles.length === 0) return level;
  const tiles = finishTiles(dungeon, level);
  level.tiles = tiles;
  level.origin = { x: dungeon.origin.x, y: dungeon.origin.y };
  return level;
}

/** The trusted links that are sealed or locked, each from the room outside. */
function changedLinks(choice: Choice, sealing: Sealing): Link[] {
  const { survey, final } = choice;
  const links: Link[] = [];
  if (survey.layout.links.length === 0) return links;
  for (const pair of sealing.links) links.push(linkBetween(survey, pair.one, pair.other, NO_LOCK));
  // Two rooms with the same lock may be linked to each other.
  const listed: Set<int> = new Set();
  for (const room of lockedRooms(choice.placement)) {
    for (const from of waysInto(survey, final, room).linked) {
      if (listed.has(pairKey(from, room))) continue;
      listed.add(pairKey(from, room));
      links.push(linkBetween(survey, from, room, lockOnRoom(choice.placement, room)));
    }
  }
  return links;
}

/** Without a lock it is sealed. */
function linkBetween(survey: Survey, from: int, to: int, lock: Lock): Link {
  const { layout } = survey;
  const changed: Link = { from: idOf(survey, from), to: idOf(survey, to), state: lock.id === "" ? "sealed" : "door" };
  if (lock.id !== "") {
    changed.lock = lock.names[0];
    changed.needs = lock.names;
  }
  const cells: LevelCell[] = [];
  for (const link of linksOf(layout, to)) {
    if (link.one !== from && link.other !== from) continue;
    for (const end of link.cells) {
      const { x, y } = cellAt(layout.grid, end);
      cells.push({ x, y });
    }
  }
  if (cells.length > 0) changed.cells = cells;
  return changed;
}

/** The facts of each reachable room of one parsed map, in the map's order. */
export function factsOfRooms(json: Json, rules: Rules): RoomFacts[] {
  const survey = surveyOn(json, rules);
  addRolesToJourneys(survey, rules.roles, survey.routes.order);
  const names: string[] = [];
  for (const fact of FACT_NAMES) if (lackOf(survey, [fact]) === "") names.push(fact);
  for (const fact of namedFactsOf(survey.dungeon)) names.push(fact);
  const candidates: Set<int> = new Set();
  for (const room of candidatesOf(survey, false)) candidates.add(room);
  const all: RoomFacts[] = [];
  for (const room of sortedWholes(survey.routes.order)) {
    const facts: Record<string, number> = {};
    for (const fact of names) facts[fact] = factOf(survey, fact)[room];
    all.push({ id: idOf(survey, room), candidate: candidates.has(room), facts });
  }
  return all;
}
