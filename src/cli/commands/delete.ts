import { createInterface } from "node:readline";
import { RunError } from "../../base/errors.ts";
import { quote } from "../../core/base/text.ts";
import { InputError } from "../../core/runtime.ts";
import { plain } from "../../report/text/lines.ts";
import { deleteRun, withHistory } from "../../store/history.ts";
import { print } from "../output.ts";

export default async function deleteCommand(name: string, { db, yes }: { db: string; yes?: boolean }): Promise<void> {
  const run = await withHistory(db, (history) => history.find(name));
  if (run.status === "running") throw new RunError(`${quote(run.name)} is running. Stop it first.`);
  if (!yes) {
    const reply = await ask(`Delete ${run.name}, with its trials and its result? [y/N] `);
    if (reply === undefined) throw new InputError("\nNothing was deleted. To delete without being asked, add --yes.");
    if (!/^y(es)?$/i.test(reply.trim())) throw new RunError("Nothing was deleted.");
  }
  deleteRun(db, run);
  await print(`Deleted ${run.name}.`);
}

async function ask(question: string): Promise<string | undefined> {
  process.stderr.write(plain(question));
  const lines = createInterface({ input: process.stdin });
  const { value } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return value;
}
