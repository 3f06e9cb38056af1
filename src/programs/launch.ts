import { createRequire } from "node:module";
import { resolve } from "node:path";
import { shownPath } from "../base/text-file.ts";
import type { UserProgram } from "../sources/source.ts";

/** What tells a generator from a bot. */
export interface Protocol {
  /** For messages: what a module's function takes, and what it gives. */
  takes: string;
  gives: string;
  /** Whether a line of a command's output is an answer, and no log. */
  isAnswer(line: string): boolean;
  /** For messages: what a line must not look like if it is meant as a log. */
  answerShape: string;
  /** The same for two answers that say the same. */
  hashOf(answer: string): string;
  /** A command shows that it is in step after this many answers, which costs it one more. */
  confirmAfter: number;
}

/** How to start a user's program and talk to it. */
export interface Launch {
  /** The same for all the sources that name one module or command, and so can share its processes. */
  key: string;
  command: string[];
  folder: string;
  /** A module runs in our own host, which answers on a separate pipe and so cannot fall out of step. */
  isModule: boolean;
  protocol: Protocol;
}

export function launchOf(program: UserProgram, folder: string, protocol: Protocol): Launch {
  if (program.kind === "command") {
    const { command } = program;
    return { key: JSON.stringify([protocol.gives, command]), command, folder, isModule: false, protocol };
  }
  const host = createRequire(import.meta.url).resolve("#workers/module.js");
  const path = resolve(folder, program.module);
  const command = [process.execPath, host, path, shownPath(path), protocol.takes, protocol.gives];
  return { key: JSON.stringify([protocol.gives, path]), command, folder: process.cwd(), isModule: true, protocol };
}
