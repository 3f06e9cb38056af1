import { dbOption, studyCommand } from "../../advice/commands.ts";
import { statisticsOf } from "../../aims/aims.ts";
import { formatDuration } from "../../base/units.ts";
import { count } from "../../base/wording.ts";
import { markup } from "../../draw/markup.ts";
import type { History, Run } from "../../store/history.ts";
import type { RunRecord } from "../../store/stored-record.ts";
import { type Blocks, card, chart, command, factList, grid, group, section } from "../blocks.ts";

/** The course of the search, and what it takes to run it again. */
export function searchSection(history: History, run: Run, { study, versions }: RunRecord): Blocks {
  const restarts = study.buckets.map(({ name }) => {
    const trials = history.descents(run, name);
    const caption = `Each line is one restart of the weights search, with no goal enforced. Lines that end level agree on the best loss. ${count(history.trialCount(run, name))} trials in all.`;
    const isByLoss = trials.length > 0 && statisticsOf(study).length === 0;
    return isByLoss && card(`Restarts, ${name}`, chart("convergenceChart", trials), caption);
  });
  const recipe = card("The study", [
    factList({
      Versions: `dungeon-tuner ${versions.dungeonTuner}, Node ${versions.node}`,
      Input: `fingerprint ${run.fingerprint}`,
      Time: formatDuration(run.seconds) + (study.budget ? `, of a budget of ${formatDuration(study.budget)}` : ""),
    }),
    markup`<pre>${study.text}</pre>`,
    study.file && command(studyCommand("tune", study.file, dbOption(history.path))),
  ]);
  return section("The search", [restarts.some(Boolean) && grid(restarts), group("To reproduce it", recipe)]);
}
