import { Dice } from "../base/dice.ts";
import { InputError } from "../base/errors.ts";
import type { Dungeon, Rect } from "../dungeon/dungeon.ts";
import { choose } from "../level/choose.ts";
import { conditionText, parseCondition } from "../level/condition.ts";
import { factNamed, isValue, valueName } from "../level/facts.ts";
import { GOALS, goalsOf } from "../level/goals.ts";
import { waysIn } from "../level/measures.ts";
import type { Preset } from "../level/preset.ts";
import { neededByTerms, termsOf } from "../level/score.ts";
import { Survey } from "../level/survey.ts";
import { builtInGenerator } from "../sources/generators/index.ts";

/** A room as exported code takes it. */
export interface SampleRoom extends Partial<Rect> {
  id: string;
  neighbours: string[];
  type?: string;
  waysIn?: number;
  closable?: false;
  walk?: number;
  values?: Record<string, number>;
}

export interface Sample {
  start: string;
  expected: {
    finalRoom: string | null;
    entranceFrom: string | null;
    bucket: string;
    missed: string[];
    unchecked: string[];
    skipped: string[];
  };
  rooms: SampleRoom[];
}

const needsFloor = (fact: string) => fact !== "unreachable" && factNamed(fact).wholeMap;

const neededFacts = ({ buckets, terms }: Preset) => [
  ...buckets.flatMap(({ rule }) => rule.flatMap((text) => (text === GOALS ? [] : parseCondition(text).fact))),
  ...neededByTerms(termsOf(terms)),
];

/** A map as a game would pass it, and the plain picker's choice. Undefined if it would lack a fact of the rule or score. */
export function sampleOf(dungeon: Dungeon, preset: Preset, withWalks: boolean): Sample | undefined {
  const map = new Survey(dungeon, preset.special);
  const givesWalks = withWalks && !map.lacks(["walk"]);
  const lacks = (fact: string) =>
    needsFloor(fact) || map.lacks([fact]) || (factNamed(fact).needs === "floor" && !givesWalks);
  if (neededFacts(preset).some(lacks)) return undefined;
  const { goals = [] } = preset;
  const unchecked = goals.filter(({ want }) => lacks(parseCondition(want).fact));
  const { final, bucket, skipped, missed } = choose(map, {
    ...preset,
    goals: goals.filter((goal) => !unchecked.includes(goal)),
  });
  const { junctionsOf, junctions } = map.layout;
  const idOf = (room: number) => String(dungeon.rooms[room].id);
  const ways = waysIn(map);
  const rooms = dungeon.rooms.map(({ x, y, width, height, type, values }, room): SampleRoom => {
    const neighbours = [...new Set(junctionsOf[room].flatMap((junction) => junctions[junction]))].filter(
      (other) => other !== room,
    );
    return {
      id: idOf(room),
      neighbours: neighbours.map(idOf),
      ...(map.geometry && { x, y, width, height }),
      type,
      waysIn: ways[room] === neighbours.length ? undefined : ways[room],
      closable: map.fact("closable")[room] === 1 ? undefined : false,
      walk: givesWalks ? map.fact("walk")[room] : undefined,
      values,
    };
  });
  const [finalRoom, entranceFrom] = final === undefined ? [null, null] : [final, map.routes.parent[final]].map(idOf);
  return {
    start: idOf(dungeon.start),
    expected: {
      finalRoom,
      entranceFrom,
      bucket: bucket.name,
      missed: missed.map(conditionText),
      unchecked: unchecked.map(({ want }) => want),
      skipped,
    },
    rooms,
  };
}

/** Maps for every bucket that try what ports get wrong: ties, skipped conditions, shared passages, bare graphs. */
export function makeSamples(preset: Preset, count: number): Sample[] {
  const valueNames = [...new Set([...neededFacts(preset), ...goalsOf(preset).map(({ fact }) => fact)])]
    .filter(isValue)
    .map(valueName);
  const alike = { minRoomSide: 5, maxRoomSide: 5, loops: 0, shops: 0, rewards: 0 };
  const generators = [{}, { loops: 0.8 }, alike].flatMap((own) => [
    builtInGenerator("branching", own),
    builtInGenerator("bsp", own),
  ]);
  if (neededFacts(preset).some(needsFloor))
    throw new InputError(
      "exported code does not read the floor, so its rule and terms cannot use facts of the whole map.",
    );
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
      seed % 3 > 0,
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
