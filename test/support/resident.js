// Runs one command after another in this process, from the command's own entry. Compiling the code anew for each
// would take most of the tests' time. A command has ended when a process of its own would: when nothing is left to do.
const MAIN = new URL("../../dist/src/cli/main.js", import.meta.url);

let commands = 0;
let output;
for (const stream of ["stdout", "stderr"]) {
  process[stream].write = (text) => {
    output[stream] += text;
    return true;
  };
}

process.on("message", ({ args, cwd }) => {
  output = { stdout: "", stderr: "" };
  process.chdir(cwd);
  process.argv.splice(2, Infinity, ...args);
  process.channel.unref();
  process.once("beforeExit", () => {
    process.channel.ref();
    process.send({ ...output, code: process.exitCode ?? 0 });
    process.exitCode = undefined;
    process.removeAllListeners("SIGINT").removeAllListeners("SIGTERM").stdout.removeAllListeners("error");
  });
  import(`${MAIN}?${commands++}`);
});
process.on("disconnect", () => process.exit());
