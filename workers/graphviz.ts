import { parentPort } from "node:worker_threads";
import { Graphviz } from "@hpcc-js/wasm-graphviz";

// Parses each text that it is sent. A few lines of DOT can stand for millions of edges, so Graphviz gets only so
// much memory, and this thread can be ended.
const MOST_BYTES = 256 * 2 ** 20;
const PAGE = 2 ** 16;

type Memory = { buffer: ArrayBuffer; grow(pages: number): number };
const { prototype } = (globalThis as unknown as { WebAssembly: { Memory: { prototype: Memory } } }).WebAssembly.Memory;
const { grow } = prototype;
prototype.grow = function (this: Memory, pages: number) {
  if (this.buffer.byteLength + pages * PAGE > MOST_BYTES) process.exit(1);
  return grow.call(this, pages);
};

const graphviz = await Graphviz.load();
parentPort?.on("message", (text: string) => {
  try {
    parentPort?.postMessage({ json: graphviz.layout(text, "dot_json", "nop2") });
  } catch (error) {
    parentPort?.postMessage({ error: (error as Error).message });
  }
});
