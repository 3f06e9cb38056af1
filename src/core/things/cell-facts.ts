import { cellAt } from "../base/geometry.ts";
import { NONE, NOT_YET } from "../base/numbers.ts";
import { ASIDE, CLEARANCE, PROGRESS, SEEN, STEPS } from "../facts/facts.ts";
import { stepsAt, type Walker, type WalkOptions, walkFrom } from "../facts/walker.ts";
import type { Choice } from "../final-room/choose.ts";
import { spotPosition } from "../finish/level-rooms.ts";
import type { Layout } from "../layout/layout.ts";
import { anyInCorridors } from "../preset/things.ts";
import type { int } from "../runtime.ts";
import type { Sealing } from "../sealing/sealing.ts";
import { UNREACHED } from "../survey/routes.ts";
import { measureClearances } from "./clearance.ts";
import { isInSight } from "./sight.ts";

/** The facts of a finished level's cells. Each is measured when it is first asked for, and the things do not change it. */
export interface CellFacts {
  choice: Choice;
  layout: Layout;
  sealing: Sealing;
  occupancy: Int32Array;
  /** The position of the player's spot. */
  player: int;
  /** The walk from there, and then the one to the final room's spot, as far as they have been needed. */
  walks: Walker[];
  /** The steps between those two spots. */
  wayLength: int;
  clearances: Int32Array;
  largestClearance: int;
}

export function cellFactsOf(choice: Choice, sealing: Sealing, occupancy: Int32Array, player: int): CellFacts {
  const { layout } = choice.survey;
  return {
    choice,
    layout,
    sealing,
    occupancy,
    player,
    walks: [],
    wayLength: 0,
    clearances: NOT_YET,
    largestClearance: 1,
  };
}

/** One of the CELL_FACTS, at a position on the floor. */
export function cellFact(facts: CellFacts, fact: int, here: int): number {
  if (fact === SEEN) return isInSight(facts.layout, facts.occupancy, facts.player, here) ? 1 : 0;
  if (fact === CLEARANCE) {
    if (facts.clearances.length === 0) addClearances(facts);
    return facts.clearances[here];
  }
  const { walks } = facts;
  if (walks.length === 0) addWalk(facts, facts.choice.survey.start);
  const steps = stepsAt(walks[0], here);
  if (steps === UNREACHED) return fact === PROGRESS ? 0 : Infinity;
  const { wayLength } = facts;
  if (fact === STEPS || wayLength <= 0) return fact === PROGRESS ? 0 : steps;
  if (walks.length === 1) addWalk(facts, facts.choice.final);
  const onward = stepsAt(walks[1], here);
  // A visit goes off the way and back, so it adds twice the steps aside. From some cells a one-way door leaves no way back.
  const aside: number = onward === UNREACHED ? steps - wayLength : (steps + onward - wayLength) / 2;
  const along: number = Math.max(0, Math.min(steps, steps - aside));
  return fact === PROGRESS ? Math.min(1, along / wayLength) : steps - along;
}

/** What a fact that has been measured is divided by, to weigh like the others. */
export function unitOfCellFact(facts: CellFacts, fact: int): int {
  if (fact === CLEARANCE) return facts.largestClearance;
  return fact === STEPS || fact === ASIDE ? Math.max(1, facts.wayLength) : 1;
}

/** Walks the finished level from the start's spot, or back from the final room's. */
function addWalk(facts: CellFacts, room: int): void {
  const { choice, layout, sealing } = facts;
  const isBackward = room === choice.final;
  const options: WalkOptions = {
    sealed: sealing.doorways,
    dropped: sealing.player.barred,
    isBackward,
    visitsPassages: anyInCorridors(choice.rules.things),
  };
  const origin = isBackward ? spotPosition(layout, room) : facts.player;
  const walk = walkFrom(layout, room, cellAt(layout.grid, origin), options);
  facts.walks.push(walk);
  if (!isBackward && choice.final !== NONE) facts.wayLength = stepsAt(walk, spotPosition(layout, choice.final));
}

function addClearances(facts: CellFacts): void {
  const clearances = measureClearances(facts.layout.grid, facts.occupancy);
  facts.clearances = clearances;
  for (const side of clearances) if (side > facts.largestClearance) facts.largestClearance = side;
}
