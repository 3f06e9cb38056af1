import type { Cell, Facing } from "../core/base/geometry.ts";
import { type Fields, InputError, isObject, type RoomId } from "../core/runtime.ts";
import { STEP } from "./compass.ts";
import type { DungeonFile } from "./file.ts";

const FLOOR_BITS = ["room", "corridor", "arch", "door", "locked", "trapped", "secret", "portcullis"];

const objectsIn = (list: unknown) => (Array.isArray(list) ? list.filter(isObject) : []);

/** donjon's random dungeon generator writes each cell as a bit mask. Its locked doors name no key, and so are ordinary. */
export function fromDonjon(json: Fields): DungeonFile {
  const { cells, settings } = json;
  const bits = json.cell_bit as Record<string, number>;
  if (!Array.isArray(cells) || !cells.every(Array.isArray))
    throw new InputError('a donjon export needs "cells", a list of rows.');
  const maskOf = (names: string[]) => names.reduce((mask, name) => mask | bits[name], 0);
  const floorMask = maskOf(FLOOR_BITS);
  const secretMask = maskOf(["secret"]);
  const isFloor = ({ x, y }: Cell) => (cells[y]?.[x] & floorMask) !== 0;
  // All but the cells are counted without the margin around the map.
  const bleed = Number((isObject(settings) && settings.bleed) ?? 0) || 0;
  const cellOf = (col: unknown, row: unknown) => ({ x: Number(col) + bleed, y: Number(row) + bleed });

  const rooms = objectsIn(json.rooms).map(({ id, west, north, east, south }) => ({
    id: id as RoomId,
    ...cellOf(west, north),
    width: Number(east) - Number(west) + 1,
    height: Number(south) - Number(north) + 1,
  }));
  const stairs = objectsIn(json.stairs).map(({ col, row, key }) => ({ key, ...cellOf(col, row) }));
  // An egress is listed where it leaves the dungeon, and its corridor runs on from there to the edge.
  const egress = objectsIn(json.egress).map(({ col, row, dir }) => {
    let cell = cellOf(col, row);
    const step = Object.hasOwn(STEP, String(dir)) ? STEP[dir as Facing] : undefined;
    while (step && isFloor({ x: cell.x + step.x, y: cell.y + step.y }))
      cell = { x: cell.x + step.x, y: cell.y + step.y };
    return cell;
  });
  const secrets = cells.flatMap((row: number[], y) =>
    row.flatMap((cell, x) => (cell & secretMask ? { x, y, type: "secret" } : [])),
  );
  const start = stairs.find(({ key }) => key === "up") ?? egress.at(0);
  return {
    start: start ? { x: start.x, y: start.y } : (rooms[0]?.id as RoomId),
    rooms,
    tiles: cells.map((row: number[], y) => row.map((_, x) => (isFloor({ x, y }) ? "." : "#")).join("")),
    doors: [...secrets, ...[...stairs, ...egress].map(({ x, y }) => ({ x, y, type: "exit" }))],
  };
}
