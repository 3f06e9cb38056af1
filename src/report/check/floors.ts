import { CROWDED_TO_TELL } from "../../advice/thing-tally.ts";
import { amount, wholePercent } from "../../base/wording.ts";
import type { FloorFigures } from "../../floors/play-descent.ts";
import { average } from "../../stats/averages.ts";
import type { Study } from "../../study/study.ts";
import { tableOf } from "../blocks.ts";
import { lossNameFor, verdictWords } from "../labels.ts";
import type { SummaryPart } from "../summary-parts.ts";
import { itemsOf, withMargin } from "../summary-parts.ts";

/** A row for each floor. The rest of the summary explains one of them, which is given as a study. */
export function checkedFloorsPart(floors: FloorFigures[], { floor: explained, goals }: Study): SummaryPart {
  const measured = ({ targets }: FloorFigures) => targets.filter(({ figure }) => figure);
  const crowded = ({ things }: FloorFigures) => things.filter((kind) => kind.crowded >= CROWDED_TO_TELL);
  const some = (listOf: (floor: FloorFigures) => unknown[]) => floors.some((floor) => listOf(floor).length > 0);
  const targetsText = (floor: FloorFigures) =>
    measured(floor).map(({ want, figure, verdict }) => `${want}: ${amount(figure?.mean)}, ${verdictWords(verdict)}`);
  const crowdingText = (floor: FloorFigures) =>
    crowded(floor).map((kind) => `${kind.kind} ${wholePercent(kind.crowded)}`);
  const isPlayed = floors[0].plays > 0;
  const unplayed = floors.find(({ reach }) => reach === 0);
  const table = tableOf(floors, [
    ["floor", ({ floor }) => String(floor)],
    ["rooms", ({ shapes }) => amount(average(shapes.map(({ made }) => made.of("rooms").mean)))],
    [lossNameFor(goals).toLowerCase(), ({ loss }) => withMargin(loss)],
    ["attempts", ({ attempts }) => attempts.toFixed(1)],
    isPlayed && ["games played", ({ plays }) => String(plays)],
    some(crowded) && ["crowded on", (floor) => crowdingText(floor).join(", ")],
    some(measured) && ["targets", (floor) => targetsText(floor).join("; ")],
  ]);
  const items = itemsOf([
    unplayed && `No game got to floor ${unplayed.floor}, so the bot was not tried from there on.`,
    `The rest is about floor ${explained}, which fares worst, on other maps. For another, add --floor.`,
  ]);
  return { heading: "The floors", table, isTableWhole: true, items, alwaysShown: items.length };
}
