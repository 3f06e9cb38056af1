import type { Cell } from "../core/base/geometry.ts";
import { mapOfStoreys } from "../core/from-engine/map-of-cells.ts";
import { mapOfPrefabs, mapOfScreens } from "../core/from-engine/prefabs.ts";
import { isCoordinate } from "../core/read/room-entries.ts";
import { InputError } from "../core/runtime.ts";
import type { DoorKind, DungeonFile, Edge, OnStorey, OpenSides, RoomEntry } from "../dungeon/file.ts";

// Maps from what a game has at hand. Each keeps the game's own numbers for its cells.

type Start = DungeonFile["start"];

/** A room of one cell. Without an id it gets its position among the rooms. */
export type Screen = Partial<RoomEntry> & Cell & { sides: OpenSides };

/** A room whose sockets count their cells from its north-west corner, and their `z` from its lowest storey. */
export type Prefab = Partial<RoomEntry> & { sockets?: (Edge & DoorKind)[] };

/** A map from cells with their open sides. `sides` is the order of the bits in a mask, "NESW" by default. */
export const fromScreens = (screens: Screen[], start?: Start, sides?: string): DungeonFile =>
  mapOfScreens(screens, sides, start);

/** A map from boxes with sockets. Where two sockets meet there is a door, and any other comes back sealed. */
export const fromPrefabs = (prefabs: Prefab[], start?: Start): DungeonFile => mapOfPrefabs(prefabs, start);

/** A map from the cells of floor on all storeys. A cell of `stairs` leads up to the floor right above it, or else to that one cell aside. */
export function fromStoreys(
  floor: Required<OnStorey<Cell>>[],
  stairs: Required<OnStorey<Cell>>[] = [],
  start?: Start,
): DungeonFile {
  const numbersOf = (cells: typeof floor) => cells.flatMap(({ x, y, z }) => [x, y, z]);
  const floorCells = numbersOf(floor);
  const stairCells = numbersOf(stairs);
  if (![...floorCells, ...stairCells].every(isCoordinate))
    throw new InputError("each cell needs whole numbers for x, y and z.");
  return mapOfStoreys(floorCells, stairCells, start);
}
