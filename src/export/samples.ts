import { Dice } from "../base/dice.ts";
import type { Dungeon, Rect } from "../dungeon/dungeon.ts";
import { choose } from "../level/choose.ts";
import { parseCondition } from "../level/condition.ts";
import { isValue, valueName, waysIn } from "../level/facts.ts";
import type { Preset } from "../level/preset.ts";
import { Survey } from "../level/survey.ts";
import { builtInGenerator } from "../sources/generators/index.ts";

/** A room as exported code takes it. */
export interface SampleRoom extends Partial<Rect> {
  id: string;
  neighbours: string[];
  type?: string;
  waysIn?: number;
  closable?: false;
  values?: Record<string, number>;
}

export interface Sample {
  start: string;
  expected: { finalRoom: string | null; entranceFrom: string | null; bucket: string; skipped: string[] };
  rooms: SampleRoom[];
}

const ruleFacts = ({ buckets }: Preset) => buckets.flatMap(({ rule }) => rule.map((text) => parseCondition(text).fact));

/** A map as a game would pass it, and the plain picker's choice. Undefined if the map lacks a fact of the rule. */
export function sampleOf(dungeon: Dungeon, preset: Preset): Sample | undefined {
  const map = new Survey(dungeon, preset.special);
  if (map.lacks(ruleFacts(preset))) return undefined;
  const { final, bucket, skipped } = choose(map, preset);
  const { exits, junctions } = map.layout;
  const idOf = (room: number) => String(dungeon.rooms[room].id);
  const ways = waysIn(map);
  const rooms = dungeon.rooms.map(({ x, y, width, height, type, values }, room): SampleRoom => {
    const neighbours = [...new Set(exits[room].flatMap((junction) => junctions[junction]))].filter(
      (other) => other !== room,
    );
    return {
      id: idOf(room),
      neighbours: neighbours.map(idOf),
      ...(map.geometry && { x, y, width, height }),
      type,
      waysIn: ways[room] === neighbours.length ? undefined : ways[room],
      closable: map.fact("closable")[room] === 1 ? undefined : false,
      values,
    };
  });
  const [finalRoom, entranceFrom] = final === undefined ? [null, null] : [final, map.routes.parent[final]].map(idOf);
  return { start: idOf(dungeon.start), expected: { finalRoom, entranceFrom, bucket: bucket.name, skipped }, rooms };
}

/** Maps for every bucket that try what ports get wrong: ties, skipped conditions, shared passages, bare graphs. */
export function makeSamples(preset: Preset, count: number): Sample[] {
  const valueNames = [...new Set([...Object.keys(preset.terms), ...ruleFacts(preset)])].filter(isValue).map(valueName);
  const alike = { minRoomSide: 5, maxRoomSide: 5, loops: 0, shops: 0, rewards: 0 };
  const generators = [{}, { loops: 0.8 }, alike].flatMap((own) => [
    builtInGenerator("branching", own),
    builtInGenerator("bsp", own),
  ]);
  const samples: Sample[] = [];
  for (let seed = 0; samples.length < count; seed++) {
    const dice = new Dice(`sample ${seed}`);
    const { minRooms } = preset.buckets[dice.between(0, preset.buckets.length - 1)];
    const rooms = seed === 0 ? 1 : Math.max(2, minRooms + dice.between(-1, 16));
    const dungeon = generators[seed % generators.length](seed, Math.min(rooms, 10_000));
    if (!dungeon) continue;
    for (const room of dungeon.rooms) {
      room.type &&= preset.special[dice.between(0, preset.special.length - 1)];
      if (valueNames.length > 0 && dice.chance(0.7))
        room.values = Object.fromEntries(valueNames.map((name) => [name, dice.between(-2, 12) / 2]));
    }
    const sample = sampleOf(
      seed % 5 === 3 ? withStrayCorridor(dungeon, dice) : seed % 5 === 4 ? asGraph(dungeon) : dungeon,
      preset,
    );
    if (sample) samples.push(sample);
  }
  return samples;
}

function withStrayCorridor(dungeon: Dungeon, dice: Dice): Dungeon {
  const { x, y } = dungeon.rooms[dice.between(0, dungeon.rooms.length - 1)];
  const segments = [{ x: x - 15, y: y + dice.between(-1, 1), width: 40, height: 1 }];
  return { ...dungeon, corridors: [...dungeon.corridors, { from: undefined, to: undefined, segments }] };
}

function asGraph(dungeon: Dungeon): Dungeon {
  const rooms = dungeon.rooms.map((room) => ({ ...room, x: 0, y: 0, width: 0, height: 0 }));
  return { ...dungeon, rooms, corridors: dungeon.corridors.map((corridor) => ({ ...corridor, segments: [] })) };
}
