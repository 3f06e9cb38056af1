import { RunMaps } from "../../src/maps/run-maps.ts";
import { StudyMaps } from "../../src/maps/study-maps.ts";
import { parseStudy } from "../../src/study/read-study.ts";
import { cleanUps } from "./clean-up.js";

export const studyOf = (definition) => parseStudy(JSON.stringify(definition), ".");

/** A study's maps, ready for a run, on one thread. `options` are those of `StudyMaps`, such as a `runner`. */
export async function runMaps(definition, options) {
  const maps = new StudyMaps(studyOf(definition), { workers: 1, ...options });
  cleanUps.push(() => maps.close());
  await maps.prepare();
  return new RunMaps(maps);
}

/** Verifies the sources, and gives so many of one's maps, each with its request. It needs no thread. */
export async function freshMaps(maps, count, source = 0) {
  await maps.verify();
  const made = [];
  for await (const [{ ids, texts }] of maps.sources[source].fresh({ maps: count, mixed: true }, [[]]))
    made.push(...ids.map((request, at) => ({ request, map: JSON.parse(texts[at]) })));
  return made;
}

/** Prepares the maps, and gives each of the three splits as its tables. */
export async function allSplits(maps) {
  await maps.prepare();
  const round = new RunMaps(maps);
  return [await round.split("train"), await round.split("validation"), await round.split("test")];
}
