import { isDeepStrictEqual } from "node:util";
import { leadBy } from "../../aims/ranking.ts";
import { targetsMet, targetText } from "../../aims/target.ts";
import { plural } from "../../base/wording.ts";
import { settingsText } from "../../level/settings.ts";
import type { BucketResult, Effect } from "../../result/result.ts";
import { domainOf } from "../../search/settings/settings-grid.ts";
import type { Study } from "../../study/study.ts";
import { type Blocks, card, chart, flatten, grid, group, pageOnly, section, tableOf, together } from "../blocks.ts";
import { amountWithSpan, hasSeveralSources, pointsWithSpan } from "../labels.ts";
import type { FinishedRun } from "./finished-run.ts";

export function effectsSection({ buckets, study }: FinishedRun): Blocks {
  const groups = buckets.map((bucket) => {
    const blocks = flatten([effectsTable(bucket), otherSettingsSentences(bucket)]);
    const curves = (bucket.effects ?? []).map((effect) => curveCard(effect, bucket, study));
    return blocks.length > 0 && group(bucket.title, [together(blocks), pageOnly(grid(curves))]);
  });
  const lead =
    "A setting's effect is what would be lost by putting that one setting back to today's value, with a 95% confidence interval. " +
    "Each chart moves one setting through its range, with the others as in the preset. Both come from the search's model of the training maps.";
  return flatten(groups).length > 0 && section("What each setting does", [pageOnly(lead), groups]);
}

const hasMoved = ({ effect, holds }: Effect): boolean => Boolean(effect || holds);

type Setting = Pick<Effect, "source" | "setting">;

export const settingName = ({ source, setting }: Setting, all: { source: string }[]): string =>
  hasSeveralSources(all) ? `${source}: ${setting}` : setting;

function effectsTable({ effects = [], objective }: BucketResult): Blocks {
  // Before 0.4.2 a result had no `aim`, and its `effect` was always in the loss.
  const moved = effects.filter(hasMoved).map((effect) => ({
    ...effect,
    aim: effect.aim ?? objective?.want,
    inAim: effect.aim ? effect.effect : effect.inObjective,
    inLoss: effect.aim ? effect.inLoss : effect.effect,
  }));
  if (moved.length === 0) return undefined;
  const sizeOf = ({ inAim, inLoss }: (typeof moved)[number]) => Math.abs((inAim ?? inLoss)?.mean ?? Infinity);
  if (!hasSeveralSources(effects)) moved.sort((a, b) => sizeOf(b) - sizeOf(a));
  const aims = [...new Set(moved.map(({ aim }) => aim))];
  const inAimHead =
    aims.length > 1 ? "effect" : aims[0] === objective?.want ? "gain in the objective" : `effect on ${aims[0]}`;
  const savesMaps = moved.some(({ inAim, inLoss }) => inLoss && (!inAim || leadBy(inLoss) !== 0));
  return tableOf(moved, [
    ["Setting", (effect) => settingName(effect, effects)],
    ["today", ({ today }) => (today === null ? "default" : JSON.stringify(today))],
    ["tuned", ({ value }) => JSON.stringify(value)],
    aims.some(Boolean) && [inAimHead, ({ inAim }) => (inAim ? amountWithSpan(inAim) : "-")],
    aims.length > 1 && ["on", ({ aim }) => aim ?? ""],
    savesMaps && ["points of bad maps saved", ({ inLoss }) => (inLoss ? pointsWithSpan(inLoss) : "-")],
    ["", ({ holds }) => (holds ? `if it is put back, ${holds}` : "")],
  ]);
}

function curveCard(effect: Effect, { effects = [] }: BucketResult, study: Study): Blocks {
  const { source, setting, aim, curve } = effect;
  if (!curve?.length) return undefined;
  const domain = domainOf(study, source, setting);
  const target = study.targets.find((wanted) => targetText(wanted) === aim);
  const caption = `The filled dot is the preset's value, and the ring today's.${target ? " The dashed lines are the target." : ""}`;
  return card(settingName(effect, effects), chart("settingChart", effect, domain, target), caption);
}

/** The settings that stay as today, those that lost, and those under which a program failed. */
function otherSettingsSentences({ effects = [], lost = [], failures }: BucketResult): Blocks {
  const stay = effects
    .filter((effect) => !hasMoved(effect) && isDeepStrictEqual(effect.value, effect.today))
    .map((effect) => settingName(effect, effects));
  const failed = failures?.examples ?? [];
  const culprit = failed.some(({ error }) => error.startsWith("the bot"))
    ? "The generator or the bot"
    : "The generator";
  return [
    stay.length > 0 && `These stay as today, as moving them within the drift gained nothing clear: ${stay.join(", ")}.`,
    lost.map(({ settings, why }) => `Not taken, since ${why}: ${settingsText(settings)}.`),
    failures && `${culprit} failed under ${plural(failures.count, "choice")} of settings, whose maps counted as bad.`,
    failed.map(({ settings, error }) => `With ${settingsText(settings)}: ${error}`),
  ];
}

export function rangeEndText({ atEdge = [], targets, objective }: BucketResult): string | undefined {
  if (targets && !objective && targetsMet(targets) === targets.length) return undefined;
  const named = atEdge.map((edge) => `${settingName(edge, atEdge)} ${edge.value}`);
  return named.length > 0 ? `At an end of its range: ${named.join(", ")}. A wider range may gain more.` : undefined;
}
