import { digest } from "../base/digest.ts";
import { driftOf, factsHeld, shapeFigures, shiftsOf } from "../evaluate/drift.ts";
import { stepText } from "../evaluate/picker.ts";
import type { BucketResult, FrontPoint, Proposal } from "../evaluate/result.ts";
import { lossIn, mapsTallied, shapesIn, targetsIn } from "../evaluate/tally.ts";
import { targetText } from "../evaluate/targets.ts";
import type { SettingsBySource } from "../level/preset.ts";
import { frontMaps } from "../search/settings.ts";
import { valuesIn } from "../search/settings-grid.ts";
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
export function testPoint(entrant: Entrant, today: Entrant, maps: TestMaps): () => Omit<FrontPoint, "inPreset"> {
  const { bucket, targets } = maps;
  const tallies = maps.tally(entrant, today, { shapes: true });
  const typical = typicalMaps(maps, entrant);
  return () => ({
    ...asProposal(maps.maps.study, bucket, entrant),
    drift: driftOf(shiftsOf(shapesIn(tallies), factsHeld(targets))),
    loss: lossIn(tallies),
    maps: mapsTallied(tallies),
    dungeon: shapeFigures(shapesIn(tallies)),
    targets: targetsIn(tallies, targets).map(({ figure, verdict }, at) => ({
      want: targetText(targets[at]),
      tuned: figure?.mean ?? null,
      verdict,
    })),
    typical: typical(),
  });
}

/** The settings that lie at an end of a range with values between. */
export function settingsAtEdge({ sources }: Study, settings: SettingsBySource | undefined): BucketResult["atEdge"] {
  return sources.flatMap(({ name: source, ranges }) =>
    Object.entries(ranges).flatMap(([setting, range]) => {
      const value = settings && Object.hasOwn(settings, source) ? settings[source][setting] : undefined;
      const atEdge = (value === range.low || value === range.high) && valuesIn(range).length > 2;
      return atEdge ? { source, setting, value: value as number } : [];
    }),
  );
}

/** Today's settings, the winner's, and the best at other drifts, which meet only some of the test maps. */
export function askFront(study: Study, winner: Winner, maps: TestMaps): ReturnType<typeof testPoint>[] {
  if (!searchesSettings(study)) return [];
  const today = { picker: winner.ruled };
  const others = winner.front
    .filter(({ settings }) => digest([settings]) !== digest([winner.settings]))
    .map(({ picker, settings }) => ({ picker, settings, limit: frontMaps(study.maps.test) }));
  return [today, ...(winner.settings ? [proposalOf(winner)] : []), ...others].map((entrant) =>
    testPoint(entrant, today, maps),
  );
}
