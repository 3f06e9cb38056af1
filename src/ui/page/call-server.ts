import type { Signal } from "@preact/signals";
import { messageOf } from "../../base/errors.ts";
import type { Calls } from "../server.ts";

export type Reply<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;

export async function call<Name extends keyof Calls>(name: Name, given: object = {}): Promise<Reply<Name>> {
  const response = await fetch(name, { method: "POST", body: JSON.stringify(given) }).catch(() => {
    throw new Error('The workbench has stopped. Start "dungeon-tuner ui" again, and open the address that it prints.');
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.problem);
  return reply;
}

/** Puts the reason why some work failed into a signal, and clears it when the work succeeds. */
export async function reportingTo(problem: Signal<string | undefined>, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
    problem.value = undefined;
  } catch (error) {
    problem.value = messageOf(error);
  }
}

export function offerFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Returns a function that runs its work after all earlier work, so that an older reply never overwrites a newer one. */
export function inTurns(): <T>(work: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}
