import type { DungeonFile, RoomId } from "../dungeon/dungeon.ts";
import { readDungeon } from "../dungeon/read.ts";
import { type Choice, choose } from "./choose.ts";
import { conditionText } from "./condition.ts";
import { type DoorOptions, type PlacedDoorway, placeDoors } from "./doors.ts";
import { FACT_NAMES } from "./facts.ts";
import { type Fault, findFaults } from "./faults.ts";
import { type Preset, presets } from "./preset.ts";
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
  faults: Fault[];
  doorways: PlacedDoorway[];
}

/** Chooses the final room and places the doors. Throws an InputError for a map that cannot be read. */
export function pick(dungeon: DungeonFile, preset: Preset = presets.classic, options: DoorOptions = {}): Level {
  const map = new Survey(readDungeon(dungeon), preset.special);
  return buildLevel(map, choose(map, preset), options);
}

export function buildLevel(map: Survey, { final, bucket, skipped, missed }: Choice, options: DoorOptions = {}): Level {
  const { rooms } = map.dungeon;
  return {
    finalRoom: final === undefined ? null : rooms[final].id,
    entranceFrom: final === undefined ? null : rooms[map.routes.parent[final]].id,
    bucket: bucket.name,
    missed: missed.map(conditionText),
    skipped,
    faults: findFaults(map, final, false),
    doorways: placeDoors(map, final, options),
  };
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
  const candidates = new Set(map.candidates);
  return map.routes.order
    .toSorted((a, b) => a - b)
    .map((room) => ({
      id: rooms[room].id,
      candidate: candidates.has(room),
      facts: Object.fromEntries(names.map((fact) => [fact, map.fact(fact)[room]])),
    }));
}
