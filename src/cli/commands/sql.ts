import { query } from "../../store/query.ts";
import type { Options } from "../options.ts";
import { printRows } from "../rows.ts";

// Nothing can interrupt a running query, so this command sets no signal handler: Ctrl-C must end the process itself.
export default function sql(text: string, options: Options): Promise<void> {
  return query(options.db, text, (columns, rows) => printRows(columns, rows, options));
}
