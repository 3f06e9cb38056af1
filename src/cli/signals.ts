import { constants } from "node:os";

export class Interrupted extends Error {
  readonly exitCode: number;

  constructor(signal: "SIGINT" | "SIGTERM") {
    super("Stopped.");
    this.exitCode = 128 + constants.signals[signal];
  }
}

/** A thread that is inside native code cannot be ended, and must not keep the process alive. */
const GRACE_MS = 1500;

/** Aborts with `Interrupted` on Ctrl-C or SIGTERM, so that the command can put its work away. */
export function interruption(onForced?: () => void): AbortSignal {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.on(signal, () => {
      controller.abort(new Interrupted(signal));
      const force = () => {
        onForced?.();
        process.kill(process.pid, "SIGKILL");
      };
      setTimeout(force, GRACE_MS).unref();
    });
  }
  return controller.signal;
}
