import { shownPath } from "../base/text-file.ts";
import { type Content, markup } from "../draw/markup.ts";
import { sceneOf } from "../draw/scene.ts";
import { drawSvg } from "../draw/svg.ts";
import type { Example, RunResult } from "../evaluate/result.ts";
import { inspect } from "../execute/inspect.ts";
import { conditionText } from "../level/condition.ts";
import type { Preset } from "../level/preset.ts";
import { settingsUnder } from "../maps/fresh-maps.ts";
import { type Batch, openBatch } from "../sources/batch.ts";
import { fileBatches, fileOf, numberInFile } from "../sources/files/batches.ts";
import { describeRequest, roomsOf } from "../sources/requests.ts";
import { MapCache, recipeOf } from "../store/map-cache.ts";
import type { RunRecord } from "../store/record.ts";
import { baselineOption, commandLine, dbOption, drawArguments } from "./commands.ts";
import { bucketTitle } from "./figures.ts";
import { card, command, grid, notice, paragraph, type Section, subheading } from "./page.ts";

/** Keeps the file small whatever the maps. */
const PICTURES_BYTES = 1_200_000;

const KINDS = {
  improved: "Picks that improved",
  worsened: "Picks that got worse",
  remaining: "The worst that remain",
} as const;

/** Finds a run's maps again. It never runs a user's program: what one made is in the cache, or is gone. */
class Gallery {
  readonly gone = new Set<string>();
  readonly #fromFiles = new Map<string, Batch>();
  #bytesLeft = PICTURES_BYTES;

  constructor(
    readonly record: RunRecord,
    readonly cache: MapCache,
  ) {}

  /** Reads each file once, as far as its last example. */
  async readFiles(examples: Example[]): Promise<void> {
    const wanted = new Map<string, Set<number>>();
    for (const { source, id } of examples) {
      const path = this.record.files[source][fileOf(id)];
      if (path) wanted.set(path, (wanted.get(path) ?? new Set()).add(numberInFile(id)));
    }
    for (const [path, numbers] of wanted) {
      for await (const { batch } of fileBatches([path], Math.max(...numbers))) {
        for (const [at, id] of batch.ids.entries()) {
          if (numbers.has(id))
            this.#fromFiles.set(`${id} ${path}`, { kind: "files", ids: [id], texts: [batch.texts[at]] });
        }
      }
    }
  }

  #batch({ source: index, id }: Example, preset: Preset): Batch | undefined {
    const { study, files, fingerprints } = this.record;
    const source = study.sources[index];
    if (source.kind === "files") return this.#fromFiles.get(`${numberInFile(id)} ${files[index][fileOf(id)]}`);
    const settings = settingsUnder(preset, study, source, roomsOf(id));
    if (source.kind === "generator") return { kind: "generate", generator: source.generator, settings, ids: [id] };
    const [text] = this.cache.get(recipeOf(fingerprints[index], settings), [id]);
    return text === undefined ? undefined : { kind: "answers", ids: [id], texts: [text] };
  }

  /** The picture of a pick and what it misses, or undefined if the map is gone. */
  picture(example: Example, preset: Preset): { svg: Content; verdict: string } | undefined {
    const { study, files } = this.record;
    const { source, id, key } = example;
    const path = files[source][fileOf(id)];
    const batch = this.#batch(example, preset);
    const [seen] = batch ? inspect({ batch, preset, goals: study.goals, special: study.special }) : [];
    const map =
      batch && !seen.problem && (key === undefined || key === seen.key) && openBatch(batch, preset.special)(0).map;
    if (!map) {
      const cached = `the maps that ${study.sources[source].name} made are no longer in ${this.cache.path}`;
      this.gone.add(path ? `${shownPath(path)} is gone or has changed` : cached);
      return undefined;
    }
    const name = path
      ? `${path.replace(/.*[/\\]/, "")}, map ${numberInFile(id)}`
      : `${study.sources[source].name}, ${describeRequest(id)}`;
    const svg = drawSvg(sceneOf(map, preset), name);
    const fits = svg.text.length <= this.#bytesLeft;
    if (fits) this.#bytesLeft -= svg.text.length;
    const missed = study.goals.filter((_, at) => seen.misses & (1 << at)).map(conditionText);
    return {
      svg: fits ? svg : paragraph("This picture is left out to keep the report small. The command below draws it."),
      verdict: missed.length > 0 ? `misses ${missed.join(", ")}` : "meets every goal",
    };
  }
}

export async function mapsSection(result: RunResult, record: RunRecord, db: string): Promise<Section> {
  const { study, files } = record;
  const gallery = new Gallery(record, new MapCache(db));
  const side = (example: Example, tuned: boolean, label: string) => {
    const picture = gallery.picture(example, tuned ? result.preset : study.baseline);
    const picker = tuned ? ["--preset", result.run, ...dbOption(db)] : baselineOption(study, example.source);
    const line = commandLine([...drawArguments(study, example.source, files[example.source], example.id), ...picker]);
    return picture && card(`${label}: ${picture.verdict}`, [picture.svg, command(line)]);
  };
  try {
    await gallery.readFiles(result.buckets.flatMap(({ evidence }) => Object.values(evidence?.examples ?? {}).flat()));
    const blocks = result.buckets.flatMap((bucket) =>
      (Object.keys(KINDS) as (keyof typeof KINDS)[]).map((kind) => {
        const after = bucket.verdict === "better" ? "Tuned" : "Baseline";
        const cards = (bucket.evidence?.examples[kind] ?? []).flatMap((example) => {
          const sides = [
            ...(kind === "remaining" ? [] : [side(example, false, "Baseline")]),
            side(example, true, after),
          ];
          return sides.includes(undefined) ? [] : sides;
        });
        return cards.length > 0 && [subheading(`${KINDS[kind]}: ${bucketTitle(result, bucket)}`), grid(cards, true)];
      }),
    );
    const regenerated =
      result.preset.buckets.some(({ settings }) => settings) &&
      " Where settings were tuned, one seed gives two different maps.";
    const lead = blocks.some(Boolean)
      ? markup`The clearest cases among the test maps, so not typical ones. Each command draws its map again.${regenerated}`
      : gallery.gone.size === 0 && "No test map has a pick that changed or is bad.";
    const gone = gallery.gone.size > 0 && notice(`Pictures are left out, because ${[...gallery.gone].join(", and ")}.`);
    return { title: "Maps side by side", body: [gone, lead && paragraph(lead), blocks] };
  } finally {
    gallery.cache.close();
  }
}
