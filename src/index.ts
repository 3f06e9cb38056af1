export { RunError } from "./base/errors.ts";
export type { BucketResult, RunResult, TestFigures, Verdict } from "./evaluate/result.ts";
export * from "./level/index.ts";
export type { Progress } from "./tune/progress.ts";
export { type TuneOptions, tune } from "./tune/tune.ts";
