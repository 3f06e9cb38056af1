import { fileOf, numberInFile } from "../../base/request.ts";
import { shownPath } from "../../base/text-file.ts";
import { plural } from "../../base/wording.ts";
import type { Level } from "../../core/level/answer.ts";
import { buildLevel } from "../../core/level/level.ts";
import { rulesOf } from "../../core/preset/rules.ts";
import { InputError, type RoomId } from "../../core/runtime.ts";
import { editLines } from "../../draw/edits.ts";
import { lockText } from "../../draw/features.ts";
import { readBatch } from "../../execute/read-batch.ts";
import { missedText } from "../../level/goals.ts";
import { styleOf } from "../../level/pick.ts";
import { chooseUnder } from "../../level/survey.ts";
import { specUnder } from "../../maps/study-tables.ts";
import { fileBatches } from "../../sources/files/batches.ts";
import { findFiles } from "../../sources/files/find.ts";
import { studyOfFiles } from "../../study/study-or-files.ts";
import { withSolid } from "../../study/tile-keys.ts";
import { joinReadings, NOTHING_READ, requireUsable } from "../../tables/reading-notes.ts";
import { print, say, write } from "../output.ts";
import { namedPreset } from "../presets.ts";
import { table } from "../table.ts";

interface Options {
  preset?: string;
  source?: string;
  solid?: string;
  db: string;
  cellSize?: number;
  json?: boolean;
}

export default async function pickCommand(patterns: string[], options: Options): Promise<void> {
  const { preset } = await namedPreset(options.preset ?? "classic", options.db);
  const files = await findFiles(patterns, process.cwd());
  const study = withSolid(studyOfFiles(patterns, preset, options.source), options.solid);
  const spec = specUnder(preset, study);
  const [rules, style] = [rulesOf(preset), styleOf({ cellSize: options.cellSize })];
  const startIsChosen = preset.start !== undefined;
  let all = NOTHING_READ;
  for await (const batch of fileBatches(files, Infinity, study.sources[0].tiles)) {
    const levels: (Level | string)[] = [];
    const reading = readBatch(batch, spec, ({ map, problem }) =>
      levels.push(map ? buildLevel(chooseUnder(map, rules), style) : problem),
    );
    const alone = all.maps === 0 && batch.ids.length === 1;
    all = joinReadings(all, reading);
    if (alone) requireUsable(study.sources, [all], spec);
    for (const [index, id] of batch.ids.entries()) {
      const level = levels[index];
      const file = shownPath(batch.paths[fileOf(id)]);
      if (typeof level === "string") {
        say(level);
        // A line for every map, so that the output lines up with the input.
        if (options.json) await write(`${JSON.stringify({ error: level })}\n`);
      } else if (options.json) await write(`${JSON.stringify(files.length > 1 ? { file, ...level } : level)}\n`);
      else {
        const several = numberInFile(id) > 1 || batch.ids[index + 1] === id + 1;
        await print(
          alone
            ? inFull(level, startIsChosen)
            : `${file}${several ? `, map ${numberInFile(id)}` : ""}: ${inBrief(level, startIsChosen)}`,
        );
      }
    }
  }
  if (all.unusable < all.maps) requireUsable(study.sources, [all], spec);
  if (all.unusable > 0) throw new InputError(`${all.unusable} of ${plural(all.maps, "map")} could not be used.`);
}

function inBrief(
  { start, finalRoom, entranceFrom, bucket, missed, skipped, roles, faults, doorways, edits }: Level,
  startIsChosen: boolean,
): string {
  return [
    startIsChosen && `start ${start}`,
    finalRoom === null
      ? "no final room, as the start reaches no other"
      : `final room ${finalRoom}, entered from ${entranceFrom}`,
    ...Object.entries(roles).map(([name, rooms]) => rooms.length > 0 && `${name} ${rooms.join(" and ")}`),
    `${bucket} map`,
    plural(doorways.filter(({ state }) => state === "door").length, "door"),
    edits.length > 0 && `${plural(edits.length, "cell")} mended`,
    faults.length > 0 && plural(faults.length, "fault"),
    missed.length > 0 && missedText(missed),
    skipped.length > 0 && `no room left meets the rule's ${skipped.join(", ")}`,
  ]
    .filter(Boolean)
    .join("; ");
}

const clipped = (ids: RoomId[]) => [...ids.slice(0, 4), ...(ids.length > 4 ? ["..."] : [])].join(", ");

function inFull(level: Level, startIsChosen: boolean): string {
  const rows = level.doorways.map(
    ({ room, x, y, width, facing, sound, state, entrance, leadsTo, needs, oneWay, secret, door }) => {
      const notes = [
        entrance && "entrance",
        !sound && "unsound",
        secret && "secret",
        needs && lockText(needs),
        oneWay && `${oneWay} only`,
      ]
        .filter(Boolean)
        .join(", ");
      return [room, x, y, width, facing, state, door?.swing ?? "", clipped(leadsTo), notes].map(String);
    },
  );
  const doors = rows.length > 0 && table(["room", "x", "y", "width", "facing", "state", "swing", "leads to", ""], rows);
  const placed = level.rooms.flatMap(({ id, role, spot }) =>
    role && spot ? [[role, id, spot.x, spot.y].map(String)] : [],
  );
  const spots = placed.length > 0 && table(["", "room", "x", "y"], placed);
  const links = level.links.map(
    ({ from, to, needs }) => `The link from ${from} to ${to} ${needs ? `has the ${lockText(needs)}` : "is sealed"}.`,
  );
  return [
    inBrief(level, startIsChosen),
    spots,
    doors,
    links.join("\n"),
    editLines(level.edits).join("\n"),
    level.faults.map(({ message }) => `Fault${message.startsWith("(") ? " at" : ":"} ${message}`).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
