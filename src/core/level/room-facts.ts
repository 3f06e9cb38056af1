import type { RoomFacts } from "../base/output.ts";
import { FACT_NAMES, factOf, JOURNEY, lackOf, namedFactsOf } from "../facts/facts.ts";
import type { Rules } from "../preset/parsed-preset.ts";
import { journeysAsFinal } from "../roles/role-journeys.ts";
import { type int, type Json, sortedWholes } from "../runtime.ts";
import { candidateRoomsOf } from "../sealing/candidate-rooms.ts";
import { idOf } from "../survey/survey.ts";
import { surveyOn } from "./level.ts";

/** The facts of each reachable room of one parsed map, in the map's order. */
export function factsOfRooms(json: Json, rules: Rules): RoomFacts[] {
  const survey = surveyOn(json, rules);
  const journeys = journeysAsFinal(survey, rules.roles, survey.routes.order, new Map());
  const names: string[] = [];
  for (const fact of FACT_NAMES) if (lackOf(survey, [fact]) === "") names.push(fact);
  for (const fact of namedFactsOf(survey.dungeon)) names.push(fact);
  const candidates: Set<int> = new Set();
  for (const room of candidateRoomsOf(survey, false)) candidates.add(room);
  const all: RoomFacts[] = [];
  for (const room of sortedWholes(survey.routes.order)) {
    const facts: Record<string, number> = {};
    for (const fact of names) facts[fact] = fact === JOURNEY ? journeys[room] : factOf(survey, fact)[room];
    all.push({ id: idOf(survey, room), candidate: candidates.has(room), facts });
  }
  return all;
}
