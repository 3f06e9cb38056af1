import { amount, percent, plural } from "../base/wording.ts";
import { floorRemark } from "../dungeon/remarks.ts";
import type { Checked, HowRead } from "../inspect/check.ts";
import type { BotTrial } from "../inspect/try-bot.ts";
import type { Address } from "../sources/batch.ts";
import { sum } from "../stats/averages.ts";
import { pickerLabel } from "../study/pickers.ts";
import { type Study, sizeText } from "../study/study.ts";
import { lossIsShare } from "../tables/loss.ts";
import {
  about,
  type Brief,
  badMapMeaning,
  changeToTell,
  costItems,
  type Item,
  itemsOf,
  movesText,
  type Part,
  PLAYERS_GET,
  regeneratingText,
  within,
  worthShowing,
} from "./brief.ts";
import { editsPart } from "./edits.ts";
import { botCostText } from "./objective.ts";
import { searchedSentences } from "./settings.ts";
import { lossName } from "./wording.ts";

export interface CheckOutcome extends HowRead {
  buckets: Checked[];
  problems: string[];
  bot?: BotTrial;
}

type Shown = Checked & { where: string; sizes: string };

const IGNORED_LISTED = 12;

/** `picker` names what was picked with, and `isGiven` is set where that is not the study's own. */
export function checkBrief(
  outcome: CheckOutcome,
  study: Study,
  { picker, isGiven, draw }: { picker: string; isGiven: boolean; draw(address: Address): string },
): Brief {
  const { problems, bot } = outcome;
  const present = worthShowing(outcome.buckets, ({ maps }) => maps);
  const differIn = (key: "name" | "source") => present.some((own) => own[key] !== present[0][key]);
  const shown = present.map((own): Shown => {
    const size = sizeText(
      study,
      study.buckets.findIndex(({ name }) => name === own.name),
    );
    const sizes = outcome.buckets.some(({ name, maps }) => maps > 0 && name !== own.name) ? size : "all sizes";
    return {
      ...own,
      sizes,
      where: [differIn("source") && own.source, differIn("name") && size].filter(Boolean).join(", "),
    };
  });
  const unusable = sum(outcome.buckets.map((own) => own.unusable));
  const outlooks = shown.map((own) => ({
    ...{ ...own, loss: own.ladder?.enforced ?? own.bad?.mean ?? 0 },
    blame: own.blame?.enforced ?? own.blame?.preset,
  }));
  const regenerates = shown.some(({ regeneration }) => regeneration);
  const moves = shown.map(({ where, moved, maps, bad }) => {
    const text = regenerates && movesText(moved, changeToTell(maps * (1 - (bad?.mean ?? 0))));
    return text && about(where, regeneratingText(text));
  });
  return {
    title: `${plural(sum(outcome.buckets.map(({ maps }) => maps)), "map")}, picked with ${picker}`,
    parts: [
      {
        heading: "",
        items: itemsOf([
          problems.length > 0 &&
            `${plural(unusable, "map")} cannot be used, and ${unusable === 1 ? "counts" : "count"} as bad. The first: ${problems[0]}`,
          ...readingTexts(outcome),
          ...searchedSentences(study.sources),
        ]),
        least: 2,
      },
      getsPart(shown, study, isGiven),
      {
        heading: "What it costs",
        items: [...(regenerates ? costItems(shown) : []), ...itemsOf(bot ? [botCostText(bot), ...bot.notes] : [])],
        least: 1,
      },
      { heading: "What changed in the dungeon", items: itemsOf(moves), least: 0 },
      { heading: "What is wrong with the maps", items: findingItems(shown, draw), least: 1 },
      editsPart(outlooks, study, lossIsShare(study.goals)),
    ],
  };
}

function readingTexts({ ignored, floorCharacters, notes }: HowRead): (string | false)[] {
  const listed = ignored
    .slice(0, IGNORED_LISTED)
    .map(({ what, on, count }) => `${what.slice(0, 60)} on ${plural(count, on)}`);
  if (ignored.length > listed.length) listed.push(`${ignored.length - listed.length} more, which --json lists`);
  return [...notes, floorRemark(floorCharacters) ?? false, listed.length > 0 && `Ignored: ${listed.join("; ")}.`];
}

function getsPart(shown: Shown[], study: Study, isGiven: boolean): Part {
  const hasGoals = study.goals.length > 0;
  const isToday = !isGiven && study.namesBaseline;
  const asItIs = isGiven ? "this preset" : isToday ? pickerLabel(study).toLowerCase() : "your goals enforced";
  const differs = (other: (own: Shown) => number | undefined) =>
    shown.some((own) => other(own) !== undefined && other(own) !== own.bad?.mean);
  const rate = (loss?: number) => (loss === undefined ? "-" : percent(loss));
  const columns: ([string, (own: Shown) => string] | false)[] = [
    !isToday &&
      differs(({ ladder }) => ladder?.today) && [pickerLabel(study).toLowerCase(), ({ ladder }) => rate(ladder?.today)],
    [
      hasGoals && (isGiven || isToday || shown.some(({ regeneration }) => regeneration)) ? asItIs : "as they are",
      ({ bad }) => (bad ? within(bad) : "-"),
    ],
    differs(({ ladder }) => ladder?.enforced) && ["your goals enforced", ({ ladder }) => rate(ladder?.enforced)],
    shown.some(({ regeneration }) => regeneration) && [PLAYERS_GET, ({ regeneration }) => rate(regeneration?.loss)],
  ];
  const used = columns.filter((own) => own !== false);
  const targets = shown
    .flatMap(({ where, targets }) => targets.map((own) => ({ ...own, where })))
    .sort((a, b) => +(a.verdict === "met") - +(b.verdict === "met"))
    .map(
      ({ want, where, figure, verdict }) =>
        `${want} is ${verdict === "unclear" ? "too close to call" : verdict}${where && ` (${where})`}, at ${amount(figure?.mean)}.`,
    );
  const objectives = shown.map(
    ({ where, objective }) =>
      objective && `${objective.want} is ${amount(objective.figure.mean)}${where && ` (${where})`}.`,
  );
  const meaning = hasGoals
    ? badMapMeaning(
        lossIsShare(study.goals),
        shown.some(({ regeneration }) => regeneration),
      )
    : "With no goals, a map is bad if its level is broken, a doorway holds no door, or no room meets the picker's rule.";
  return {
    heading: "What the game gets",
    table: [
      [hasGoals ? lossName(lossIsShare(study.goals)) : "Bad maps", ...used.map(([head]) => head)],
      shown.map((own) => [own.where || own.sizes, ...used.map(([, cell]) => cell(own))]),
    ],
    items: itemsOf([meaning, ...objectives, ...targets]),
    least: 1,
  };
}

/** Each once, from the maps on which it is commonest. */
function findingItems(shown: Shown[], draw: (address: Address) => string): Item[] {
  const all = shown
    .flatMap(({ where, findings }) => findings.map((own) => ({ ...own, where })))
    .sort((a, b) => b.maps - a.maps);
  const subject = ({ kind, what }: (typeof all)[number]) =>
    kind === "goal" || kind === "threshold" ? what.split('"')[1] : kind;
  return all
    .filter((own, at) => all.findIndex((other) => subject(other) === subject(own)) === at)
    .map(({ where, what, remedy, address }) => ({
      text: `${about(where, what)} ${remedy}`,
      line: address && draw(address),
    }));
}
