import { amount, amountSpan, count, percent, points, span, wholePercent } from "../../base/wording.ts";
import type { BucketChanges, Change } from "../../inspect/check-against.ts";
import { type BadMaps, type MissedTarget, overLimit } from "../../inspect/max-bad.ts";
import type { Study } from "../../study/study.ts";
import { type Blocks, group, line, tableOf, together } from "../blocks.ts";
import { lossNameFor, reachText } from "../labels.ts";

// The two ways in which `check` fails a build: `--max-bad`, and `--against` the figures that a run or a preset stored.

/** Why `--max-bad` fails the check, if it was given and does. */
export function maxBadFailures(buckets: BadMaps[], missed: MissedTarget[], study: Study, most?: number): string[] {
  if (most === undefined) return [];
  const figures = overLimit(buckets, most).map(
    ({ name, source, bad }) => `${percent(bad)} in ${source && study.sources.length > 1 ? `${source}, ` : ""}${name}`,
  );
  return [
    ...(figures.length > 0 ? [`Too many bad maps for --max-bad ${most}: ${figures.join("; ")}.`] : []),
    ...missed.map(({ bucket, want, figure }) => `The target ${want} is missed in ${bucket}, at ${amount(figure)}.`),
  ];
}

/** Why `--against` fails the check, if any figure is clearly worse. `title` names the run or the preset. */
export function worseSentences(title: string, buckets: BucketChanges[]): string[] {
  const worse = buckets.flatMap(({ name, changes }) =>
    changes
      .filter((change) => change.worse)
      .map((change) => `${change.what} in ${name}, ${storedText(change)} to ${nowText(change)}`),
  );
  return worse.length > 0 ? [`Worse than ${title}: ${worse.join("; ")}.`] : [];
}

export const describeAgainst = (title: string, buckets: BucketChanges[], study: Study, passed: boolean): Blocks => [
  line(`The preset of ${title}, played on today's maps`),
  study.floors ? floorChanges(buckets, study) : buckets.map((bucket) => bucketChanges(bucket, study)),
  passed && line(`Nothing is clearly worse than in ${title}.`),
];

const bucketChanges = ({ name, storedMaps, maps, shows, changes }: BucketChanges, study: Study) =>
  group(
    `${name}: ${count(storedMaps)} maps then, ${count(maps)} now`,
    together([
      changesTable(changes, study),
      shows < 1 && `A rise of ${points(shows)} points would show 19 times in 20.`,
    ]),
  );

/** One table for all floors. A fact of the maps is listed only if it is worse, and bad maps only if there are any. */
function floorChanges(floors: BucketChanges[], study: Study): Blocks {
  const isListed = ({ kind, worse, now }: Change, _: number, all: Change[]) =>
    worse || kind === "target" || (kind === "bad" && (now?.mean || all.every((other) => other.kind !== "target")));
  const listed = floors.flatMap(({ name, changes }) =>
    changes.filter(isListed).map((change) => ({ ...change, floor: name })),
  );
  const { stored = 1, now = 1 } = floors.at(-1)?.reach ?? {};
  return [
    changesTable(listed, study),
    Math.min(stored, now) < 1 && `Games that get to the last floor: ${reachText(stored)} then, ${reachText(now)} now.`,
  ];
}

function storedText({ kind, stored }: Change): string {
  if (kind !== "bad") return amount(stored);
  return stored === null ? "no maps" : percent(stored);
}

function nowText({ kind, now }: Change): string {
  if (kind !== "bad") return now ? amount(now.mean) : "no levels";
  return now ? percent(now.mean) : "no maps";
}

function changesTable(changes: (Change & { floor?: string })[], { goals, drift, floors }: Study): Blocks {
  const shown = changes.filter(({ kind, stored, now }) => kind !== "fact" || stored || now?.mean);
  const howWorse = ({ kind }: Change) => (kind === "fact" ? `past the drift of ${wholePercent(drift ?? 0)}` : "worse");
  return tableOf(shown, [
    floors && ["", ({ floor = "" }) => floor],
    ["", ({ kind, what }) => (kind === "bad" ? lossNameFor(goals) : what)],
    ["stored", storedText],
    ["now", nowText],
    ["95% CI", ({ kind, now }) => (now ? (kind === "bad" ? span(now) : amountSpan(now)) : "")],
    ["", (change) => (change.worse ? howWorse(change) : "")],
  ]);
}
