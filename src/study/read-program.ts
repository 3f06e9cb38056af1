import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseDuration } from "../base/units.ts";
import { quote } from "../core/base/text.ts";
import type { UserProgram } from "../sources/source.ts";
import type { YamlValue } from "./yaml-value.ts";

const PROGRAM_KEYS = ["module", "command", "timeout", "watch", "instances"] as const;
export const USUAL_TIMEOUT = 30;

export const textsIn = (list: YamlValue | undefined): string[] => list?.list().map((item) => item.text()) ?? [];

/** `fields` must have a module or a command. */
export function readProgram(
  fields: Partial<Record<(typeof PROGRAM_KEYS)[number], YamlValue>>,
  folder: string,
): UserProgram {
  const what = (fields.module ?? fields.command) as YamlValue;
  if (!textsIn(what)[0]) what.fail(`"${what.name}" is empty.`);
  const running = {
    place: what.place,
    timeout: fields.timeout?.readText(parseDuration) ?? USUAL_TIMEOUT,
    watch: textsIn(fields.watch),
  };
  if (fields.module) {
    const module = what.text();
    if (!existsSync(resolve(folder, module))) what.fail(`there is no module ${quote(module)} (looked from ${folder}).`);
    return { kind: "module", module, ...running };
  }
  if (!Array.isArray(what.value))
    what.fail("a command is run without a shell, so write it as a list: [python3, gen.py].");
  return { kind: "command", command: textsIn(what), instances: fields.instances?.whole(1, 256), ...running };
}

export function readBot(node: YamlValue, folder: string): UserProgram {
  const example = "write it like play: { command: [python3, bot.py] } or play: { module: ./bot.mjs }.";
  const fields = node.isMap ? node.fields(PROGRAM_KEYS) : node.fail(example);
  if (!fields.module === !fields.command) node.fail(example);
  if (fields.module) fields.instances?.fail('"instances" does not apply to a module.');
  return readProgram(fields, folder);
}
