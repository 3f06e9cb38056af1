export { RunError } from "./dungeon/errors.ts";
export type { BucketResult, RunResult, TestFigures, Verdict } from "./evaluate/result.ts";
export * from "./level/index.ts";
export type { MapRequest } from "./sources/source.ts";
export type { Progress } from "./study/progress.ts";
export { type TuneOptions, tune } from "./study/tune.ts";
