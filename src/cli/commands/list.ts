import { formatDuration } from "../../base/units.ts";
import { count, percent } from "../../base/wording.ts";
import { textTable } from "../../report/text/table.ts";
import { sum } from "../../stats/averages.ts";
import { withHistory } from "../../store/history.ts";
import type { Options } from "../options.ts";
import { print } from "../output.ts";
import { type DataColumn, printRows } from "../rows.ts";

const FIELDS = ["run", "study", "status", "started", "seconds", "trials", "result"] as const;

export default function list(options: Options): Promise<void> {
  return withHistory(options.db, async (history) => {
    const runs = history.runs().map((run) => {
      const trials = sum(history.record(run).study.buckets.map(({ name }) => history.trialCount(run, name)));
      const verdicts = history.result(run)?.buckets.map(({ name, verdict, test }) => {
        return `${name}: ${verdict === "better" ? `better, ${percent(test.baseline ?? 0)} to ${percent(test.tuned ?? 0)}` : verdict}`;
      });
      const result = run.status === "running" ? run.activity : (verdicts?.join("; ") ?? "");
      return { ...run, run: run.name, trials, result };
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
