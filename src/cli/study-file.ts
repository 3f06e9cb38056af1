import { existsSync } from "node:fs";
import { InputError } from "../core/runtime.ts";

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
