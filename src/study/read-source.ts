import { existsSync } from "node:fs";
import { parse, resolve } from "node:path";
import type { Range } from "../base/units.ts";
import { looksLikeRange, parseDuration, parseRange } from "../base/units.ts";
import { MAX_ROOMS } from "../core/base/dungeon.ts";
import { quote } from "../core/base/text.ts";
import { USUAL_FEWEST_ROOMS, USUAL_MOST_ROOMS } from "../core/preset/requests.ts";
import { checkTileKeys } from "../core/read/legend.ts";
import type { TileKeys } from "../dungeon/file.ts";
import type { Settings } from "../level/preset.ts";
import { checkSetting, type GeneratorName, generatorName } from "../sources/generators/index.ts";
import type { Source } from "../sources/source.ts";
import { fileSource } from "../sources/source.ts";
import type { YamlValue } from "./yaml-value.ts";

const KINDS = ["files", "generator", "module", "command"] as const;
const SEEDED = ["name", "rooms", "settings", "baseline"] as const;
const TILES = ["solid", "legend", "minRoomSide", "diagonals"] as const;
const USERS = [...SEEDED, ...TILES, "timeout", "watch"] as const;
const ALL = [...USERS, "instances"] as const;
const KEYS_OF = { files: ["name", ...TILES], generator: SEEDED, module: USERS, command: ALL };

export function readSources(node: YamlValue, folder: string): Source[] {
  const sources = node.list().map((item) => readSource(item, folder));
  if (sources.length === 0) node.fail("list at least one source.");
  const taken = new Set<string>();
  for (const source of sources) {
    const { name } = source;
    for (let copy = 2; taken.has(source.name); copy++) source.name = `${name} ${copy}`;
    taken.add(source.name);
  }
  return sources;
}

function readSource(node: YamlValue, folder: string): Source {
  if (!node.isMap) node.fail("write a source like { generator: branching } or { files: maps/*.jsonl }.");
  const fields = node.fields([...KINDS, ...ALL]);
  const [kind, second] = KINDS.filter((key) => fields[key]);
  if (!kind || second) node.fail(`a source has exactly one of these: ${KINDS.join(", ")}.`);
  for (const key of ALL) {
    if (!(KEYS_OF[kind] as readonly string[]).includes(key))
      fields[key]?.fail(`"${key}" does not apply to a ${kind} source.`);
  }
  const what = fields[kind] as YamlValue;
  const texts = (list: YamlValue | undefined) => list?.list().map((item) => item.text()) ?? [];
  const named = (fallback: string) => ({ name: fields.name?.text() ?? fallback, place: what.place });
  if (texts(what).length === 0 || texts(what)[0] === "") what.fail(`"${kind}" is empty.`);
  const tiles = readTileKeys(TILES.flatMap((key) => fields[key] ?? []));
  if (kind === "files") return { ...fileSource(named("files").name, what.place, texts(what)), tiles };

  const typed = kind === "generator" ? what.text() : undefined;
  const generator = typed === undefined ? undefined : what.check(() => generatorName(typed));
  const timeout = fields.timeout?.text() ?? "30s";
  const recipe = {
    rooms: readRooms(fields.rooms),
    ...readSettings(fields.settings, fields.baseline, generator),
    timeout: (fields.timeout ?? node).check(() => parseDuration(timeout)),
    watch: texts(fields.watch),
    tiles,
  };
  if (generator) return { kind: "generator", generator, ...named(generator), ...recipe };
  if (kind === "module") {
    const module = what.text();
    if (!existsSync(resolve(folder, module))) what.fail(`there is no module ${quote(module)} (looked from ${folder}).`);
    return { kind, module, ...named(parse(module).name), ...recipe };
  }
  if (!Array.isArray(what.value))
    what.fail("a command is run without a shell, so write it as a list: [python3, gen.py].");
  const command = texts(what);
  const script = command.find((word) => /^[^-].*\.[a-z]{1,4}$/i.test(word)) ?? command[0];
  return {
    kind: "command",
    command,
    instances: fields.instances?.whole(1, 256),
    ...named(parse(script).name),
    ...recipe,
  };
}

function readTileKeys(nodes: YamlValue[]): TileKeys | undefined {
  const keys = nodes.map((node) => {
    const { name, value } = node;
    return node.check(() => checkTileKeys({ [name]: value }));
  });
  return keys.length > 0 ? Object.assign({}, ...keys) : undefined;
}

function readRooms(node: YamlValue | undefined): Range {
  if (!node) return { low: USUAL_FEWEST_ROOMS, high: USUAL_MOST_ROOMS, whole: true };
  const text = node.text();
  const rooms = node.check(() => parseRange(text));
  if (rooms.whole && rooms.low >= 2 && rooms.high <= MAX_ROOMS) return rooms;
  return node.fail(`rooms are whole numbers from 2 to the limit of 10,000, like 10..60, not ${quote(text)}.`);
}

function holdsRange(value: unknown): boolean {
  return (
    looksLikeRange(value) || (typeof value === "object" && value !== null && Object.values(value).some(holdsRange))
  );
}

function readSettings(
  given: YamlValue | undefined,
  today: YamlValue | undefined,
  generator: GeneratorName | undefined,
) {
  const settings: Settings = {};
  const ranges: Record<string, Range> = {};
  const baseline: Settings = {};
  // A user's generator knows its own settings, so only a built-in one's are checked.
  const settingOf = (node: YamlValue, value: unknown) =>
    generator ? node.check(() => checkSetting(generator, node.name, value)) : { name: node.name, whole: undefined };
  for (const node of given?.pairs() ?? []) {
    const { value } = node;
    if (looksLikeRange(value)) {
      const range = node.check(() => parseRange(value));
      const [setting] = [settingOf(node, range.low), settingOf(node, range.high)];
      if (range.low === range.high) settings[setting.name] = range.low;
      else ranges[setting.name] = { ...range, whole: setting.whole ?? range.whole };
    } else if (holdsRange(value))
      node.fail(`a range is searched only directly under "settings", not inside ${quote(node.name)}.`);
    else settings[settingOf(node, value).name] = value ?? null;
  }
  for (const node of today?.pairs() ?? []) {
    const { name } = settingOf(node, node.value);
    if (!Object.hasOwn(ranges, name))
      node.fail(`"baseline" gives today's value of a searched setting, and ${quote(name)} has no range.`);
    if (typeof node.value !== "number") node.fail(`today's value of ${quote(name)} must be one number.`);
    baseline[name] = node.value;
  }
  return { settings, ranges, baseline };
}
