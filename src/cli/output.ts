import { once } from "node:events";
import { plain } from "../report/text/lines.ts";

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
