import { isPlayed, isRoleFact } from "../../aims/level-facts.ts";
import type { Statistic } from "../../aims/statistic.ts";
import { kindOfFact } from "../../core/facts/facts.ts";
import type { Lesson } from "../../examples/learn.ts";
import { RunMaps } from "../../maps/run-maps.ts";
import type { StudyMaps } from "../../maps/study-maps.ts";
import type { BucketResult } from "../../result/result.ts";
import type { Recorder } from "../../store/recorder.ts";
import { untunedPreset } from "../../study/pickers.ts";
import { settingsAt } from "../../study/settings.ts";
import { floorsOf, pickerMatters, type Study } from "../../study/study.ts";
import { NO_MAPS } from "../assemble/bucket-result.ts";
import { Budget } from "../budget.ts";
import { Coordinator } from "../coordinator.ts";

/**
 * The weights and the rule, which go by bucket and serve every floor. Where they decide something, they are tuned as in a
 * study without floors: on the middle one of the floors on which they do, at the sizes of all.
 */
export async function sharedWeights(
  maps: StudyMaps,
  recorder: Recorder,
  elapsed: () => number,
  lesson?: Lesson,
): Promise<BucketResult[]> {
  const floors = floorsOf(maps.study);
  const deciding = floors.map((floor) => forWeights(floor, floors)).filter((study) => pickerMatters(study, 0));
  if (deciding.length === 0) {
    return untunedPreset(floors[0]).buckets.map(({ name, minRooms, weights, rule }) => ({
      ...{ name, minRooms, weights, rule, proposed: { weights, rule }, weightsProven: maps.study.taught !== undefined },
      ...{ method: "untuned", verdict: "no evidence", test: NO_MAPS, notes: [], dungeon: [] },
    }));
  }
  const ofFloor = maps.ofFloor(deciding[deciding.length >> 1]);
  await ofFloor.prepare();
  const runMaps = new RunMaps(ofFloor);
  const { result } = await new Coordinator(runMaps, recorder, new Budget(runMaps, elapsed), { lesson }).run();
  return result.buckets;
}

/** A floor with today's settings and counts, and only those aims that the choice of room moves without a bot. */
function forWeights(floor: Study, all: Study[]): Study {
  const goesByRoom = ({ fact }: Statistic) => !isPlayed(fact) && (isRoleFact(fact) || kindOfFact(fact) !== "map");
  const sources = floor.sources.map((source, at) => {
    if (source.kind === "files") return source;
    const sizes = all.flatMap(({ sources: { [at]: other } }) =>
      other.kind === "files" ? [] : [other.rooms.low, other.rooms.high],
    );
    const rooms = { low: Math.min(...sizes), high: Math.max(...sizes), whole: true };
    return {
      ...source,
      rooms,
      settings: settingsAt(floor, source, rooms.low),
      ranges: {},
      baseline: {},
      constraints: undefined,
    };
  });
  const objective = floor.objective && goesByRoom(floor.objective) ? floor.objective : undefined;
  return {
    ...floor,
    sources,
    targets: floor.targets.filter(goesByRoom),
    objective,
    countRanges: undefined,
    budget: undefined,
  };
}
