import type { Dungeon, EdgeDoor } from "../base/dungeon.ts";
import { edgeAlong, isGated } from "../base/dungeon.ts";
import type { Ignored, KeySpelling } from "../base/fields.ts";
import { fieldsOf, oneOrMore } from "../base/fields.ts";
import { FACINGS } from "../base/geometry.ts";
import { NO_LOCK } from "../base/lock.ts";
import { NONE } from "../base/numbers.ts";
import { cellText } from "../base/own-cells.ts";
import { quote } from "../base/text.ts";
import type { Fields, int, Json } from "../runtime.ts";
import { InputError, isAbsent, isFlag, isObject, isWhole, whole } from "../runtime.ts";
import { flatCell } from "../storeys/flatten.ts";
import { isSecretType, readLock } from "./gate-entries.ts";
import { hasSide, isEmptyText, isFalse, nameOf, readCell, readSide, sideNamed } from "./room-entries.ts";

// The entries of a map's "doors" and "walls".

const DOOR_SPELLING: KeySpelling = {
  where: "door",
  usual: ["x", "y", "side", "z", "type", "lock", "oneWay", "width"],
  others: [],
  meanings: [],
};

const WALL_SPELLING: KeySpelling = { where: "wall", usual: ["x", "y", "side", "z", "width"], others: [], meanings: [] };

/** The most cells along which one door or wall may run. */
export const WIDEST_RUN = 10_000;

/** Whether some entry of a list stands on an edge, which only a map with thin walls has. */
export function listsEdges(given: Json): boolean {
  for (const entry of oneOrMore(given)) if (hasSide(entry)) return true;
  return false;
}

export function readDoor(entry: Json, dungeon: Dungeon, ignored: Ignored[]): void {
  const fields: Fields = isObject(entry) ? fieldsOf(entry as Fields, DOOR_SPELLING, ignored) : {};
  const cell = readCell(fields);
  if (cell.length === 0) {
    const example = '[{ "x": 4, "y": 2, "type": "door" }]';
    throw new InputError(
      `"doors" lists cells, like ${example}, not ${quote(entry)}. Rename a list that is the game's own.`,
    );
  }
  const isOnEdge = hasSide(fields);
  const { x, y } = flatCell(dungeon.stack, cell[0], fields, isOnEdge ? 1 : 0, "the door");
  const door: EdgeDoor = { secret: false, lock: NO_LOCK, oneWay: NONE, x, y, side: NONE, width: 1, type: "" };
  if (isOnEdge) {
    door.side = sideIn(fields, dungeon, x, y, "door");
    door.width = widthIn(fields, dungeon, x, y, "door");
  } else if (!isAbsent(fields.width)) ignored.push({ what: "width", where: "door" });
  if (!isAbsent(fields.type) || !isAbsent(fields.lock) || !isAbsent(fields.oneWay))
    readKindOfDoor(fields, door, dungeon, ignored);
  if (isOnEdge) {
    dungeon.edgeDoors.push(door);
    return;
  }
  const { secret, lock, oneWay } = door;
  if (isGated(door)) dungeon.gates.push({ secret, lock, oneWay, x, y });
  if (door.type === "exit") dungeon.exits.push({ x, y });
  else if (door.type === "door") dungeon.doors.push({ x, y });
  else if (!isGated(door) && nameOf(fields.type) === "")
    ignored.push({ what: "an entry without a type or a lock", where: "door" });
}

/** Reads a door's type, its lock and its direction. */
function readKindOfDoor(fields: Fields, door: EdgeDoor, dungeon: Dungeon, ignored: Ignored[]): void {
  const place = cellText(dungeon, door.x, door.y);
  const owner = `the door at ${place}`;
  door.secret = isSecretType(fields.type, owner);
  door.lock = readLock(fields.lock, dungeon.rooms, owner);
  door.oneWay = readDirection(fields.oneWay, door.side, owner);
  const type = nameOf(fields.type);
  if (type === "exit" && isGated(door))
    throw new InputError(`the exit at ${place} cannot be locked or one-way. Put a door that is so in front of it.`);
  if (type === "exit" || type === "door") door.type = type;
  else if (type !== "" && !door.secret) ignored.push({ what: `type: ${quote(fields.type)}`, where: "door" });
}

/** `side` is that of a door on an edge, and otherwise NONE. */
function readDirection(given: Json, side: int, owner: string): int {
  if (isAbsent(given) || isFalse(given) || isEmptyText(given)) return NONE;
  if (side !== NONE && isFlag(given)) return side;
  const direction = readSide(given, `${owner}: "oneWay"`);
  if (side === NONE || (direction & 1) === (side & 1)) return direction;
  const choices = `${FACINGS[side]} or ${FACINGS[side ^ 2]}`;
  throw new InputError(`${owner} is on the ${FACINGS[side]} side, so its "oneWay" is ${choices}, not ${quote(given)}.`);
}

export function readWalls(given: Json, dungeon: Dungeon, ignored: Ignored[]): void {
  for (const entry of oneOrMore(given)) {
    const fields: Fields = isObject(entry) ? fieldsOf(entry as Fields, WALL_SPELLING, ignored) : {};
    const cell = readCell(fields);
    if (cell.length === 0)
      throw new InputError(`"walls" lists edges, like [{ "x": 4, "y": 2, "side": "east" }], not ${quote(entry)}.`);
    const { x, y } = flatCell(dungeon.stack, cell[0], fields, 1, "the wall");
    const side = sideIn(fields, dungeon, x, y, "wall");
    const width = widthIn(fields, dungeon, x, y, "wall");
    for (let at = 0; at < width; at++) dungeon.walls.push(edgeAlong(x, y, side, at));
  }
}

/** `kind` is "door" or "wall", and the cell is for a message. */
function sideIn(fields: Fields, dungeon: Dungeon, x: int, y: int, kind: string): int {
  const side = sideNamed(fields.side);
  if (side !== NONE) return side;
  return readSide(fields.side, `the ${kind} at ${cellText(dungeon, x, y)}: "side"`);
}

function widthIn(fields: Fields, dungeon: Dungeon, x: int, y: int, kind: string): int {
  const { width } = fields;
  if (isAbsent(width)) return 1;
  // A serialiser writes 0 for a number that was never set.
  if (isWhole(width) && (width as number) >= 0 && (width as number) <= WIDEST_RUN)
    return Math.max(1, whole(width as number));
  const owner = `the ${kind} at ${cellText(dungeon, x, y)}`;
  throw new InputError(`${owner}: "width" is a whole number of cells, from 1 to 10,000, not ${quote(width)}.`);
}
