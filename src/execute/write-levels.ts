import { digest } from "../base/digest.ts";
import { mix } from "../base/hash.ts";
import { parseJson } from "../base/json.ts";
import { seedOf } from "../base/map-id.ts";
import { choose } from "../core/final-room/choose.ts";
import { buildLevel } from "../core/level/level.ts";
import { rulesOf } from "../core/preset/parsed-preset.ts";
import { fillRoles } from "../core/roles/fill-roles.ts";
import { withMemory } from "../core/runtime.ts";
import { contentKey } from "../dungeon/content-key.ts";
import { inOurFormat } from "../dungeon/read.ts";
import { toFile } from "../dungeon/write.ts";
import { styleOf } from "../level/pick.ts";
import type { Preset } from "../level/preset.ts";
import { surveyUnder } from "../level/survey-for-tuning.ts";
import { aboutMap, type Batch, openBatch, THREAD_MEMORY } from "../sources/batch.ts";
import { type LevelRequest, MAX_SEED } from "../sources/requests.ts";

/** A level, by its final room. `start` is the preset that mends the map and chooses its start, if one does. */
export interface LevelChoice {
  room: number;
  start?: Preset;
  /** With floors: the hero who enters it, as JSON. */
  state?: string;
}

/** A level's line, and what history notes of it. */
export interface WrittenLevel extends LevelRequest {
  /** The hash of the line, which is long, and so is better hashed in a thread. */
  hash: string;
  seed: number;
  rooms: number;
  finalRoom: string | number | null;
}

interface LevelsToWrite {
  batch: Batch;
  finals: LevelChoice[][];
  /** It gives the roles, the things and the goals. */
  preset: Preset;
  /** It changes the seed of a saved map. */
  salt?: number;
  floor?: number;
}

/** What a bot is sent for some levels of each of a batch's maps. The map is as it was given, with all that we ignore in it. */
export function writeLevels({ batch, finals, preset, salt = 0, floor }: LevelsToWrite): WrittenLevel[][] {
  const open = openBatch(batch, { special: preset.special, startless: true });
  const [rules, style] = [rulesOf(preset), styleOf({})];
  const levelsOf = (index: number) => {
    const { map, problem } = open(index);
    if (!map) throw new Error(problem);
    const json = batch.kind === "generate" ? toFile(map.dungeon) : inOurFormat(parseJson(batch.texts[index] as string));
    const seed = batch.kind === "files" ? (contentKey(map) + (salt && mix(salt))) % MAX_SEED : seedOf(batch.ids[index]);
    return finals[index].map(({ room, start, state = "null" }) => {
      const survey = start ? surveyUnder(map, rulesOf(start)) : map;
      const placement = fillRoles(survey, rules.roles, room);
      const level = buildLevel({ ...choose(survey, rules), final: room, placement }, style, seed);
      const name = aboutMap(
        batch,
        index,
        `final room ${JSON.stringify(level.finalRoom)}${floor ? ` on floor ${floor}` : ""}`,
      );
      const plain = JSON.stringify({ seed, map: json, level, floor });
      const request = floor ? `${plain.slice(0, -1)},"state":${state}}` : plain;
      return {
        request,
        name,
        hash: digest(request),
        seed,
        rooms: map.dungeon.rooms.length,
        finalRoom: level.finalRoom,
      };
    });
  };
  return finals.map((levels, index) =>
    levels.length > 0 ? withMemory(THREAD_MEMORY.clear(), () => levelsOf(index)) : [],
  );
}
