#!/usr/bin/env node
import { CommanderError } from "commander";
import { RunError } from "../base/errors.ts";
import { InputError } from "../core/runtime.ts";
import { say } from "./output.ts";
import { program } from "./program.ts";
import { Interrupted } from "./signals.ts";

// The reader has all that it wants, as after `| head`.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") say(`cannot write the output: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (error instanceof InputError || error instanceof RunError || error instanceof Interrupted) {
    say(error.message);
    process.exitCode = error instanceof Interrupted ? error.exitCode : error instanceof InputError ? 2 : 1;
  } else if ((error as NodeJS.ErrnoException).syscall) {
    say((error as Error).message);
    process.exitCode = 1;
  } else throw error;
}
