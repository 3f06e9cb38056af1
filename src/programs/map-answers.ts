import { digest } from "../base/digest.ts";
import { messageOf } from "../base/errors.ts";
import { parseJson } from "../base/json.ts";
import { type Dungeon, type Gated, isGated } from "../core/base/dungeon.ts";
import { field } from "../core/base/fields.ts";
import { NONE } from "../core/base/numbers.ts";
import { openLayout } from "../core/layout/build-layout.ts";
import { statedStart } from "../core/layout/stated-start.ts";
import { isAbsent, isObject } from "../core/runtime.ts";
import type { MapOptions } from "../dungeon/file.ts";
import { readDungeon } from "../dungeon/read.ts";
import { notDrawnAs, unlessEmpty, writtenOrigin, writtenRoom, writtenWalking } from "../dungeon/write.ts";
import { LISTS_ROOMS } from "../sources/source.ts";
import type { Protocol } from "./launch.ts";

const TOKENS = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:\s*\[\s*)?|[{}[\]]/g;

/** Engines log JSON too, and some echo the request, whose "rooms" is a number. Only a map lists its rooms or tiles at its top level. */
export function isAnswer(line: string): boolean {
  if (!line.startsWith("{")) return line === "null";
  let depth = 0;
  for (const { 0: token, 1: key, 2: list, index } of line.matchAll(TOKENS)) {
    if (depth === 1 && list && LISTS_ROOMS.test(token + line[index + token.length])) return true;
    if (list || !key) depth += list || token === "{" || token === "[" ? 1 : -1;
    if (depth === 0) break;
  }
  return false;
}

export interface HashedMap {
  hash: string;
  problem?: string;
}

/** History stores hashes of this form, and tells an edited generator by them, so it must not change with the core's. */
function hashedForm(dungeon: Dungeon, listsMarks: boolean) {
  const { rooms, corridors, tiles, tileset, gates, doors, exits, marks } = dungeon;
  // Other marks follow from the tiles, and stored hashes were made without them.
  const namesMarks = listsMarks || Object.values(tileset.legend).includes("mark");
  const gateOf = ({ secret, lock, oneWay }: Gated) => ({
    secret,
    lock: lock.id || undefined,
    oneWay: oneWay === NONE ? undefined : oneWay,
  });
  const end = (room: number) => (room === NONE ? undefined : room);
  return {
    start: dungeon.start === NONE ? statedStart(openLayout(dungeon)) : dungeon.start,
    rooms: rooms.map(writtenRoom),
    corridors: corridors.map((corridor) => ({
      from: end(corridor.from),
      to: end(corridor.to),
      segments: corridor.segments,
      ends: unlessEmpty(corridor.ends),
      gate: isGated(corridor) ? gateOf(corridor) : undefined,
    })),
    tiles: unlessEmpty(tiles),
    origin: writtenOrigin(dungeon),
    gates: unlessEmpty(gates.map((gate) => ({ x: gate.x, y: gate.y, ...gateOf(gate) }))),
    exits: unlessEmpty(notDrawnAs(dungeon, exits, ">")),
    doors: unlessEmpty(notDrawnAs(dungeon, doors, "+")),
    marks: namesMarks ? unlessEmpty(marks) : undefined,
    ...writtenWalking(dungeon),
    edges: dungeon.thinWalls ? [dungeon.edgeDoors, dungeon.walls] : undefined,
    storeys: dungeon.stack.panels.length > 0 ? [dungeon.stack.panels, dungeon.upperStoreys] : undefined,
  };
}

/** Hashes the map as it is read, so that a timing or a date beside it does not count as a difference. */
export function readAnswer(text: string, usual?: MapOptions): HashedMap {
  let json: unknown;
  try {
    json = parseJson(text);
    const listsMarks = isObject(json) && !isAbsent(field(json, "marks"));
    return { hash: digest(hashedForm(readDungeon(json, usual), listsMarks)) };
  } catch (error) {
    // Tiles that cannot be read as they are may be usable with their source's legend, so they still tell maps apart.
    const tiles = isObject(json) && (field(json, "tiles") ?? field(json, "layers"));
    return { hash: tiles ? digest(tiles) : "unusable", problem: messageOf(error) };
  }
}

export const MAP_PROTOCOL: Protocol = {
  takes: "{ seed, rooms, settings }",
  gives: "map",
  isAnswer,
  answerShape: 'an object with a list of "rooms", "tiles", "layers" or "screens"',
  hashOf: (answer) => readAnswer(answer).hash,
  confirmAfter: 50,
};
