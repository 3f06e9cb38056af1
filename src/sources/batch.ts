import { InputError } from "../base/errors.ts";
import { field, isObject } from "../base/fields.ts";
import { parseJson, TextError } from "../base/json.ts";
import type { Dungeon } from "../dungeon/dungeon.ts";
import { readDungeon } from "../dungeon/read.ts";
import type { Settings } from "../level/preset.ts";
import { Survey } from "../level/survey.ts";
import { builtInGenerator, type GeneratorName } from "./generators/index.ts";
import { roomsOf, seedOf } from "./requests.ts";

/** Some maps, as plain data that a thread can open. `ids` are requests, unless the maps come from files. */
export type Batch = { ids: number[] } & (
  | { kind: "generate"; generator: GeneratorName; settings: Settings }
  | { kind: "answers" | "files"; texts: (string | { problem: string })[] }
);

/** Why the map at `index` in its batch is unusable. `line` counts from the map's own first line. */
export interface Problem {
  index: number;
  line: number;
  message: string;
}

/** `rooms` is the map's size or, if it is unusable, the size that was asked for or that its text lists. */
export type Opened = { rooms: number } & ({ map: Survey; problem?: never } | { map?: never; problem: Problem });

/** Returns the function that surveys a batch's maps by position. Each survey is valid until the next. */
export function openBatch(batch: Batch, special: string[]): (index: number) => Opened {
  const generate = batch.kind === "generate" ? builtInGenerator(batch.generator, batch.settings) : undefined;
  return (index) => {
    const id = batch.ids[index];
    let json: unknown = null;
    try {
      let dungeon: Dungeon | null | undefined = generate?.(seedOf(id), roomsOf(id));
      if (batch.kind !== "generate") {
        const text = batch.texts[index];
        if (typeof text !== "string") throw new InputError(text.problem);
        json = parseJson(text);
      }
      dungeon ??= readDungeon(json);
      return { rooms: dungeon.rooms.length, map: new Survey(dungeon, special) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const listed = isObject(json) && field(json, "rooms");
      const rooms = batch.kind !== "files" ? roomsOf(id) : Array.isArray(listed) ? listed.length : 0;
      return { rooms, problem: { index, line: error instanceof TextError ? error.line : 0, message: error.message } };
    }
  };
}
