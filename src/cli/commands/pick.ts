import { InputError } from "../../base/errors.ts";
import { shownPath } from "../../base/text-file.ts";
import { plural } from "../../base/wording.ts";
import { choose } from "../../level/choose.ts";
import { buildLevel, type Level } from "../../level/pick.ts";
import type { Preset } from "../../level/preset.ts";
import { type Opened, openBatch } from "../../sources/batch.ts";
import { fileBatches, fileOf, numberInFile } from "../../sources/files/batches.ts";
import { findFiles } from "../../sources/files/find.ts";
import { print, say, write } from "../output.ts";
import { namedPreset } from "../presets.ts";
import { table } from "../table.ts";

interface Options {
  preset?: string;
  db: string;
  cellSize?: number;
  json?: boolean;
}

export default async function pickCommand(patterns: string[], options: Options): Promise<void> {
  const { preset } = await namedPreset(options.preset ?? "classic", options.db);
  const files = await findFiles(patterns, process.cwd());
  let maps = 0;
  let unusable = 0;
  for await (const { batch, explain } of fileBatches(files)) {
    const open = openBatch(batch, preset.special);
    const alone = maps === 0 && batch.ids.length === 1;
    for (const [index, id] of batch.ids.entries()) {
      const file = shownPath(files[fileOf(id)]);
      const opened = open(index);
      const level = levelOf(opened, preset, options);
      maps++;
      if (typeof level === "string") {
        const error = explain(opened.problem ?? { index, line: 0, message: level });
        unusable++;
        say(error);
        // A line for every map, so that the output lines up with the input.
        if (options.json && !alone) await write(`${JSON.stringify({ error })}\n`);
      } else if (options.json) await write(`${JSON.stringify(files.length > 1 ? { file, ...level } : level)}\n`);
      else {
        const several = numberInFile(id) > 1 || batch.ids[index + 1] === id + 1;
        await print(alone ? inFull(level) : `${file}${several ? `, map ${numberInFile(id)}` : ""}: ${inBrief(level)}`);
      }
    }
  }
  if (unusable === 0) return;
  if (maps > 1) say(`${unusable} of ${plural(maps, "map")} could not be used.`);
  process.exitCode = 2;
}

/** The level, or why there is none. */
function levelOf({ map, problem }: Opened, preset: Preset, { cellSize }: Options): Level | string {
  try {
    return map ? buildLevel(map, choose(map, preset), { cellSize }) : problem.message;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function inBrief({ finalRoom, entranceFrom, bucket, skipped, faults, doorways }: Level): string {
  return [
    finalRoom === null
      ? "no final room, as the start reaches no other"
      : `final room ${finalRoom}, entered from ${entranceFrom}`,
    `${bucket} map`,
    plural(doorways.filter(({ state }) => state === "door").length, "door"),
    faults.length > 0 && plural(faults.length, "fault"),
    skipped.length > 0 && `skipped ${skipped.join(", ")}`,
  ]
    .filter(Boolean)
    .join("; ");
}

function inFull(level: Level): string {
  const rows = level.doorways.map(({ room, x, y, width, facing, sound, state, entrance, door }) => {
    const notes = [entrance && "entrance", !sound && "unsound"].filter(Boolean).join(", ");
    return [room, x, y, width, facing, state, door?.swing ?? "", notes].map(String);
  });
  const doors = rows.length > 0 && table(["room", "x", "y", "width", "facing", "state", "swing", ""], rows);
  return [inBrief(level), doors, level.faults.map(({ message }) => `Fault at ${message}`).join("\n")]
    .filter(Boolean)
    .join("\n\n");
}
