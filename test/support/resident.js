// Runs one command after another in this process, from the command's own entry. Compiling the code anew for each
// would take most of the tests' time. A command has ended when a process of its own would: when nothing is left to do.
const MAIN = new URL("../../dist/src/cli/main.js", import.meta.url);
const SIGNALS = ["SIGINT", "SIGTERM"];

let commands = 0;
for (const stream of ["stdout", "stderr"]) {
  process[stream].write = (text) => {
    process.send({ stream, text });
    return true;
  };
}

// A command that is interrupted sets a timer to end its process by force, which must not hit the next one.
const timers = [];
const { setTimeout: plainTimeout } = globalThis;
function noteTimers() {
  globalThis.setTimeout = (...args) => timers[timers.push(plainTimeout(...args)) - 1];
  queueMicrotask(() => {
    globalThis.setTimeout = plainTimeout;
  });
}

process.on("message", ({ args, cwd }) => {
  process.chdir(cwd);
  process.argv.splice(2, Infinity, ...args);
  for (const signal of SIGNALS) process.removeAllListeners(signal).on(signal, noteTimers);
  process.channel.unref();
  process.once("beforeExit", () => {
    for (const timer of timers.splice(0)) clearTimeout(timer);
    process.channel.ref();
    process.send({ code: process.exitCode ?? 0 });
    process.exitCode = undefined;
    process.stdout.removeAllListeners("error");
  });
  import(`${MAIN}?${commands++}`);
});
process.on("disconnect", () => process.exit());
