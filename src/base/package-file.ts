import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** One of this package's text files, by its name under "imports". A checkout may have given it Windows line ends. */
export const readPackageFile = (name: string): string =>
  readFileSync(createRequire(import.meta.url).resolve(name), "utf8").replaceAll("\r\n", "\n");
