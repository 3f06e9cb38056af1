import { at, InputError, matchName, quote } from "../base/errors.ts";
import { type Doorway, type Facing, inReadingOrder, runsEastward, STEP } from "../dungeon/doorway.ts";
import type { Cell, RoomId } from "../dungeon/dungeon.ts";
import { cellsOf, centreOf } from "../dungeon/entrances.ts";
import { type Floor, positionOf } from "../dungeon/floor.ts";
import type { Choice } from "./choose.ts";
import { ownLockOf } from "./locks.ts";
import { seal } from "./sealing.ts";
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
  /** The key that its door needs. */
  lock?: string;
  /** Set on a secret door that is sealed, as a way into the final room. Other secret doors are not listed. */
  secret?: true;
  /** Present when `state` is "door". */
  door?: Door;
}

const DOOR_TABLE = { start: "open", default: "door" } as const;
export const YAW = { north: 0, east: 90, south: 180, west: 270 };
const CLAIMS = ["entrance", "locked", "open", "door"] as const;
type Claim = (typeof CLAIMS)[number];
const THICKNESS_IN_CELLS = 0.1;

/** The map's doorways with what each holds, by room and then from north-west to south-east. */
export function placeDoors(
  map: Survey,
  { final, locks }: Pick<Choice, "final" | "locks">,
  options: DoorOptions = {},
): PlacedDoorway[] {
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
  const entrance = final === undefined ? undefined : map.entranceOf(final);
  const { sealed, secretDoors } = final === undefined ? { sealed: new Set(), secretDoors: [] } : seal(map, final);
  const byRoles = new Map(
    locks?.shut.flatMap(({ room, key }) => locks.waysInto(room).doorways.map((doorway) => [doorway, key])),
  );
  const lockOf = (doorway: Doorway) => byRoles.get(doorway) ?? ownLockOf(map, doorway);
  const claim = (doorway: Doorway): Claim => {
    if (doorway === entrance) return "entrance";
    if (lockOf(doorway) !== undefined) return "locked";
    if (doorway.room === final) return doorway.thoroughfare ? "open" : "door";
    return byType(doorway.room) === "open" ? "open" : "door";
  };
  const hung = hangDoors(
    doorways.filter((doorway) => doorway.sound && !sealed.has(doorway)),
    floor,
    claim,
    lockOf,
  );

  const placedDoorways = doorways.map((doorway) => {
    const { room, x, y, width, facing, sound } = doorway;
    const state = sealed.has(doorway)
      ? "sealed"
      : hung.get(positionOf(floor, x, y))?.doorway === doorway
        ? "door"
        : "open";
    const placed: PlacedDoorway = {
      ...{ room: dungeon.rooms[room].id, x, y, width, facing, sound, state },
      entrance: doorway === entrance,
    };
    if (state !== "door") return placed;
    const lock = hung.get(positionOf(floor, x, y))?.lock;
    if (lock !== undefined) placed.lock = lock;
    const centre = centreOf(cellsOf(doorway));
    placed.door = {
      centre: { x: tidy(centre.x * cellSize), y: tidy(centre.y * cellSize) },
      yaw: YAW[facing],
      swing: hasRoomToSwing(doorway, floor, hung) ? "out" : "slide",
      collider: { width: tidy(width * cellSize - clearance), thickness: tidy(THICKNESS_IN_CELLS * cellSize) },
    };
    return placed;
  });
  const walledSecrets = secretDoors.map(
    ({ x, y, facing }): PlacedDoorway => ({
      ...{ room: dungeon.rooms[final as number].id, x, y, width: 1, facing, sound: true },
      ...{ state: "sealed", entrance: false, secret: true },
    }),
  );
  return [...placedDoorways, ...walledSecrets];
}

type Hung = Map<number, { doorway: Doorway; lock: string | undefined }>;

/**
 * The doorways that hold a door, by the position of their first cell. Those that share their cells, or lie back to back
 * in a gap of two, hold one between them: the entrance, else one that is locked, else none if one is open, else the first.
 * That door takes the lock of either, and two different locks keep a door each.
 */
function hangDoors(
  doorways: Doorway[],
  floor: Floor,
  claim: (doorway: Doorway) => Claim,
  lockOf: (doorway: Doorway) => string | undefined,
): Hung {
  const placeOf = ({ x, y }: Cell) => positionOf(floor, x, y);
  const opposite = new Map(
    doorways.map((doorway) => [`${placeOf(doorway)} ${placeOf(doorway) - doorway.inside} ${doorway.width}`, doorway]),
  );
  const hung: Hung = new Map();
  const settled = new Set<Doorway>();
  for (const doorway of doorways) {
    if (settled.has(doorway)) continue;
    const inward = doorway.inside - placeOf(doorway);
    const other = [0, inward]
      .map((back) => opposite.get(`${placeOf(doorway) - back} ${inward} ${doorway.width}`))
      .find(Boolean);
    const [lock, otherLock] = [lockOf(doorway), other && lockOf(other)];
    const shares = other && (lock === undefined || otherLock === undefined || lock === otherLock);
    if (shares) settled.add(other);
    const [first] = (shares ? [doorway, other] : [doorway]).sort(
      (a, b) => CLAIMS.indexOf(claim(a)) - CLAIMS.indexOf(claim(b)),
    );
    if (claim(first) !== "open") hung.set(placeOf(first), { doorway: first, lock: lock ?? otherLock });
  }
  return hung;
}

const tidy = (metres: number) => Math.round(metres * 1e6) / 1e6;

/** A leaf sweeps a square of corridor behind its doorway, which must be free of walls, rooms and other doors. */
function hasRoomToSwing(doorway: Doorway, floor: Floor, hung: Hung): boolean {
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
