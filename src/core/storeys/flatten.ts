import type { Dungeon } from "../base/dungeon.ts";
import { setParts } from "../base/dungeon.ts";
import { field, fieldsOrNone, listOf, oneOrMore } from "../base/fields.ts";
import type { Cell, Rect } from "../base/geometry.ts";
import { boxAroundRects, shiftedRect } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { ownCellText } from "../base/own-cells.ts";
import type { PanelStack } from "../base/panels.ts";
import { findPanel } from "../base/panels.ts";
import { quote } from "../base/text.ts";
import { hasSide, readCell, readRect } from "../read/room-entries.ts";
import type { Fields, int, Json } from "../runtime.ts";
import { InputError, isAbsent, isList, isObject } from "../runtime.ts";
import { addToFootprint, stackAround, stackOfLayers } from "./stack-panels.ts";
import type { RoomStorey } from "./storey-of.ts";
import { hasZ, mentionsStoreys, storeyOf, storeysOfRoom } from "./storey-of.ts";

// Moving what a map lists from its own cells to flat ones.

/**
 * Gives a map its panels if it needs any, and moves its rooms onto them. Its other lists are still to be read, and are only
 * looked at in its `fields`. Returns the rows of its tiles, with one layer below another.
 */
export function flattenRooms(fields: Fields, dungeon: Dungeon): Json {
  const { rooms } = dungeon;
  let hasStoreys = !isAbsent(fields.layers);
  for (const room of rooms) {
    const isRaised = mentionsStoreys(room);
    if (isRaised && room.width > 0) hasStoreys = true;
  }
  const hasTiles = !isAbsent(fields.tiles) || !isAbsent(fields.layers);
  if (!hasStoreys && (hasTiles || !dungeon.thinWalls)) return fields.tiles;
  // The reader goes on to refuse such a map, or it is a graph.
  for (const room of rooms) if (room.width === 0) return fields.tiles;

  const storeys: RoomStorey[][] = [];
  for (const room of rooms) storeys.push(storeysOfRoom(room));
  let rows: Json = fields.tiles;
  if (hasTiles) rows = stackTiles(fields, dungeon, storeys.length > 0 ? storeys[0][0].z : 0);
  else dungeon.stack = stackAround(footprintOf(fields, storeys), hasStoreys);
  if (dungeon.stack.panels.length > 0) for (let at = 0; at < rooms.length; at++) flattenRoom(dungeon, at, storeys[at]);
  return rows;
}

function segmentsIn(corridor: Json): Json[] {
  return isObject(corridor) ? oneOrMore(field(corridor as Fields, "segments")) : [];
}

/** It passes over what is malformed, which the reader refuses later. */
function footprintOf(fields: Fields, storeys: RoomStorey[][]): Map<int, Rect[]> {
  const footprint: Map<int, Rect[]> = new Map();
  for (const ofRoom of storeys)
    for (const storey of ofRoom) addToFootprint(footprint, storey.z, boxAroundRects(storey.rects));
  for (const corridor of oneOrMore(fields.corridors)) {
    for (const given of segmentsIn(corridor)) {
      const segment: Rect = { x: 0, y: 0, width: 0, height: 0 };
      if (readRect(fieldsOrNone(given), segment)) addToFootprint(footprint, storeyOf(given, 0), segment);
    }
  }
  // A door that is a cell is floor by itself.
  for (const door of oneOrMore(fields.doors)) {
    if (hasSide(door)) continue;
    for (const cell of readCell(door))
      addToFootprint(footprint, storeyOf(door, 0), { x: cell.x, y: cell.y, width: 1, height: 1 });
  }
  return footprint;
}

/** Plain `tiles` are one layer, on the storey of the map's first room. */
function stackTiles(fields: Fields, dungeon: Dungeon, firstRoomsStorey: int): Json {
  if (isAbsent(fields.layers)) {
    const tiles = listOf(fields.tiles, '"tiles"');
    dungeon.stack = stackOfLayers([tiles.length], dungeon.origin, storeyOf(fields.origin, firstRoomsStorey));
    return fields.tiles;
  }
  const layers: Json[][] = [];
  const heights: int[] = [];
  let blankRow: Json = "";
  for (const layer of listOf(fields.layers, '"layers"')) {
    if (!isList(layer))
      throw new InputError(
        `"layers" has a list of rows for each storey, like [["#..#"], ["#..#"]], not ${quote(layer)}.`,
      );
    const layerRows = layer as Json[];
    if (layerRows.length > 0 && isList(layerRows[0])) blankRow = [];
    layers.push(layerRows);
    heights.push(layerRows.length);
  }
  dungeon.stack = stackOfLayers(heights, dungeon.origin, storeyOf(fields.origin, 0));
  const rows: Json[] = [];
  for (let at = 0; at < layers.length; at++) {
    while (rows.length < dungeon.stack.panels[at].shiftY) rows.push(blankRow);
    for (const row of layers[at]) rows.push(row);
  }
  return rows;
}

/** The room keeps its lowest storey, and the others become the map's `upperStoreys`. Those above the last layer are left out. */
function flattenRoom(dungeon: Dungeon, room: int, storeys: RoomStorey[]): void {
  const { stack } = dungeon;
  let below = stack.panels[0];
  for (let at = 0; at < storeys.length; at++) {
    const { z, rects } = storeys[at];
    if (at > 0 && !stack.storeys.has(z)) return;
    const found = panelUnder(stack, boxAroundRects(rects), z);
    if (found === NONE)
      throw new InputError(`room ${quote(dungeon.rooms[room].id)} lies outside the tiles of storey ${z}.`);
    const panel = stack.panels[found];
    const flat: Rect[] = [];
    for (const rect of rects) flat.push(shiftedRect(rect, panel.shiftX, panel.shiftY));
    const down: Cell = { x: below.shiftX - panel.shiftX, y: below.shiftY - panel.shiftY };
    if (at === 0) setParts(dungeon.rooms[room], flat);
    else dungeon.upperStoreys.push({ room, rects: flat, down });
    below = panel;
  }
}

/** The position of the panel that holds all of a rectangle's rows, or NONE. */
function panelUnder(stack: PanelStack, rect: Rect, z: int): int {
  const found = findPanel(stack, rect.x, rect.y, z, 0);
  return rect.height === 1 || found === findPanel(stack, rect.x, rect.y + rect.height - 1, z, 0) ? found : NONE;
}

/** A segment, which was read from this `entry`, in flat cells. */
export function flatRect(stack: PanelStack, rect: Rect, entry: Json): Rect {
  if (!stack.hasStoreys && hasZ(entry)) requireGroundStorey(entry);
  if (stack.panels.length === 0) return rect;
  const z = storeyIn(stack, entry);
  const found = panelUnder(stack, rect, z);
  if (found === NONE) throw new InputError(`the segment ${quote(entry)} lies outside the tiles of storey ${z}.`);
  return shiftedRect(rect, stack.panels[found].shiftX, stack.panels[found].shiftY);
}

function requireGroundStorey(segment: Json): void {
  if (storeyOf(segment, 0) !== 0)
    throw new InputError(`the segment ${quote(segment)} has a storey, and no room has. Give the rooms their "z" too.`);
}

/** A cell, which was read from this `entry`, in flat cells. It may lie a `margin` of rows from its panel. `what` is what stands there. */
export function flatCell(stack: PanelStack, cell: Cell, entry: Json, margin: int, what: string): Cell {
  if (stack.panels.length === 0) return cell;
  const { x, y } = cell;
  const z = storeyIn(stack, entry);
  const found = findPanel(stack, x, y, z, margin);
  if (found === NONE)
    throw new InputError(`${what} at ${ownCellText(stack.hasStoreys, x, y, z)} lies outside the map.`);
  return { x: x + stack.panels[found].shiftX, y: y + stack.panels[found].shiftY };
}

/** An entry that names no storey lies on the only one, or else on 0. */
function storeyIn(stack: PanelStack, entry: Json): int {
  if (!stack.hasStoreys) return 0;
  return storeyOf(entry, stack.storeys.size === 1 ? stack.panels[0].z : 0);
}
