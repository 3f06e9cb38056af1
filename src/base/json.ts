import { createRequire } from "node:module";
import { InputError } from "../core/runtime.ts";

/** A mistake at a known line of some text, counted from 0. */
export class TextError extends InputError {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw locateMistake(text);
  }
}

/** JSON.parse often does not say where it failed, so a slower parser, loaded only now, finds the place. */
function locateMistake(text: string): TextError {
  const { visit, printParseErrorCode }: typeof import("jsonc-parser") = createRequire(import.meta.url)("jsonc-parser");
  let mistake = new TextError("broken JSON.", 0);
  const onError = (code: number, offset: number, _length: number, line: number, column: number) => {
    const what = printParseErrorCode(code)
      .replace(/(?<=.)[A-Z]/g, " $&")
      .toLowerCase();
    const cause = offset >= text.trimEnd().length ? "it ends too early" : what;
    mistake = new TextError(`broken JSON at column ${column + 1}: ${cause}.`, line);
    throw mistake;
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // Thrown above to stop at the first mistake, or by nesting too deep to follow.
  }
  return mistake;
}
