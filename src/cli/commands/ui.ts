import { once } from "node:events";
import { resolve } from "node:path";
import open from "open";
import { serveWorkbench } from "../../ui/server.ts";
import { studyFile } from "../options.ts";
import { print, say } from "../output.ts";
import { interruption } from "../signals.ts";

export default async function ui(given: string | undefined, options: { db: string; port?: number; open: boolean }) {
  const signal = interruption();
  const { url, close } = await serveWorkbench(resolve(studyFile(given)), options.db, options.port ?? 0);
  await print(url);
  say("The workbench is at that address. Ctrl-C ends it.");
  if (options.open) (await open(url).catch(() => undefined))?.on("error", () => {});
  if (!signal.aborted) await once(signal, "abort");
  await close();
}
