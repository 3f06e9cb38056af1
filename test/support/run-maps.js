import { RunMaps } from "../../src/maps/run-maps.ts";
import { StudyMaps } from "../../src/maps/study-maps.ts";
import { parseStudy } from "../../src/study/read-study.ts";
import { cleanUps } from "./clean-up.js";

export const studyOf = (definition) => parseStudy(JSON.stringify(definition), ".");

/** A study's maps, ready for a run, on one thread. */
export async function runMaps(definition) {
  const maps = new StudyMaps(studyOf(definition), { workers: 1 });
  cleanUps.push(() => maps.close());
  await maps.prepare();
  return new RunMaps(maps);
}
