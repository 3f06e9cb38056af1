import { pathToFileURL } from "node:url";
import { InputError, messageOf } from "../../base/errors.ts";
import { shownPath } from "../../base/text-file.ts";
import type { Settings } from "../../level/preset.ts";
import { roomsOf, seedOf } from "../requests.ts";
import type { MapRequest } from "../source.ts";

/** Shared with the thread that runs a module, so that the coordinator can tell a hang and see the last words. */
export interface Heartbeat {
  /** How many maps have been begun. */
  begun: Int32Array;
  output: Uint8Array;
}

export function newHeartbeat(): Heartbeat {
  const buffer = new SharedArrayBuffer(1024);
  return { begun: new Int32Array(buffer, 0, 1), output: new Uint8Array(buffer, 4) };
}

export const lastOutput = ({ output }: Heartbeat): string => Buffer.from(output).toString().replace(/\0.*/s, "");

/** Asks a user's module for maps, in this thread. What it prints is a log, and must not mix with our results. */
export async function askModule(
  path: string,
  settings: Settings,
  requests: number[],
  heartbeat: Heartbeat,
): Promise<string[]> {
  process.stdout.write = process.stderr.write = (text: string | Uint8Array) => {
    new TextEncoder().encodeInto(`${text}\0`, heartbeat.output);
    return true;
  };
  Atomics.add(heartbeat.begun, 0, 1);
  const generate = await load(path);
  const answers: string[] = [];
  for (const request of requests) {
    const map = await generate({ seed: seedOf(request), rooms: roomsOf(request), settings: structuredClone(settings) });
    if (map === undefined)
      throw new InputError(`${shownPath(path)} returned nothing. Return a map, or null for a failed one.`);
    answers.push(JSON.stringify(map));
    Atomics.add(heartbeat.begun, 0, 1);
  }
  return answers;
}

async function load(path: string): Promise<(request: MapRequest) => unknown> {
  const module = await import(pathToFileURL(path).href).catch((error) => {
    throw new InputError(`cannot load ${shownPath(path)}: ${messageOf(error)}`);
  });
  if (typeof module.default === "function") return module.default;
  throw new InputError(`${shownPath(path)} needs a default export: a function of { seed, rooms, settings }.`);
}
