import { statSync } from "node:fs";
import { digest } from "../base/digest.ts";
import { InputError } from "../base/errors.ts";
import type { Fields } from "../base/fields.ts";
import { parseJson, TextError } from "../base/json.ts";
import type { Dungeon } from "../dungeon/dungeon.ts";
import { toFile } from "../dungeon/dungeon.ts";
import { readDungeon } from "../dungeon/read.ts";
import type { Choice } from "../level/choose.ts";
import { choose } from "../level/choose.ts";
import { FACT_NAMES, factNamed, valueFact } from "../level/facts.ts";
import type { Preset } from "../level/preset.ts";
import { bucketIndex } from "../level/preset.ts";
import { termColumn, termsOf } from "../level/score.ts";
import { Survey } from "../level/survey.ts";
import { aboutMap } from "../sources/batch.ts";
import { fileBatches } from "../sources/files/batches.ts";
import { findFiles } from "../sources/files/find.ts";
import { untunedPreset } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
/** One map with a designer's choice, or to be chosen on. */
export interface Question {
  bucket: number;
  /** The rooms that reach the score. */
  rooms: number[];
  /** For each fact that the map can tell, what it adds to each of those rooms' scores at a weight of 1. */
  columns: Map<string, number[]>;
}

export interface Example extends Question {
  /** A position in `rooms`, or the condition or goal that excludes the chosen room. */
  chosen: number | string;
  /** Which map it is, if the workbench wrote it. */
  from?: string;
}

/** Scaled as terms, these are another fact over again. */
const DOUBLES = ["depth", "depthPerRoom", "area", "walk"];

const WEIGHABLE = FACT_NAMES.filter(
  (fact) => !DOUBLES.includes(fact) && !factNamed(fact).wholeMap && !factNamed(fact).hidden,
);

/** `choice` is what the study's rule and goals make of the map. */
export function questionOf(map: Survey, { eligible }: Choice, study: Study): Question {
  const values = map.dungeon.rooms.flatMap((room) => Object.keys(room.values ?? {}).map(valueFact));
  const facts = new Set([
    ...termsOf(study.terms).map(({ fact }) => fact),
    ...[...WEIGHABLE, ...values].filter((fact) => !map.lacks([fact])),
  ]);
  const columnOf = (fact: string) => {
    const column = termColumn(map, { fact, sign: 1 });
    return eligible.map((room) => column[room]);
  };
  return {
    bucket: bucketIndex(study.buckets, map.dungeon.rooms.length),
    rooms: eligible,
    columns: new Map([...facts].map((fact) => [fact, columnOf(fact)])),
  };
}

/** A map as a line of an examples file. The chosen room's own type is kept beside it. */
export function exampleLine(dungeon: Dungeon, chosen: number, from: string): string {
  const rooms = dungeon.rooms.map((room, at) => ({
    ...room,
    type: at === chosen ? "final" : room.type === "final" ? undefined : room.type,
  }));
  return `${JSON.stringify({ from, chosenType: dungeon.rooms[chosen].type, ...toFile({ ...dungeon, rooms }) })}\n`;
}

function readExample(json: unknown, study: Study, preset: Preset): Example {
  const dungeon = readDungeon(json);
  const finals = [...dungeon.rooms.keys()].filter((room) => dungeon.rooms[room].type === "final");
  if (finals.length !== 1)
    throw new InputError(`an example has one room of the type "final", and this map has ${finals.length}.`);
  const [room] = finals;
  const { from, chosenType } = json as Fields;
  if (typeof chosenType === "string") dungeon.rooms[room].type = chosenType;
  const map = new Survey(dungeon, study.special);
  const choice = choose(map, preset);
  const place = choice.eligible.indexOf(room);
  const noCandidate = map.routes.hops[room] > 0 ? "it guards no room" : "it is reachable, and not the start";
  return {
    ...questionOf(map, choice, study),
    chosen: place >= 0 ? place : (choice.excluded.get(room) ?? noCandidate),
    ...(typeof from === "string" && { from }),
  };
}

/** The study's examples, and a hash of them. */
export async function readExamples(study: Study): Promise<{ examples: Example[]; fingerprint: string }> {
  const { examples: pattern } = study;
  const [preset, examples] = [untunedPreset(study), [] as Example[]];
  const files = pattern === undefined ? [] : await findFiles([pattern], study.folder);
  // The workbench leaves an empty file when every click is undone.
  for await (const batch of fileBatches(files.filter((file) => statSync(file).size > 0))) {
    batch.texts.forEach((text, index) => {
      try {
        if (typeof text !== "string") throw new InputError(text.problem);
        examples.push(readExample(parseJson(text), study, preset));
      } catch (error) {
        throw error instanceof InputError
          ? new InputError(aboutMap(batch, index, error.message, error instanceof TextError ? error.line : 0))
          : error;
      }
    });
  }
  return {
    examples,
    fingerprint: digest(examples.map(({ bucket, columns, chosen }) => [bucket, [...columns], chosen])),
  };
}
