import { fork } from "node:child_process";
import { cleanUps } from "./clean-up.js";

const idle = [];

/** The outcome of a command, from a process that has run others. If that dies, the outcome is how. */
export function runResident(args, cwd) {
  const child = idle.pop() ?? start();
  let isBusy = true;
  cleanUps.push(() => isBusy && child.kill("SIGKILL"));
  return new Promise((resolve) => {
    const died = (code, signal) => resolve({ code, signal, stdout: "", stderr: child.said });
    child.once("close", died).once("message", (outcome) => {
      isBusy = false;
      idle.push(child.off("close", died));
      resolve({ ...outcome, signal: null });
    });
    child.send({ args, cwd });
  });
}

function start() {
  const child = fork(new URL("resident.js", import.meta.url), {
    execArgv: [],
    env: { ...process.env, npm_command: "" },
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  child.said = "";
  child.stderr.on("data", (text) => {
    child.said += text;
  });
  return child;
}
