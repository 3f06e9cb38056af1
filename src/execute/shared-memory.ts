import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** Collecting may take one part in this many of the time. */
const RESTRAINT = 50;

let collect: (() => void) | undefined;
let due = 0;

/**
 * Frees the shared tables that are no longer in use. V8 does not count shared memory when it decides to collect,
 * so a coordinator that makes little other garbage would hold on to dropped tables by the hundreds of megabytes.
 */
export function reclaimTables(): void {
  const began = performance.now();
  if (began < due) return;
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc") as () => void;
  }
  collect();
  due = began + RESTRAINT * (performance.now() - began);
}
