import { query } from "../../store/query.ts";
import type { Options } from "../options.ts";
import { type DataColumn, printRows } from "../rows.ts";

// Nothing can interrupt a running query, so this command sets no signal handler: Ctrl-C must end the process itself.
export default function sql(text: string, options: Options): Promise<void> {
  return query(options.db, text, (names, rows) => {
    const columns = names.map((name, at): DataColumn<unknown[]> => [name, (row) => row[at]]);
    return printRows(rows, columns, options);
  });
}
