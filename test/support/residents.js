import { fork } from "node:child_process";
import { cleanUps } from "./clean-up.js";
import { NODE_FLAGS } from "./node-flags.js";

const SECONDS_TO_STOP = 3;

/** Processes that are started alike. `wrapper` is a command that Node is run through. */
export const residentPool = (wrapper = []) => ({ wrapper, idle: [] });
const USUAL = residentPool();

/** Starts a command in a process that has run others. `stop` asks it to end, so that the process can serve again. */
export function startResident(args, cwd, { wrapper, idle } = USUAL) {
  const [execPath, ...execArgv] = [...wrapper, process.execPath, ...NODE_FLAGS];
  const child =
    idle.pop() ??
    fork(new URL("resident.js", import.meta.url), {
      execPath,
      execArgv,
      env: { ...process.env, npm_command: "" },
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
  const command = { child, stdout: "", stderr: "", hasEnded: false };
  command.done = new Promise((resolve) => {
    const end = (code, signal) => {
      command.hasEnded = true;
      child.off("close", end).off("message", hear);
      resolve({ ...command, code, signal });
    };
    const hear = ({ stream, text, code }) => {
      if (stream) command[stream] += text;
      else {
        idle.push(child);
        end(code, null);
      }
    };
    child.on("close", end).on("message", hear).send({ args, cwd });
  });
  command.stop = async () => {
    if (command.hasEnded) return;
    child.kill("SIGINT");
    const timer = setTimeout(() => child.kill("SIGKILL"), 1000 * SECONDS_TO_STOP);
    await command.done;
    clearTimeout(timer);
  };
  cleanUps.push(command.stop);
  return command;
}
