import { at, InputError, matchName, quote } from "../base/errors.ts";
import type { RoomId } from "../dungeon/dungeon.ts";
import { cellsOf, centreOf, findEntrances } from "../dungeon/entrances.ts";
import { type Floor, positionOf } from "../dungeon/floor.ts";
import { type Doorway, type Facing, inReadingOrder, runsEastward, STEP } from "../dungeon/layout.ts";
import type { Survey } from "./survey.ts";

export type DoorState = "open" | "door" | "sealed";

export interface DoorOptions {
  /** The side of a cell, in metres. Default 1. */
  cellSize?: number;
  /** How much narrower than its opening a collider is, in metres. Default 0.03. */
  clearance?: number;
  /** What a room's doorways hold, by room type. `start` is the start room and `default` all the others. */
  doors?: Record<string, "open" | "door">;
}

/** What an engine needs to hang a door. Lengths are in metres. */
export interface Door {
  centre: { x: number; y: number };
  /** The doorway's facing, in degrees clockwise from north. */
  yaw: number;
  swing: "out" | "slide";
  collider: { width: number; thickness: number };
}

export interface PlacedDoorway {
  room: RoomId;
  x: number;
  y: number;
  width: number;
  facing: Facing;
  sound: boolean;
  state: DoorState;
  entrance: boolean;
  /** Present when `state` is "door". */
  door?: Door;
}

const DOOR_TABLE = { start: "open", default: "door" } as const;
export const YAW = { north: 0, east: 90, south: 180, west: 270 };
const THICKNESS_IN_CELLS = 0.1;

/** The map's doorways with what each holds, by room and then from north-west to south-east. */
export function placeDoors(map: Survey, final: number | undefined, options: DoorOptions = {}): PlacedDoorway[] {
  const { dungeon, layout } = map;
  const { floor } = layout;
  const { cellSize = 1, clearance = 0.03 } = options;
  if (!(clearance >= 0 && cellSize > clearance && Number.isFinite(cellSize))) {
    throw new InputError(`the cell size (${cellSize} m) must be larger than the door clearance (${clearance} m).`);
  }
  const table = new Map(
    Object.entries({ ...DOOR_TABLE, ...options.doors }).map(([type, state]) => [
      type.trim().toLowerCase(),
      at(`doors: ${quote(type)}`, () => matchName("state", String(state), ["open", "door"])),
    ]),
  );
  if (!floor) return [];
  const byType = (room: number) =>
    table.get(room === dungeon.start ? "start" : (dungeon.rooms[room].type ?? "default")) ?? table.get("default");

  const doorways = inReadingOrder(layout.doorways);
  const entrance = final === undefined ? undefined : findEntrances(dungeon, layout, map.routes.parent)[final];
  const sealed = findSealed(map, final, entrance);
  // Two sound doorways that share a cell share all their cells, so the first cell names the place.
  const hung = new Map<number, Doorway>();
  for (const doorway of entrance ? [entrance, ...doorways] : doorways) {
    const place = positionOf(floor, doorway.x, doorway.y);
    const wanted = doorway === entrance || (doorway.room !== final && byType(doorway.room) === "door");
    if (wanted && doorway.sound && !sealed.has(doorway) && !hung.has(place)) hung.set(place, doorway);
  }

  return doorways.map((doorway) => {
    const { room, x, y, width, facing, sound } = doorway;
    const state = sealed.has(doorway) ? "sealed" : hung.get(positionOf(floor, x, y)) === doorway ? "door" : "open";
    const placed: PlacedDoorway = {
      ...{ room: dungeon.rooms[room].id, x, y, width, facing, sound, state },
      entrance: doorway === entrance,
    };
    if (state !== "door") return placed;
    const centre = centreOf(cellsOf(doorway));
    placed.door = {
      centre: { x: tidy(centre.x * cellSize), y: tidy(centre.y * cellSize) },
      yaw: YAW[facing],
      swing: hasRoomToSwing(doorway, floor, hung) ? "out" : "slide",
      collider: { width: tidy(width * cellSize - clearance), thickness: tidy(THICKNESS_IN_CELLS * cellSize) },
    };
    return placed;
  });
}

const tidy = (metres: number) => Math.round(metres * 1e6) / 1e6;

/** The final room's other doorways, and the far ends of the passages that then lead nowhere. */
function findSealed({ layout }: Survey, final: number | undefined, entrance: Doorway | undefined): Set<Doorway> {
  const sealed = new Set<Doorway>();
  const deadEnds = new Set<number>();
  const own = layout.doorways.filter(({ room }) => room === final);
  for (const doorway of own) {
    if (doorway === entrance || !doorway.sound || doorway.thoroughfare) continue;
    sealed.add(doorway);
    if (layout.junctions[doorway.passage].length <= 2) deadEnds.add(doorway.passage);
  }
  for (const doorway of own) if (!sealed.has(doorway)) deadEnds.delete(doorway.passage);
  for (const doorway of layout.doorways) if (doorway.sound && deadEnds.has(doorway.passage)) sealed.add(doorway);
  return sealed;
}

/** A leaf sweeps a square of corridor behind its doorway, which must be free of walls, rooms and other doors. */
function hasRoomToSwing(doorway: Doorway, floor: Floor, hung: Map<number, Doorway>): boolean {
  const first = positionOf(floor, doorway.x, doorway.y);
  const inward = STEP[doorway.facing].y * floor.width + STEP[doorway.facing].x;
  const along = runsEastward(doorway) ? 1 : floor.width;
  for (let back = 1; back <= doorway.width; back++) {
    for (let side = 0; side < doorway.width; side++) {
      const cell = first - back * inward + side * along;
      if (floor.cells[cell] >= 0 || hung.has(cell)) return false;
    }
  }
  return true;
}
