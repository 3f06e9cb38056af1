import { createInterface } from "node:readline";
import { killGroup } from "../src/programs/child-processes.ts";

// Reads "123" when a program starts and "-123" when it ends. The end of input means that its parent is gone.
const running = new Set<number>();
for await (const line of createInterface({ input: process.stdin })) {
  if (Number(line) > 0) running.add(Number(line));
  else running.delete(-Number(line));
}
running.forEach(killGroup);
