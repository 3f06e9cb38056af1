import { digest } from "../base/digest.ts";
import type { Aims } from "../evaluate/aims.ts";
import { driftOf, shapeFigures } from "../evaluate/drift.ts";
import type { Levels } from "../evaluate/figures.ts";
import { type Figures, levelsIn, movedBetween } from "../evaluate/figures.ts";
import { stepText } from "../evaluate/picker.ts";
import type { BucketResult, FrontPoint, Proposal } from "../evaluate/result.ts";
import { lossIn, mapsTallied } from "../evaluate/tally.ts";
import type { SettingsBySource } from "../level/preset.ts";
import { settingsOf } from "../level/settings.ts";
import { frontMaps } from "../search/settings.ts";
import { searchedIn } from "../search/settings-grid.ts";
import { atAllSizes, TODAY, unfixedSettings } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import { searchesSettings } from "../study/study.ts";
import { proposalOf } from "./evidence.ts";
import { typicalMaps } from "./pictured.ts";
import type { Entrant, TestMaps } from "./test-maps.ts";
import type { Winner } from "./validate.ts";

/** An entrant as a result names it. */
export const asProposal = (study: Study, bucket: number, { picker, settings }: Entrant): Proposal => ({
  weights: picker.weights,
  rule: picker.rule.map(stepText),
  settings: unfixedSettings(study, bucket, settings ? atAllSizes(settings) : TODAY),
});

/** What one point of the front comes to. Call what it returns once the test maps have passed. */
export function testPoint(
  entrant: Entrant,
  today: Entrant,
  maps: TestMaps,
): () => Omit<FrontPoint, "inPreset" | "name"> {
  const { bucket, aims } = maps;
  const sides = [{ ...today, limit: entrant.limit }, entrant].map((own) =>
    maps.tally(own, own, { shapes: true, aimed: own === entrant }),
  );
  const typical = typicalMaps(maps, entrant);
  return () => {
    const [before, after] = sides.map((tallies) => levelsIn(tallies));
    return {
      ...asProposal(maps.maps.study, bucket, entrant),
      ...pointFigures(before, { ...after, loss: lossIn(sides[1]), maps: mapsTallied(sides[1]) }, aims),
      typical: typical(),
    };
  };
}

export function pointFigures(
  before: Pick<Figures, "shapes">,
  after: Pick<Figures, keyof Levels | "loss" | "maps">,
  { targets, objective }: Aims,
) {
  const moved = movedBetween(before, after);
  return {
    ...{ drift: driftOf(moved, targets).drift, loss: after.loss, maps: after.maps, dungeon: shapeFigures(moved) },
    targets: after.targets.map(({ want, figure, verdict }) => ({ want, tuned: figure?.mean ?? null, verdict })),
    objective: objective && after.objective && { direction: objective.direction, tuned: after.objective.figure.mean },
  };
}

/** The settings that have moved to an end of a range with values between. */
export const settingsAtEdge = (
  study: Study,
  bucket: number,
  settings: SettingsBySource | undefined,
): BucketResult["atEdge"] =>
  searchedIn(study, bucket).flatMap(({ source, name, scale: { values, isOrdered }, today }) => {
    const value = settingsOf(settings, source)[name];
    const atEdge = (value === values[0] || value === values.at(-1)) && values.length > 2 && value !== today;
    return atEdge && isOrdered ? { source, setting: name, value: value as number } : [];
  });

/**
 * Today's settings, the winner's, and the best at other drifts, which meet only some of the test maps. Call what it
 * returns once those have passed.
 */
export function askFront(study: Study, winner: Winner, maps: TestMaps) {
  const today = { picker: winner.ruled };
  const others = winner.front
    .filter(({ settings }) => digest([settings]) !== digest([winner.settings]))
    .map(({ picker, settings }) => ({ picker, settings, limit: frontMaps(study.maps.test) }));
  const entrants: Entrant[] = searchesSettings(study)
    ? [today, ...(winner.settings ? [proposalOf(winner)] : []), ...others]
    : [];
  const points = entrants.map((entrant) => testPoint(entrant, today, maps));
  return () => {
    const failures = entrants.map(({ settings }) => maps.failureUnder(settings));
    return {
      points: points.flatMap((point, at) => (failures[at].length > 0 ? [] : point())),
      failures: failures.flat(),
    };
  };
}
