import { once } from "node:events";
import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError, messageOf, RunError } from "../base/errors.ts";
import { readText } from "../base/text-file.ts";

/** Keeps users' text from steering the terminal. */
export const plain = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, " ");

export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

export const print = (text: string): Promise<void> => write(`${plain(text)}\n`);
export const printJson = (data: unknown): Promise<void> => write(`${JSON.stringify(data, null, 2)}\n`);

/** Messages may repeat the command line, and with it a password. */
const withoutPasswords = (text: string): string => text.replace(/(:\/\/)\S*@/g, "$1***@");

export function say(text: string): void {
  process.stderr.write(`${withoutPasswords(plain(text))}\n`);
}

const WIDTH = 100;

/** Breaks prose into indented lines. */
export function paragraph(text: string, indent = "  ", hanging = indent): string {
  const lines = [""];
  for (const word of text.split(" ")) {
    const line = lines[lines.length - 1];
    if (line && hanging.length + line.length + word.length >= WIDTH) lines.push(word);
    else lines[lines.length - 1] = line ? `${line} ${word}` : word;
  }
  return indent + lines.join(`\n${hanging}`);
}

export interface OutputFile {
  path: string;
  text: string;
  /** What a file at this path must contain to be one of ours, and so safe to replace. */
  ours: RegExp;
}

/** Writes the files, or none of them if one would replace a file that we did not write. */
export function writeFiles(files: OutputFile[]): void {
  for (const { path, ours } of files) {
    if (existsSync(path) && !isReplaceable(path, ours)) {
      throw new InputError(`${path}: exists, and this command did not write it. Move it, or choose another --out.`);
    }
  }
  for (const { path, text } of files) {
    const draft = `${path}.${process.pid}.tmp`;
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(draft, text);
      renameSync(draft, path);
    } catch (error) {
      if (existsSync(draft)) rmSync(draft);
      throw new RunError(`${path}: cannot write (${messageOf(error)}).`);
    }
  }
}

function isReplaceable(path: string, ours: RegExp): boolean {
  try {
    const found = statSync(path);
    return found.isFile() && (found.size === 0 || ours.test(readText(path)));
  } catch {
    return false;
  }
}
