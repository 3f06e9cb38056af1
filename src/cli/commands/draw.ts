import { basename } from "node:path";
import { at, InputError } from "../../base/errors.ts";
import { plural } from "../../base/wording.ts";
import { type Scene, sceneOf } from "../../draw/scene.ts";
import { drawSvg } from "../../draw/svg.ts";
import { drawText } from "../../draw/text-map.ts";
import { type Preset, presets } from "../../level/preset.ts";
import { settingsUnder, sourceIndex, studyOf } from "../../maps/fresh-maps.ts";
import { type Supply, withSupply } from "../../maps/supply.ts";
import { openBatch } from "../../sources/batch.ts";
import { fileBatches, fileOf, numberInFile } from "../../sources/files/batches.ts";
import { describeRequest, requestOf, wantedRooms } from "../../sources/requests.ts";
import { plain, printJson, say, write, writeFiles } from "../output.ts";
import { namedPreset } from "../presets.ts";

interface Options {
  preset?: string;
  special?: string;
  source?: string;
  db: string;
  map?: number;
  seed?: number;
  rooms?: number;
  format?: "text" | "svg";
  out?: string;
  json?: boolean;
}

export default async function draw(path: string, options: Options): Promise<void> {
  const given = options.preset === undefined ? undefined : (await namedPreset(options.preset, options.db)).preset;
  const study = studyOf([path], given ?? presets.classic);
  const index = options.source === undefined ? 0 : sourceIndex(study, options.source);
  const special = options.special
    ?.toLowerCase()
    .split(",")
    .map((type) => type.trim());
  const preset = special ? { ...(given ?? study.baseline), special } : (given ?? study.baseline);
  const load = study.sources[index].kind === "files" ? fromFiles : fromSeed;
  const { name, scene } = await withSupply(study, { workers: 1 }, (supply) => load(supply, index, preset, options));
  if (options.json) return printJson(scene);

  const title = `${name}, picked by ${basename(options.preset ?? study.baselineName)}`;
  const format = options.format ?? (options.out === undefined || /\.txt$/i.test(options.out) ? "text" : "svg");
  const text = format === "svg" ? drawSvg(scene, title).text : `${plain(drawText(scene, title))}\n`;
  if (options.out === undefined) return write(text);
  writeFiles([{ path: options.out, text, ours: /class="dungeon-tuner-map"|^.*, picked by / }]);
  say(`Wrote ${options.out}.`);
}

type Loaded = Promise<{ name: string; scene: Scene }>;

async function fromFiles(
  supply: Supply,
  index: number,
  preset: Preset,
  { map: wanted = 1, seed, rooms }: Options,
): Loaded {
  if (seed !== undefined || rooms !== undefined)
    throw new InputError("--seed and --rooms are for generators. In a file, choose with --map.");
  await supply.findFiles();
  const files = supply.files[index];
  let seen = 0;
  for await (const { batch, explain } of fileBatches(files, wanted)) {
    seen += batch.ids.length;
    if (seen < wanted) continue;
    const last = batch.ids.length - 1;
    const { map, problem } = openBatch(batch, preset.special)(last);
    if (!map) throw new InputError(explain(problem));
    const id = batch.ids[last];
    const name = basename(files[fileOf(id)]) + (numberInFile(id) > 1 ? `, map ${numberInFile(id)}` : "");
    return { name, scene: at(name, () => sceneOf(map, preset)) };
  }
  throw new InputError(`there is no map ${wanted}: the input holds ${plural(seen, "map")}.`);
}

async function fromSeed(supply: Supply, index: number, preset: Preset, options: Options): Loaded {
  const { study } = supply;
  const source = study.sources[index];
  if (source.kind === "files" || options.map !== undefined)
    throw new InputError("--map is for files. With a generator, choose with --seed.");
  const { seed = 1, rooms = wantedRooms(seed, source.rooms) } = options;
  const request = requestOf(seed, rooms);
  const name = `${source.name}, ${describeRequest(request)}`;
  const { map, problem } = openBatch(
    await supply.batch(index, settingsUnder(preset, study, source, rooms), [request]),
    preset.special,
  )(0);
  if (!map) throw new InputError(`${name}: ${problem.message}`);
  return { name, scene: at(name, () => sceneOf(map, preset)) };
}
