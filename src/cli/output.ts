import { once } from "node:events";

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
