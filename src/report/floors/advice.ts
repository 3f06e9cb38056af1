import { CROWDED_TO_TELL } from "../../advice/thing-tally.ts";
import { capital } from "../../advice/which-maps.ts";
import { needsPlays } from "../../aims/aims.ts";
import type { TargetVerdict } from "../../aims/target.ts";
import type { Nothing } from "../../base/collections.ts";
import { groupBy, present } from "../../base/collections.ts";
import { wholePercent } from "../../base/wording.ts";
import { FEWEST_GAMES } from "../../floors/heroes.ts";
import { floorRanges } from "../../level/floor-presets.ts";
import { THINGS } from "../../level/thing-counts.ts";
import type { FloorResult, HeldSetting } from "../../result/result.ts";
import { asOneBucket } from "../../search/floors/search-floor.ts";
import { domainOf, searchedIn } from "../../search/settings/settings-grid.ts";
import { scaleOf } from "../../sources/setting-kinds.ts";
import type { Study } from "../../study/study.ts";
import { searchesGenerators, studyOnFloor, USUAL_DRIFT } from "../../study/study.ts";
import { overallVerdict } from "../run/headline.ts";

// The sentences under the table of floors. Floors that share a reason share a sentence.

/** The share of levels without a good map from which that is told. */
const RUNS_OUT_TO_TELL = 0.01;
const ATTEMPTS_TO_TELL = 5;

/** "floor 3" or "floors 1, 4..6" */
const floorsText = (floors: Pick<FloorResult, "floor">[]) =>
  `floor${floors.length > 1 ? "s" : ""} ${floorRanges(floors.map(({ floor }) => floor)).join(", ")}`;

function byReason(floors: FloorResult[], reasonsOf: (floor: FloorResult) => (string | Nothing)[]): string[] {
  const all = floors.flatMap((floor) =>
    [...new Set(present(reasonsOf(floor)))].map((reason) => ({ ...floor, reason })),
  );
  return groupBy(all, ({ reason }) => reason).map((alike) => `${capital(floorsText(alike))}: ${alike[0].reason}`);
}

/** Why some floors are not on target, and what might bring them there. The misses come first. */
export function floorAdvice(floors: FloorResult[], study: Study): string[] {
  const having = (wanted: TargetVerdict) =>
    floors.filter(({ targets }) => targets.every(({ tuned }) => tuned !== null) && overallVerdict(targets) === wanted);
  const withoutFigure = floors.filter(({ targets, objective }) =>
    [...targets, objective].some((aim) => aim?.tuned === null),
  );
  return [
    ...byReason(withoutFigure, (floor) => [whyNoFigure(floor, study)]),
    ...byReason(having("missed"), (floor) => whyMissed(floor, studyOnFloor(study, floor.floor))),
    ...byReason(having("unclear"), () => [
      "the interval crosses an end of the band. With a larger --budget the run goes on, and aims more exactly.",
    ]),
    ...byReason(floors, ({ failures: [first] = [] }) => [
      first && `some settings fail, and are left out: ${first.error}`,
    ]),
  ];
}

function whyNoFigure({ levels, games, reach }: FloorResult, study: Study): string {
  if (levels === 0) return 'no map gave a level that a game would keep. "check" says why.';
  if (!needsPlays(study) || games >= FEWEST_GAMES) return "no level has a value for what is wanted.";
  return reach < 0.5
    ? "almost nobody gets there, and a figure would be of a handful of heroes. Make the floors above less deadly."
    : `a figure takes ${FEWEST_GAMES} games. ${study.sources.every(({ kind }) => kind === "files") ? "Save more maps" : 'Ask for more under "maps"'}.`;
}

function whyMissed({ held, targets }: FloorResult, study: Study): string[] {
  const searched = searchedIn(asOneBucket(study), 0);
  const missed = held.filter((setting) =>
    targets.some(({ want, verdict }) => want === setting.want && verdict === "missed"),
  );
  if (missed.length > 0) return missed.map((setting) => heldText(setting, study));
  if (searched.length === 0)
    return ["nothing is searched that could move the figure. Give a setting or a count a range."];
  return [
    "the search did not get there. Wider ranges may help, or another setting or count to search, or a larger --budget.",
  ];
}

function heldText({ source, setting, needs, by }: HeldSetting, study: Study): string {
  const name = searchedName({ source, name: setting }, study);
  const [way, side] = needs === "more" ? ["higher", "upward"] : ["lower", "downward"];
  if (by === "range")
    return `out of reach. Widen the range of ${name} (${scaleOf(domainOf(study, source, setting)).text}) ${side}.`;
  if (by === "fits")
    return `out of reach, as no more of ${name} fit on a level. Ask for more rooms, or loosen where it may stand.`;
  return `${name} would have to be ${way} than on the floor before, which "${by}" forbids.`;
}

/** A searched setting or count, with its source only where that is needed to tell it from another. */
export const searchedName = ({ source, name }: { source: string; name: string }, { sources }: Study): string =>
  source !== THINGS && sources.length > 1 ? `${source}: ${name}` : name;

/** Things that do not fit, levels that take long to find, and maps that differ much from today's. */
export function floorLetdowns(floors: FloorResult[], study: Study): string[] {
  return byReason(floors, ({ things = [], runsOut, attempts, drift }) => [
    runsOut >= RUNS_OUT_TO_TELL
      ? 'so many maps are bad that a game may be left without a good one. "check" says why.'
      : attempts >= ATTEMPTS_TO_TELL && `a level takes ${ATTEMPTS_TO_TELL} attempts or more. "check" says why.`,
    ...things.map(
      ({ kind, crowded, reason }) =>
        crowded >= CROWDED_TO_TELL && `the count of ${kind} does not always fit, as ${reason}.`,
    ),
    searchesGenerators(study) &&
      drift > 1.1 * USUAL_DRIFT &&
      `the tuned settings change a fact of the maps by more than ${wholePercent(USUAL_DRIFT)}.`,
  ]);
}
