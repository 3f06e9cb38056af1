import { Dice } from "../base/dice.ts";
import { InputError } from "../base/errors.ts";
import type { Dungeon, DungeonFile } from "../dungeon/dungeon.ts";
import { MAX_ROOMS, toFile } from "../dungeon/dungeon.ts";
import { isValue, valueName } from "../level/facts.ts";
import { pick, roomFacts } from "../level/pick.ts";
import type { Preset } from "../level/preset.ts";
import { builtInGenerator } from "../sources/generators/index.ts";
import { codedPreset } from "./coded-preset.ts";

/** With a billion for infinity. */
const asJson = (data: unknown) => JSON.stringify(data, (_, value) => (value === Infinity ? 1e9 : value));

/**
 * A map as a game would pass it, with the level that `pick` makes of it and perhaps its facts, as one line of JSON.
 * Undefined for a map that cannot be read, or that lacks a fact which the preset needs.
 */
export function sampleOf(json: unknown, preset: Preset, withFacts = false): string | undefined {
  try {
    const map = json as DungeonFile;
    const { doorways, faults, links, ...level } = pick(map, preset);
    // Rooms that are found have numbers for ids, which some languages can only give as text.
    const asText = <Id>(id: Id) => (id === null || map.rooms ? id : String(id));
    return asJson({
      map,
      level: {
        ...level,
        finalRoom: asText(level.finalRoom),
        entranceFrom: asText(level.entranceFrom),
        mainPath: level.mainPath.map(asText),
        roles: Object.fromEntries(Object.entries(level.roles).map(([name, rooms]) => [name, rooms.map(asText)])),
        links: links.map((link) => ({ lock: null, ...link, from: asText(link.from), to: asText(link.to) })),
        faults: faults.map(({ kind, room, x, y }) => ({ kind, room: asText(room), x, y })),
        doorways: doorways.map((doorway) => ({
          lock: null,
          secret: false,
          door: null,
          ...doorway,
          room: asText(doorway.room),
        })),
      },
      facts: withFacts ? roomFacts(map, preset).map((room) => ({ ...room, id: asText(room.id) })) : undefined,
    });
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Facts take more room than a level, so only some samples have them. */
const WITH_FACTS = 5;
/** A C# assembly holds 16 MB of text, at two bytes a character. */
const MOST_CHARACTERS = 7e6;

/** The first `count` of some maps that can be samples. */
export async function takeSamples(
  maps: AsyncIterable<unknown> | Iterable<unknown>,
  preset: Preset,
  count: number,
): Promise<string[]> {
  const samples: string[] = [];
  let characters = 0;
  for await (const map of maps) {
    const sample = sampleOf(map, preset, samples.length % WITH_FACTS === 0);
    if (!sample) continue;
    characters += sample.length;
    if (characters > MOST_CHARACTERS || samples.push(sample) === count) break;
  }
  return samples;
}

/** Maps for every bucket that try what ports get wrong: ties, skipped conditions, shared passages, bare graphs. */
export function* madeUpMaps(preset: Preset, count: number): Generator<DungeonFile> {
  const { needed, goals, buckets } = codedPreset(preset);
  const named = [...needed, ...[...goals, ...buckets.flatMap(({ rule }) => rule)].map(({ fact }) => fact)];
  const valueNames = [...new Set(named)].filter(isValue).map(valueName);
  const alike = { minRoomSide: 5, maxRoomSide: 5, loops: 0, shops: 0, rewards: 0 };
  const generators = [{}, { loops: 0.8 }, alike].flatMap((own) => [
    builtInGenerator("branching", own),
    builtInGenerator("bsp", own),
  ]);
  for (let seed = 0; seed < 10 * count; seed++) {
    const dice = new Dice(`sample ${seed}`);
    const { minRooms } = buckets[dice.between(0, buckets.length - 1)];
    const rooms = seed === 0 ? 1 : Math.max(2, minRooms + dice.between(-1, 16));
    const dungeon = generators[seed % generators.length](seed, Math.min(rooms, MAX_ROOMS));
    if (!dungeon) continue;
    for (const room of dungeon.rooms) {
      room.type &&= preset.special[dice.between(0, preset.special.length - 1)];
      if (valueNames.length > 0 && dice.chance(0.7))
        room.values = Object.fromEntries(valueNames.map((name) => [name, dice.between(-2, 12) / 2]));
    }
    yield toFile(seed % 5 === 3 ? withStrayCorridor(dungeon, dice) : seed % 5 === 4 ? asGraph(dungeon) : dungeon);
  }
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
