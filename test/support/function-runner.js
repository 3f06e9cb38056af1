import { roomsOf, seedOf } from "../../src/base/map-id.ts";
import { ProgramFailure } from "../../src/programs/runner.ts";

/** What a study says of a generator or a bot that `functionRunner` stands in for. It is never started. */
export const IN_PROCESS = { command: ["gen"] };

/**
 * A runner that calls `generate` for every source and `play` for the bot, with what a module would get. Its `asked`
 * lists those requests, and each is said to take `secondsEach`.
 */
export function functionRunner({ generate, play, slots = 1, secondsEach = 0.001 }) {
  const asked = [];
  async function run({ title }, { settings, requests }) {
    const inputs = requests.map((request) =>
      settings ? { seed: seedOf(request), rooms: roomsOf(request), settings } : JSON.parse(request.request),
    );
    asked.push(...inputs);
    const output = [];
    for (const input of inputs) {
      try {
        output.push(JSON.stringify(await (settings ? generate : play)(input)));
      } catch ({ message }) {
        throw new ProgramFailure(`${title} failed on seed ${input.seed}, ${input.rooms} rooms: ${message}`, message);
      }
    }
    return { output, seconds: secondsEach * requests.length };
  }
  return { isRemote: false, slots, asked, run, async close() {} };
}
