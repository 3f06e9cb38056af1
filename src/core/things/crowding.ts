import { NONE } from "../base/numbers.ts";
import type { Fault } from "../base/output.ts";
import { quote } from "../base/text.ts";
import { cornerOf, faultAt, roomName } from "../faults/locate-fault.ts";
import { holds } from "../preset/condition.ts";
import type { RoleGoal } from "../preset/roles.ts";
import { cellFactNumber } from "../preset/things.ts";
import type { int } from "../runtime.ts";
import { areaOfCell, areasMeeting, cellsOfAreas } from "./areas.ts";
import { cellFact } from "./cell-facts.ts";
import type { Lottery, ThingSite } from "./draw-cells.ts";
import { VACANT } from "./occupancy.ts";
import { isTooNear } from "./spacing.ts";

/** How one kind fell short. */
export interface Crowding {
  wanted: int;
  /** The areas that ran out of cells, before any condition. So many of the things fit there, and so many more should have. */
  areas: int[];
  fitted: int;
  missing: int;
}

// What is to blame, where no condition is: a key of the kind's.
const BY_COUNT = "count";
const BY_APART = "apart";
const BY_SOLID = "solid";

export function crowdedFault(lottery: Lottery, crowding: Crowding, placed: int): Fault {
  const { site, kind } = lottery;
  const { survey } = site.areas.choice;
  const isInOneArea = kind.isPerRoom && crowding.areas.length === 1;
  const room = isInOneArea ? site.areas.roomOf[crowding.areas[0]] : survey.start;
  const cause = causeOfCrowding(lottery, crowding);
  const where = isInOneArea ? `${crowding.areas[0] === room ? "in" : "by"} ${roomName(survey, room)}, ` : "";
  const why = `${where}${crowdingReason(cause, site.areas.isOnCells)}`;
  const message = `only ${placed} of ${crowding.wanted} of the kind ${quote(kind.name)} fit: ${why}`;
  const fault = faultAt(survey, "crowded", room, cornerOf(survey.dungeon.rooms[room]), "");
  fault.message = message;
  fault.thing = kind.name;
  fault.cause = cause;
  return fault;
}

/** Whether a count for each room is not meant for these areas: `where` allows none of their free cells, or a passage has none. */
export function areLeftOut(lottery: Lottery, areas: int[]): boolean {
  const cause = causeOfCrowding(lottery, { wanted: 1, areas, fitted: 0, missing: 1 });
  return cause === BY_COUNT ? areas[0] >= lottery.site.layout.graph.rooms : cause !== BY_APART && cause !== BY_SOLID;
}

export function crowdingReason(cause: string, isOnCells: boolean): string {
  const places = isOnCells ? "cells" : "rooms";
  if (cause === BY_COUNT) return isOnCells ? "too few cells are free" : 'the level has no room that "in" names';
  if (cause === BY_APART) return `too few ${places} lie far enough apart`;
  return cause === BY_SOLID ? "more would block the way" : `too few ${places} meet ${cause}`;
}

/** The step that rules out the largest share of the cells that the steps before it leave, and the first on a tie. */
function causeOfCrowding(lottery: Lottery, crowding: Crowding): string {
  const { site, kind } = lottery;
  // Without cells one room takes any number, so only a step that leaves no room is to blame.
  const fitted = site.areas.isOnCells ? crowding.fitted : 0;
  let left: int[] = [];
  for (const here of cellsOfAreas(site.areas, crowding.areas)) if (site.occupancy[here] === VACANT) left.push(here);
  const causes: string[] = [BY_COUNT];
  // How many things there would be room for, before the first step and after each.
  const capacities: int[] = [site.areas.isOnCells ? fitted + crowding.missing : 1, fitted + left.length];
  for (const goal of kind.conditions) {
    left = cellsMeeting(site, crowding.areas, left, goal);
    causes.push(goal.text);
    capacities.push(fitted + left.length);
  }
  let farEnough = 0;
  for (const cell of left) if (kind.apart === 0 || !isTooNear(site.spacing, cell)) farEnough++;
  causes.push(BY_APART);
  capacities.push(fitted + farEnough);
  causes.push(BY_SOLID);
  capacities.push(fitted);
  let worst = 0;
  for (let step = 1; step < causes.length; step++) {
    if (capacities[step] === 0) break;
    if (capacities[step + 1] / capacities[step] < capacities[worst + 1] / capacities[worst]) worst = step;
  }
  return causes[worst];
}

function cellsMeeting(site: ThingSite, areas: int[], cells: int[], goal: RoleGoal): int[] {
  const fact = cellFactNumber(goal.fact, goal.about);
  const meeting: Set<int> = new Set();
  if (fact === NONE) for (const area of areasMeeting(site.areas, areas, goal)) meeting.add(area);
  const left: int[] = [];
  for (const here of cells) {
    if (fact === NONE) {
      if (meeting.has(areaOfCell(site.areas, here))) left.push(here);
    } else if (holds(cellFact(site.facts, fact, here), goal.condition)) left.push(here);
  }
  return left;
}
