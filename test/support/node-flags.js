/**
 * Node's options for the tests' processes. Most of those end before the deepest optimising would pay for itself, and
 * none needs short pauses from the garbage collector.
 */
export const NODE_FLAGS = [
  "--max-inlined-bytecode-size=100",
  "--max-inlined-bytecode-size-cumulative=200",
  "--no-incremental-marking",
];
