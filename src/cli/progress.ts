import { SingleBar } from "cli-progress";
import { amount, count, percent, plural, wholePercent } from "../base/wording.ts";
import { plain } from "../report/text/lines.ts";
import { type Progress, timeLeftText } from "../tune/progress.ts";
import { say } from "./output.ts";

type Leader = NonNullable<Progress["best"]>[number];

/** Empty for a study without aims. */
function aimsText({ targets = [], objective }: Leader): string {
  const reached = `${targets.filter(({ isWithin }) => isWithin).length} of ${targets.length} targets`;
  const figures =
    targets.length === 1 ? `${amount(targets[0].figure)} for ${targets[0].want}` : targets.length > 1 && reached;
  return [figures, objective !== undefined && `objective ${amount(objective)}`].filter(Boolean).join(" with ");
}

function progressText(progress: Progress): string {
  const { activity, maps, plays, trials, workers, best = [], figures = [] } = progress;
  const machines = workers === 0 ? "no workers: waiting for one" : workers && plural(workers, "worker");
  const left = workers !== 0 && timeLeftText(progress);
  const bestText = (leaders: Leader[], textOf: (leader: Leader) => string) =>
    leaders.length > 0 &&
    `best so far ${leaders.map((leader) => `${textOf(leader)}${best.length > 1 ? ` ${leader.bucket}` : ""}`).join(" and ")}`;
  const aims = bestText(best.filter(aimsText), aimsText);
  const soFar =
    figures.length > 0 &&
    `bad maps ${figures.map(({ bucket, loss }) => `${wholePercent(loss.mean)} ±${Math.ceil(50 * (loss.high - loss.low))}${figures.length > 1 ? ` ${bucket}` : ""}`).join(" and ")}`;
  return [
    aims,
    activity,
    machines,
    !aims && (soFar || bestText(best, ({ loss }) => percent(loss))),
    left,
    maps && `${count(maps)} maps`,
    plays && `${count(plays)} plays`,
    trials && plural(trials, "trial"),
  ]
    .filter(Boolean)
    .join(", ");
}

/** A bar on a terminal. Elsewhere a line when the activity changes, and otherwise ever more rarely. */
export function progressDisplay(): { show(progress: Progress): void; note(text: string): void; stop(): void } {
  if (process.stderr.isTTY) {
    const format = "{bar} {text}";
    const bar = new SingleBar({
      format,
      barsize: 20,
      clearOnComplete: true,
      barCompleteChar: "█",
      barIncompleteChar: "░",
      linewrap: true,
      gracefulExit: false,
    });
    bar.start(1000, 0, { text: "starting" });
    const clipped = (text: string) => plain(text).slice(0, Math.max(10, (process.stderr.columns || 80) - 22));
    return {
      show: (progress) =>
        bar.update(Math.min(999, 1000 * (progress.done ?? 0)), { text: clipped(progressText(progress)) }),
      note(text) {
        bar.stop();
        say(text);
        bar.start(1000, 0, { text: "" });
      },
      stop: () => bar.stop(),
    };
  }
  let last = "";
  let due = 0;
  return {
    show(progress) {
      const now = performance.now();
      const state = `${progress.activity} ${progress.workers} ${progress.figures?.length}`;
      if (state === last && now < due) return;
      last = state;
      due = now + Math.min(60_000, Math.max(5000, now / 5));
      say(`${progress.run ? `${progress.run}: ` : ""}${progressText(progress)}`);
    },
    note: say,
    stop() {},
  };
}
