import { EAST_OF, SOUTH_OF } from "../base/geometry.ts";
import { lowerCase } from "../base/letter-case.ts";
import { matchName } from "../base/names.ts";
import { roundedTo } from "../base/numbers.ts";
import type { Door, PlacedDoorway } from "../base/output.ts";
import { isFiniteNumber, quote, textOf, trimmed } from "../base/text.ts";
import type { int } from "../runtime.ts";
import {
  type Fields,
  InputError,
  isAbsent,
  isObject,
  isWhole,
  type Json,
  refusalIn,
  withTextKeys,
} from "../runtime.ts";

export interface DoorStyle {
  /** In metres: the side of a cell, how much narrower than its opening a collider is, and how thick. */
  cellSize: number;
  clearance: number;
  thickness: number;
  /** The width of a collider for one cell. */
  narrowestCollider: number;
  /** Whether a cell is whole metres, so that no centre needs rounding. */
  isExact: boolean;
  /** "open" or "door", by room type. `start` is the start room and `default` all the others. */
  states: Map<string, string>;
}

const THICKNESS_IN_CELLS = 0.1;
/** Lengths are given to the micrometre. */
const PARTS_OF_METRE = 1_000_000;

/** The style for a call's options, any of which may be absent. */
export function doorStyleOf(cellSize: Json, clearance: Json, doors: Json): DoorStyle {
  const side: Json = isAbsent(cellSize) ? 1 : cellSize;
  const gap: Json = isAbsent(clearance) ? 0.03 : clearance;
  if (!isFiniteNumber(side) || !isFiniteNumber(gap) || (gap as number) < 0 || (side as number) <= (gap as number)) {
    const least = `the door clearance (${quote(gap)} m)`;
    throw new InputError(`the cell size (${quote(side)} m) must be larger than ${least}.`);
  }
  const states: Map<string, string> = new Map();
  states.set("start", "open");
  states.set("default", "door");
  if (!isAbsent(doors) && !isObject(doors))
    throw new InputError(`doors has "open" or "door" by room type, as in { "shop": "open" }, not ${quote(doors)}.`);
  const given: Fields = isObject(doors) ? withTextKeys(doors as Fields) : {};
  for (const type in given) {
    const state = textOf(given[type]);
    const name = lowerCase(trimmed(type));
    try {
      states.set(name, matchName("state", state, ["open", "door"]));
    } catch (error) {
      throw new InputError(`doors: ${quote(type)}: ${refusalIn(error)}`);
    }
  }
  const thickness = roundedTo(THICKNESS_IN_CELLS * (side as number), PARTS_OF_METRE);
  const narrowestCollider = roundedTo((side as number) - (gap as number), PARTS_OF_METRE);
  return {
    cellSize: side as number,
    clearance: gap as number,
    thickness,
    narrowestCollider,
    isExact: isWhole(side),
    states,
  };
}

/** A door stands in the middle of its doorway's cells or, if it `isOnEdge`, on their edge toward the room. */
export function doorIn(doorway: PlacedDoorway, side: int, isOnEdge: boolean, swings: boolean, style: DoorStyle): Door {
  const { cellSize, clearance, thickness } = style;
  const { width } = doorway;
  const isEastward = (side & 1) === 0;
  // In half cells.
  const east = isEastward ? width : isOnEdge ? 1 + EAST_OF[side] : 1;
  const south = !isEastward ? width : isOnEdge ? 1 + SOUTH_OF[side] : 1;
  const x = (doorway.x + east / 2) * cellSize;
  const y = (doorway.y + south / 2) * cellSize;
  return {
    centre: style.isExact ? { x, y } : { x: roundedTo(x, PARTS_OF_METRE), y: roundedTo(y, PARTS_OF_METRE) },
    yaw: 90 * side,
    swing: swings ? "out" : "slide",
    collider: {
      width: width === 1 ? style.narrowestCollider : roundedTo(width * cellSize - clearance, PARTS_OF_METRE),
      thickness,
    },
  };
}
