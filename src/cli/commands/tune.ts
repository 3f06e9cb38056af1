import { commandLine } from "../../advice/commands.ts";
import { BudgetTooShort, RunError } from "../../base/errors.ts";
import { formatDuration } from "../../base/units.ts";
import { runText } from "../../report/run/describe.ts";
import { withHistory } from "../../store/history.ts";
import { HistoryLost } from "../../store/recorder.ts";
import { tune } from "../../tune/tune.ts";
import { type Options, redisUrl, studyFile } from "../options.ts";
import { print, printJson, say } from "../output.ts";
import { progressDisplay } from "../progress.ts";
import { Interrupted, interruption } from "../signals.ts";

export default async function tuneCommand(given: string | undefined, options: Options & { budget?: string }) {
  const file = studyFile(given);
  const redis = options.redis === undefined ? undefined : redisUrl(options.redis);
  const display = progressDisplay();
  const resume = `What was done is kept. To resume: ${commandLine(process.argv.slice(2).map((word) => word.replace(/:\/\/.*@/s, "://***@")))}`;
  let begun = false;
  const result = await tune(file, {
    ...options,
    redis,
    signal: interruption(() => say(resume)),
    onNotice: display.note,
    onProgress(progress) {
      begun ||= progress.run !== undefined;
      display.show(progress);
    },
  })
    .catch((error) => {
      if (error instanceof BudgetTooShort) error.message += "\nAny maps from your own generator are cached.";
      else if (error instanceof Interrupted || (begun && error instanceof RunError && !(error instanceof HistoryLost)))
        error.message += `\n${resume}`;
      throw error;
    })
    .finally(display.stop);
  say(
    begun
      ? `Finished in ${formatDuration(process.uptime())}.\n`
      : `Nothing has changed since ${result.run} finished.\n`,
  );
  if (options.json) return printJson({ status: "finished", ...result });
  const record = await withHistory(options.db, (history) => history.record(history.find(result.run)));
  return print(runText(result, record, options.db, options.details));
}
