import { NONE } from "../base/dungeon.ts";
import { quote } from "../base/text.ts";
import type { Rules } from "../preset/rules.ts";
import { readMap } from "../read/map.ts";
import {
  asRoomId,
  InputError,
  type int,
  isAbsent,
  isWhole,
  type Json,
  type RoomId,
  refusalIn,
  sortedWholes,
} from "../runtime.ts";
import { FACT_NAMES, factOf, lackOf, valueFactsOf } from "../survey/facts.ts";
import { candidatesOf, noSealing, type Sealing, seal } from "../survey/sealing.ts";
import { type Survey, surveyOf } from "../survey/survey.ts";
import type { Level, Link, RoomFacts } from "./answer.ts";
import { type Choice, choose } from "./choose.ts";
import { type DoorStyle, hangDoors } from "./doors.ts";
import { findFaults } from "./faults.ts";
import { judgeLevel } from "./judge.ts";
import { waysInto } from "./locks.ts";

// The phases in their order, and the calls that each language offers under its own names.

/** The level of one parsed map. */
export function levelOf(json: Json, rules: Rules, style: DoorStyle): Level {
  return buildLevel(chooseOn(json, rules), style);
}

function chooseOn(json: Json, rules: Rules): Choice {
  const dungeon = readMap(json, []);
  return choose(surveyOf(dungeon, rules.special), rules);
}

export function buildLevel(choice: Choice, style: DoorStyle): Level {
  const { survey, rules, final, placement } = choice;
  const sealing = final === NONE ? noSealing() : seal(survey, final);
  const path = mainPathTo(survey, final);
  const roles: Record<string, RoomId[]> = {};
  for (let at = 0; at < rules.roles.length; at++) roles[rules.roles[at].name] = idsOf(survey, placement.rooms[1 + at]);
  return {
    finalRoom: final === NONE ? null : idOf(survey, final),
    entranceFrom: final === NONE ? null : idOf(survey, survey.routes.parent[final]),
    bucket: choice.bucket.name,
    missed: judgeLevel(choice).missed,
    skipped: choice.skipped,
    roles,
    mainPath: idsOf(survey, path),
    faults: findFaults(survey, final),
    doorways: hangDoors(choice, sealing, style),
    links: changedLinks(choice, sealing),
  };
}

function mainPathTo(survey: Survey, final: int): int[] {
  const path: int[] = [];
  let room = final;
  while (room !== NONE) {
    path.push(room);
    room = survey.routes.parent[room];
  }
  path.reverse();
  return path;
}

function idOf(survey: Survey, room: int): RoomId {
  return asRoomId(survey.dungeon.rooms[room].id);
}

function idsOf(survey: Survey, rooms: int[]): RoomId[] {
  const ids: RoomId[] = [];
  for (const room of rooms) ids.push(idOf(survey, room));
  return ids;
}

/** The trusted links that are sealed or locked, each from the room outside. */
function changedLinks(choice: Choice, sealing: Sealing): Link[] {
  const { survey, final } = choice;
  const links: Link[] = [];
  if (survey.layout.links.length === 0) return links;
  for (const pair of sealing.links)
    links.push({ from: idOf(survey, pair.one), to: idOf(survey, pair.other), state: "sealed" });
  for (const lock of choice.placement.locks) {
    for (const room of lock.rooms) {
      for (const from of waysInto(survey, final, room).linked)
        links.push({ from: idOf(survey, from), to: idOf(survey, room), state: "door", lock: lock.key });
    }
  }
  return links;
}

export const USUAL_ATTEMPTS = 100;

/** Gives the game's own map for an attempt, counted from 0, or null. */
export type Generate = (attempt: int) => Json;
/** Gives the game's own map as JSON. */
export type AsJson = (map: Json) => Json;

export interface Attempts {
  /** The best, as the generator gave it. */
  map: Json;
  level: Level;
  /** How many times the generator was called. */
  count: int;
}

/**
 * Makes maps until one meets every goal. If the attempts run out it gives the least bad. A map that is null or cannot be
 * read is a spent attempt.
 */
export function bestOfAttempts(
  generate: Generate,
  asJson: AsJson,
  most: Json,
  rules: Rules,
  style: DoorStyle,
): Attempts {
  if (!isAbsent(most) && (!isWhole(most) || (most as number) < 1))
    throw new InputError(`attempts is a whole number from 1, not ${quote(most)}.`);
  const limit: number = isAbsent(most) ? USUAL_ATTEMPTS : (most as number);
  // The best choice so far, if there is one.
  let best: Choice[] = [];
  let bestMap: Json = null;
  let least = Infinity;
  let problem = "";
  let count = 0;
  while (count < limit && least > 0) {
    const map = generate(count);
    count++;
    const chosen: Choice[] = [];
    try {
      chosen.push(chooseOn(asJson(map), rules));
    } catch (error) {
      problem = refusalIn(error);
      continue;
    }
    const { cost } = judgeLevel(chosen[0]);
    if (best.length > 0 && cost >= least) continue;
    best = chosen;
    bestMap = map;
    least = cost;
  }
  if (best.length === 0) throw new InputError(`no attempt of ${count} gave a usable map. The last: ${problem}`);
  return { map: bestMap, level: buildLevel(best[0], style), count };
}

/** The facts of each reachable room of one parsed map, in the map's order. */
export function factsOfRooms(json: Json, rules: Rules): RoomFacts[] {
  const survey = surveyOf(readMap(json, []), rules.special);
  const names: string[] = [];
  for (const fact of FACT_NAMES) if (lackOf(survey, [fact]) === "") names.push(fact);
  for (const fact of valueFactsOf(survey.dungeon)) names.push(fact);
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
