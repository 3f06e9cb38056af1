import { writeFiles } from "../../base/write-files.ts";
import { isReport } from "../../report/html/page.ts";
import { report } from "../../report/html/report.ts";
import { withHistory } from "../../store/history.ts";
import { say } from "../output.ts";

export default async function reportCommand(name: string, { db, out }: { db: string; out: string }): Promise<void> {
  const text = await withHistory(db, (history) => report(history, history.find(name)));
  writeFiles([{ path: out, text, isOurs: isReport }]);
  say(`Wrote ${out}. Open it in a browser.`);
}
