import { InputError } from "../core/runtime.ts";

/** The input was fine, but the work could not be finished. */
export class RunError extends Error {
  override name = "RunError";
}

/** The same command would fail again, so it is not offered as a way to resume. */
export class BudgetTooShort extends RunError {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Runs `read`, and puts `place` in front of any input error that it raises. */
export function at<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}
