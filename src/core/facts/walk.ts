import { NONE } from "../base/numbers.ts";
import { NO_NODES } from "../layout/graph.ts";
import { middleCell } from "../layout/shapes.ts";
import { numbers, whole } from "../runtime.ts";
import { entrancesOf } from "../survey/entrances.ts";
import type { Survey } from "../survey/survey.ts";
import { inOwnSteps, stepsToDoorway, type WalkOptions, walkFrom } from "./walker.ts";

const AS_GENERATED: WalkOptions = { sealed: [], dropped: NO_NODES, isBackward: false, visitsPassages: false };

/**
 * For each room, the fewest steps from the start's centre cell to its entrance, on the floor as generated.
 * A room that is entered through an opening or by a link counts to its nearest cell.
 */
export function measureWalks(survey: Survey): Float64Array {
  const { layout, start } = survey;
  if (!layout.geometry) return numbers(layout.graph.rooms, 0);
  const walker = walkFrom(layout, start, middleCell(layout.grid, start, layout.boxes[start]), AS_GENERATED);
  const { entered } = walker;
  entered[start] = 0;
  const entrances = entrancesOf(survey);
  for (let room = 0; room < entered.length; room++) {
    const steps = entrances[room] === NONE ? whole(entered[room]) : stepsToDoorway(walker, entrances[room]) - 1;
    entered[room] = inOwnSteps(layout.grid, steps);
  }
  return entered;
}
