import { withHistory } from "../../store/history.ts";
import { printJson, say, writeFiles } from "../output.ts";

export default async function exportCommand(name: string, { db, out }: { db: string; out?: string }): Promise<void> {
  const { preset } = await withHistory(db, (history) => history.proven(history.find(name)));
  if (out === undefined) return printJson(preset);
  writeFiles([{ path: out, text: `${JSON.stringify(preset, null, 2)}\n`, ours: /"dungeonTuner":/ }]);
  say(`Wrote ${out}.`);
}
