import type { DungeonFile, RoomId } from "../dungeon/dungeon.ts";
import { readDungeon } from "../dungeon/read.ts";
import { type Choice, choose, missedTexts } from "./choose.ts";
import { type DoorOptions, type PlacedDoorway, placeDoors } from "./doors.ts";
import { FACT_NAMES } from "./facts.ts";
import { type Fault, findFaults } from "./faults.ts";
import type { Locks } from "./locks.ts";
import { type Preset, presets } from "./preset.ts";
import { seal } from "./sealing.ts";
import { Survey } from "./survey.ts";

export interface Level {
  /** Null when the start reaches no room. */
  finalRoom: RoomId | null;
  /** The neighbour that the final room's entrance faces. */
  entranceFrom: RoomId | null;
  bucket: string;
  /** The preset's goals that this level misses. If there are any, make another map. */
  missed: string[];
  /** The rule's conditions that would have left no room. */
  skipped: string[];
  /** The rooms of each of the preset's roles: none, if it could not be filled. */
  roles: Record<string, RoomId[]>;
  /** From the start to the final room. */
  mainPath: RoomId[];
  faults: Fault[];
  doorways: PlacedDoorway[];
  /** Links that are taken on trust have no doorways. These are the ones that the game must drop, or lock. */
  links: Link<RoomId>[];
}

export interface Link<Room> {
  from: Room;
  /** The room that it leads into. */
  to: Room;
  state: "sealed" | "door";
  lock?: string;
}

/** Chooses the final room and places the doors. Throws an InputError for a map that cannot be read. */
export function pick(dungeon: DungeonFile, preset: Preset = presets.classic, options: DoorOptions = {}): Level {
  const map = new Survey(readDungeon(dungeon), preset.special);
  return buildLevel(map, choose(map, preset), options);
}

export function buildLevel(map: Survey, choice: Choice, options: DoorOptions = {}): Level {
  const { final, bucket, skipped, roles } = choice;
  const idOf = (room: number) => map.dungeon.rooms[room].id;
  const backwards: RoomId[] = [];
  for (let room = final ?? -1; room >= 0; room = map.routes.parent[room]) backwards.push(idOf(room));
  return {
    finalRoom: backwards[0] ?? null,
    entranceFrom: backwards[1] ?? null,
    bucket: bucket.name,
    missed: missedTexts(choice),
    skipped,
    roles: Object.fromEntries(roles.map(({ name, rooms }) => [name, rooms.map(idOf)])),
    mainPath: backwards.toReversed(),
    faults: findFaults(map, final, false),
    doorways: placeDoors(map, choice, options),
    links: changedLinks(map, choice).map(({ from, to, ...change }) => ({ from: idOf(from), to: idOf(to), ...change })),
  };
}

/** The trusted links that are sealed or locked, each from the room outside. */
export function changedLinks(map: Survey, { final, locks }: Choice): Link<number>[] {
  if (final === undefined || map.layout.links.length + map.layout.shutLinks.length === 0) return [];
  return [
    ...seal(map, final).links.map((link): Link<number> => ({ ...link, state: "sealed" })),
    ...(locks?.shut ?? []).flatMap(({ room, key }) =>
      (locks as Locks).waysInto(room).links.map((from): Link<number> => ({ from, to: room, state: "door", lock: key })),
    ),
  ];
}

export interface RoomFacts {
  id: RoomId;
  candidate: boolean;
  /** Every fact that the map can supply. */
  facts: Record<string, number>;
}

/** The facts of each reachable room, in file order. */
export function roomFacts(dungeon: DungeonFile, preset: Preset = presets.classic): RoomFacts[] {
  const map = new Survey(readDungeon(dungeon), preset.special);
  const { rooms } = map.dungeon;
  const values = new Set(rooms.flatMap((room) => Object.keys(room.values ?? {}).map((name) => `values.${name}`)));
  const names = [...FACT_NAMES.filter((fact) => !map.lacks([fact])), ...values];
  const candidates = new Set(map.candidates());
  return [...map.routes.order]
    .toSorted((a, b) => a - b)
    .map((room) => ({
      id: rooms[room].id,
      candidate: candidates.has(room),
      facts: Object.fromEntries(names.map((fact) => [fact, map.fact(fact)[room]])),
    }));
}
