import { formatDuration } from "../../base/units.ts";
import { amount, percent, plural } from "../../base/wording.ts";
import { settingsText } from "../../level/settings.ts";
import { commandLine, dbOption, pathArgument } from "../../report/commands.ts";
import { ruleWords, weightsText } from "../../report/wording.ts";
import { withHistory } from "../../store/history.ts";
import { print, printJson } from "../output.ts";
import { fact, summary } from "../summary.ts";
import { type Format, printRows } from "../table.ts";

const OBJECTIVE_COLUMNS = ["objectiveBaseline", "objectiveTuned", "objectiveGainLow", "objectiveGainHigh"];

export default function show(name: string, options: Format & { db: string; details?: boolean }): Promise<void> {
  return withHistory(options.db, async (history) => {
    const run = history.find(name);
    const { status } = run;
    const record = history.record(run);
    const { study } = record;
    const result = status === "finished" ? history.result(run) : undefined;
    if (result && options.json) return printJson({ status, ...result });
    if (result && options.csv) {
      const rows = result.buckets.map(({ name, verdict, test, weights, rule, settings, objective }) => {
        const figures = [test.maps, test.baseline, test.tuned, test.floor, test.gain?.low, test.gain?.high];
        return [
          run.name,
          name,
          verdict,
          ...figures,
          ...Object.values(weights),
          rule.join(", "),
          settingsText(settings),
          ...(study.objective
            ? [objective?.baseline, objective?.tuned, objective?.gain.low, objective?.gain.high]
            : []),
        ];
      });
      const figures = ["maps", "baseline", "tuned", "floor", "gainLow", "gainHigh"];
      return printRows(
        [
          "run",
          "bucket",
          "verdict",
          ...figures,
          ...Object.keys(result.buckets[0].weights),
          "rule",
          "settings",
          ...(study.objective ? OBJECTIVE_COLUMNS : []),
        ],
        rows,
        options,
      );
    }
    if (result) return print(summary(result, record, options.db, options.details));

    const buckets = study.buckets.map(({ name }) => ({
      name,
      trials: history.trialCount(run, name),
      best: history.best(run, name) ?? null,
    }));
    if (options.json)
      return printJson({ status, run: run.name, activity: run.activity, seconds: run.seconds, buckets });
    if (options.csv) {
      const rows = buckets.map(({ name, trials, best }) => [
        run.name,
        name,
        trials,
        best?.loss,
        best && weightsText(best.weights),
        best?.rule.join(", "),
        settingsText(best?.settings),
      ]);
      return printRows(["run", "bucket", "trials", "trainLoss", "weights", "rule", "settings"], rows, options);
    }
    const blocks = buckets.map(({ name, trials, best }) =>
      [
        `${name}: ${plural(trials, "trial")}`,
        best &&
          fact(
            "Best",
            `${study.objective ? amount(best.objective) : percent(best.loss)} so far, on training maps and not yet proved`,
          ),
        best && fact("Weights", weightsText(best.weights)),
        best && fact("Rule", ruleWords(best.rule)),
        best?.settings && fact("Settings", settingsText(best.settings)),
      ]
        .filter(Boolean)
        .join("\n"),
    );
    const state = `${run.name} is ${status} after ${formatDuration(run.seconds)}${run.activity ? `: ${run.activity}` : ""}`;
    const budget = study.budget ? ["--budget", `${study.budget}s`] : [];
    const resume =
      status === "interrupted" && study.file
        ? [`To resume: ${commandLine(["tune", pathArgument(study.file), ...budget, ...dbOption(options.db)])}`]
        : [];
    return print([state, ...blocks, ...resume].join("\n\n"));
  });
}
