import { existsSync } from "node:fs";
import { InputError } from "../core/runtime.ts";

/** The options that several commands take. `program.ts` says which command has which. */
export interface Options {
  db: string;
  json?: boolean;
  csv?: boolean;
  details?: boolean;
  workers?: number;
  maps?: number;
  preset?: string;
  source?: string;
  floor?: number;
  solid?: string;
  study?: string;
  /** True where the option stands without a URL. */
  redis?: string | true;
}

/** The study file that a command was given, or else the usual one. */
export function studyFile(given: string | undefined): string {
  const file = given ?? "study.yaml";
  if (existsSync(file)) return file;
  throw new InputError(
    given === undefined
      ? `there is no ${file} here. Name a study file, or write one with "init".`
      : `${file}: there is no such file.`,
  );
}

/** The URL after --redis or, where the option stands alone, the one in the environment. */
export function redisUrl(option: string | true): string {
  const url = option === true ? process.env.DUNGEON_TUNER_REDIS : option;
  if (url) return url;
  throw new InputError("give a URL after --redis, or set DUNGEON_TUNER_REDIS.");
}
