import { inOrder, slices } from "../../base/flow.ts";
import { toFile } from "../../dungeon/dungeon.ts";
import { bucketIndex, type Preset } from "../../level/preset.ts";
import { settingsUnder, sourceIndex } from "../../maps/fresh-maps.ts";
import { type Supply, withSupply } from "../../maps/supply.ts";
import { openBatch } from "../../sources/batch.ts";
import { fileBatches } from "../../sources/files/batches.ts";
import { MAX_BUCKETS, requestsIn, roomsOf } from "../../sources/requests.ts";
import type { SeededSource } from "../../sources/source.ts";
import { readStudy } from "../../study/read-study.ts";
import { say, write } from "../output.ts";
import { namedPreset } from "../presets.ts";

interface Options {
  maps?: number;
  source?: string;
  preset?: string;
  db: string;
  workers?: number;
}

const NORMAL_MAPS = 10;

export default async function generate(file: string, options: Options): Promise<void> {
  const study = readStudy(file);
  const preset = options.preset === undefined ? study.baseline : (await namedPreset(options.preset, options.db)).preset;
  const chosen = options.source === undefined ? [...study.sources.keys()] : [sourceIndex(study, options.source)];
  await withSupply(study, options, async (supply) => {
    await supply.findFiles();
    for (const [turn, index] of chosen.entries()) {
      const share = (maps: number) => Math.ceil((maps - turn) / chosen.length);
      const maps = options.maps === undefined ? undefined : share(options.maps);
      if (maps === 0) continue;
      if (study.sources[index].kind === "files") await convert(supply.files[index], maps);
      else await make(supply, index, maps ?? share(NORMAL_MAPS), preset);
    }
  });
}

async function convert(files: string[], maps: number | undefined): Promise<void> {
  for await (const { batch, explain } of fileBatches(files, maps)) {
    const open = openBatch(batch, []);
    for (const index of batch.ids.keys()) {
      const { map, problem } = open(index);
      if (problem) {
        say(explain(problem));
        process.exitCode = 2;
      }
      await write(`${JSON.stringify(map ? toFile(map.dungeon) : null)}\n`);
    }
  }
}

async function make(supply: Supply, index: number, maps: number, preset: Preset): Promise<void> {
  const { study } = supply;
  const source = study.sources[index] as SeededSource;
  const stream = {
    studySeed: study.seed,
    source: source.name,
    bucket: MAX_BUCKETS - 1,
    split: "fresh",
    rooms: source.rooms,
  } as const;
  // Sizes come in random order, and each size has its bucket's settings.
  const edges = [...preset.buckets, ...study.baseline.buckets].toSorted((a, b) => a.minRooms - b.minRooms);
  const chunks = inOrder(slices(requestsIn(stream, 0, maps), 100), supply.pool.size + 1, async (requests) => {
    const lines = new Map<number, string>();
    for (const [edge, { minRooms }] of edges.entries()) {
      const own = requests.filter((request) => bucketIndex(edges, roomsOf(request)) === edge);
      const answers = await supply.answers(index, settingsUnder(preset, study, source, minRooms), own);
      for (const [at, request] of own.entries()) lines.set(request, answers[at]);
    }
    return requests.map((request) => `${lines.get(request)}\n`).join("");
  });
  for await (const text of chunks) await write(text);
}
