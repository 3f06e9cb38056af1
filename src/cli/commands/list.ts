import { formatDuration } from "../../base/units.ts";
import { count, percent } from "../../base/wording.ts";
import { floorsHeadline } from "../../report/floors/summary.ts";
import type { FinishedRun } from "../../report/run/finished-run.ts";
import { finishedRun } from "../../report/run/finished-run.ts";
import { aimsHeadline } from "../../report/run/headline.ts";
import { textTable } from "../../report/text/table.ts";
import type { BucketResult, RunResult } from "../../result/result.ts";
import { sum } from "../../stats/averages.ts";
import { withHistory } from "../../store/history.ts";
import { trialBuckets } from "../../study/study.ts";
import type { Options } from "../options.ts";
import { print } from "../output.ts";
import { type DataColumn, printRows } from "../rows.ts";

const FIELDS = ["run", "study", "status", "started", "seconds", "trials", "result"] as const;

function lossText({ buckets }: RunResult): string {
  const outcomeOf = ({ verdict, test }: BucketResult) =>
    verdict === "better" ? `better, ${percent(test.baseline ?? 0)} to ${percent(test.tuned ?? 0)}` : verdict;
  return buckets.map((bucket) => `${bucket.name}: ${outcomeOf(bucket)}`).join("; ");
}

const outcomeText = (run: FinishedRun) =>
  run.result.floors ? floorsHeadline(run.result.floors) : aimsHeadline(run) || lossText(run.result);

export default function list(options: Options): Promise<void> {
  return withHistory(options.db, async (history) => {
    const runs = history.runs().map((run) => {
      const record = history.record(run);
      const trials = sum(trialBuckets(record.study).map((name) => history.trialCount(run, name)));
      const result = history.result(run);
      const outcome = result && outcomeText(finishedRun(result, record, options.db));
      return { ...run, run: run.name, trials, result: run.status === "running" ? run.activity : (outcome ?? "") };
    });
    const columns = FIELDS.map((field): DataColumn<(typeof runs)[number]> => [field, (run) => run[field]]);
    if (options.json || options.csv) return printRows(runs, columns, options);
    if (runs.length === 0) return print(`There are no runs in ${options.db} yet. Start one with "tune".`);
    const rows = runs.map(({ name, status, started, seconds, trials, result }) => {
      return [name, status, started.slice(0, 16).replace("T", " "), formatDuration(seconds), count(trials), result];
    });
    return print(textTable(["run", "status", "started (UTC)", "time", "trials", "result"], rows));
  });
}
