import { plural } from "../../base/wording.ts";
import { settingsText } from "../../level/settings.ts";
import type { BucketResult, Effect } from "../../result/result.ts";
import { type Blocks, card, flatten, sectionOfCards, tableOf, together } from "../blocks.ts";
import { amountWithSpan, hasSeveralSources, pointsWithSpan } from "../labels.ts";
import type { FinishedRun } from "./finished-run.ts";

export function effectsSection({ buckets }: FinishedRun): Blocks {
  const cards = buckets.map((bucket) => {
    const blocks = flatten([effectsTable(bucket), otherSettingsSentences(bucket)]);
    return blocks.length > 0 && card(bucket.title, together(blocks));
  });
  const lead =
    "A setting's effect is how much more is lost if it alone is put back to today's value, on validation maps, with a 95% interval.";
  return sectionOfCards("What each setting does", lead, cards);
}

export const hasMoved = ({ effect, holds }: Effect): boolean => Boolean(effect || holds);

type Setting = Pick<Effect, "source" | "setting">;

export const settingName = ({ source, setting }: Setting, all: Setting[]): string =>
  hasSeveralSources(all) ? `${source}: ${setting}` : setting;

function effectsTable({ effects, objective }: BucketResult): Blocks {
  if (!effects) return undefined;
  const worthOf = ({ inObjective, effect }: Effect) => (inObjective ?? effect)?.mean ?? 1;
  const moved = effects.filter(hasMoved).sort((a, b) => worthOf(b) - worthOf(a));
  return tableOf(moved, [
    ["Setting", (effect) => settingName(effect, effects)],
    ["today", ({ today }) => (today === null ? "default" : JSON.stringify(today))],
    ["tuned", ({ value }) => JSON.stringify(value)],
    objective && ["gain in the objective", ({ inObjective }) => (inObjective ? amountWithSpan(inObjective) : "-")],
    ["points of bad maps saved", ({ effect }) => (effect ? pointsWithSpan(effect) : "-")],
    ["", ({ holds }) => (holds ? `if it is put back, ${holds}` : "")],
  ]);
}

/** The settings that stay as today, those that lost, and those under which a program failed. */
function otherSettingsSentences({ effects = [], lost = [], failures }: BucketResult): Blocks {
  const stay = effects.filter((effect) => !hasMoved(effect)).map((effect) => settingName(effect, effects));
  const failed = failures?.examples ?? [];
  const culprit = failed.some(({ error }) => error.startsWith("the bot"))
    ? "The generator or the bot"
    : "The generator";
  return [
    stay.length > 0 && `These stay as today, as moving them within the drift gained nothing clear: ${stay.join(", ")}.`,
    lost.map(({ settings, why }) => `Also tried: ${settingsText(settings)}. They are not in the preset, since ${why}.`),
    failures && `${culprit} failed under ${plural(failures.count, "choice")} of settings, whose maps counted as bad.`,
    failed.map(({ settings, error }) => `With ${settingsText(settings)}: ${error}`),
  ];
}

export function rangeEndText({ atEdge = [] }: BucketResult): string | undefined {
  const named = atEdge.map((edge) => `${settingName(edge, atEdge)} ${edge.value}`);
  return named.length > 0 ? `At an end of its range: ${named.join(", ")}. A wider range may gain more.` : undefined;
}
