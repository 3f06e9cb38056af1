import { RunError } from "../base/errors.ts";
import { describeRequest, roomsOf, seedOf } from "../base/map-id.ts";
import { ATTEMPTS } from "../execute/pool.ts";
import { settingsText } from "../level/settings.ts";
import type { GeneratorSource } from "../sources/source.ts";
import { digestFiles } from "./program-files.ts";
import { type Job, type Program, ProgramFailure } from "./runner.ts";

// How a job is put to a user's program, whether that runs in a process of ours or in the game.

/** One attempt at an answer went wrong; another may not. `output` is what the program printed last. */
export class FailedAttempt extends Error {
  constructor(
    message: string,
    readonly output = "",
    /** A guess at the cause, for the message if this was the last attempt. */
    public hint = "",
  ) {
    super(message);
  }
}

/** An answer that starts with this says that the program is wrong, and that asking again will not help. */
export const REFUSAL_MARK = "!";

/** The requests are plain ASCII, which every console and every buffer size reads alike. */
function requestLines(job: Job): string[] {
  const lines =
    "settings" in job
      ? job.requests.map((id) => JSON.stringify({ seed: seedOf(id), rooms: roomsOf(id), settings: job.settings }))
      : job.requests.map(({ request }) => request);
  return lines.map((line) =>
    line.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}

/**
 * The answers to a job. A program that `takesWholeJobs` gets all the requests at once, and one by one only if that fails,
 * to find the request to blame.
 */
export async function askWithRetries(
  program: Program,
  job: Job,
  takesWholeJobs: boolean,
  ask: (requests: string[]) => Promise<string[]>,
): Promise<string[]> {
  const lines = requestLines(job);
  const attempt = (requests: string[]) =>
    ask(requests).catch((error) => (error instanceof FailedAttempt ? error : Promise.reject(error)));
  const askPatiently = async (at: number) => {
    for (let tries = 1; ; tries++) {
      const result = await attempt([lines[at]]);
      if (!(result instanceof FailedAttempt)) return result[0];
      if (tries === ATTEMPTS) throw failureOf(program, requestName(program, job, at), result);
    }
  };
  const atOnce = takesWholeJobs && lines.length > 1 ? await attempt(lines) : [];
  const answers = atOnce instanceof FailedAttempt ? [] : atOnce;
  while (answers.length < lines.length) answers.push(await askPatiently(answers.length));
  return answers;
}

/** A program that starts anew runs from its files as they are now, so those must be as they were when they were `pinned`. */
export async function requireUnedited(
  { definition, title }: Program,
  pinned: Program["pinned"],
  signal: AbortSignal,
): Promise<void> {
  if (pinned && (await digestFiles(pinned.files, signal)) !== pinned.hash)
    throw new RunError(`${definition.place}: ${title} had to be restarted, but was edited during the run.`);
}

function requestName({ definition }: Program, job: Job, at: number): string {
  if (!("settings" in job)) return job.requests[at].name;
  const settings = settingsText({ [(definition as GeneratorSource).name]: job.settings });
  return describeRequest(job.requests[at]) + (settings && `, with ${settings}`);
}

const OUTPUT_SHOWN = 1500;

function failureOf({ definition, title }: Program, request: string, last: FailedAttempt): ProgramFailure {
  const printed = last.output.trim();
  const lines = printed.split("\n");
  // The frames of a stack trace are indented, and may have these words in their names.
  const errors = lines.filter((line) => /error|exception/i.test(line));
  const mostTelling = errors.findLast((line) => /^\S/.test(line)) ?? errors.at(-1) ?? lines[lines.length - 1];
  const end = printed.length > OUTPUT_SHOWN ? printed.slice(-OUTPUT_SHOWN).replace(/^.*\n/, "") : printed;
  const shown = end.includes(mostTelling) ? end : `${mostTelling.slice(0, OUTPUT_SHOWN)}\n...\n${end}`;
  const silence = definition.kind === "engine" ? "" : " It printed nothing.";
  return new ProgramFailure(
    `${definition.place}: ${title} failed ${ATTEMPTS} times on ${request}. On the last attempt it ${last.message}.` +
      (printed ? ` Its last output:\n${shown.replace(/^/gm, "  | ")}` : silence) +
      (last.hint && `\n${last.hint}`),
    mostTelling.trim().slice(0, 200) || `it ${last.message}`,
  );
}
