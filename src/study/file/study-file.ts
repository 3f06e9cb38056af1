import * as v from "valibot";
import { MENDINGS } from "../../core/preset/mending.ts";
import { presets } from "../../level/preset.ts";
import { BOT_KEYS, SOURCE } from "./source-keys.ts";
import {
  AMOUNT,
  BY_FLOOR,
  byFloor,
  CELL_CONDITION,
  CONDITION,
  FLAG,
  key,
  ON_FLOORS,
  ORDER_KEYS,
  oneOrMore,
  textLike,
  WEIGHTS,
  WORD,
} from "./value-forms.ts";

// Every key of a study file. The readers take their keys from here, the library its type, and the build the JSON Schema.

const CONDITIONS = byFloor(oneOrMore(byFloor(CONDITION)));
const STATISTIC = textLike("mean(play.fun)", "mean(area)", "share(leaf == 1)", "sd(area)", "p10(depth)");
const TARGET = textLike("mean(play.hurt) in 0.3..0.4", "mean(area) >= 60", "share(depthShare == 1) <= 0.55");

export const GOAL_KEYS = {
  want: key(byFloor(CONDITION), "The condition, as in: turns >= 2"),
  cost: key(byFloor(AMOUNT), "The share of a bad map that missing it counts as. Default: 1."),
  enforce: key(byFloor(FLAG), "With false, the weights are tuned for it, but the game does not check it."),
};

export const TARGET_KEYS = {
  want: key(byFloor(TARGET), "The bound, as in: mean(area) >= 60"),
  bucket: key(v.string(), "It holds only for the maps of this bucket, such as large."),
  source: key(WORD, "It holds only for the maps of the source with this name."),
};

export const ROLE_KEYS = {
  goals: key(CONDITIONS, "The conditions that its room must meet."),
  count: key(byFloor(AMOUNT), "How many rooms it gets, or a range such as 1..3. Default: 1."),
  prefer: key(WEIGHTS, "Signed weights on facts, which choose among the rooms that meet its goals."),
  opens: key(byFloor(textLike("final")), "It holds the key to the final room, or to the room of an earlier role."),
  apart: key(byFloor(AMOUNT), "The least hops between two of its rooms."),
};

export const START_KEYS = {
  goals: key(oneOrMore(CONDITION), "The conditions that the start room must meet."),
  prefer: key(WEIGHTS, "Signed weights on facts, which choose among the possible starts."),
};

export const SEARCHED_COUNT_KEYS = {
  range: key(byFloor(v.string()), "The counts to search, such as 0..40."),
  today: key(v.unknown(), "The count that your game has today."),
  ...ORDER_KEYS,
};

const COUNT = v.union([AMOUNT, v.strictObject(SEARCHED_COUNT_KEYS), BY_FLOOR, v.record(v.string(), byFloor(AMOUNT))]);

export const KIND_OF_THING_KEYS = {
  count: key(
    COUNT,
    "How many. A fraction is the chance of one more, and a range such as 2..6 is tuned against a bot. Default: 1.",
  ),
  per: key(byFloor(textLike("level", "room")), "Whether the count is for the level or for each room. Default: level."),
  in: key(
    byFloor(oneOrMore(textLike("rooms", "corridors", "start", "final"))),
    "Where it may stand. A role's name does too. Default: rooms.",
  ),
  where: key(byFloor(oneOrMore(byFloor(CELL_CONDITION))), "The conditions that its cell must meet."),
  prefer: key(WEIGHTS, "Signed weights on facts, which make some cells likelier than others."),
  apart: key(byFloor(AMOUNT), "The least steps between two of this kind."),
  solid: key(byFloor(FLAG), "Whether it blocks the way, as a barrel may."),
};

export const MAP_COUNT_KEYS = {
  train: key(AMOUNT, "The maps that the search uses."),
  validation: key(AMOUNT, "The maps on which the best of its results is chosen."),
  test: key(AMOUNT, "The fresh maps on which the result is proved."),
};

/** An entry is written by itself, or with further keys. */
const entries = <Short extends v.GenericSchema, Keys extends v.ObjectEntries>(short: Short, keys: Keys) =>
  v.union([short, BY_FLOOR, v.strictObject({ ...keys, ...ON_FLOORS })]);

export const STUDY_KEYS = {
  name: key(WORD, "Runs are called name@1, name@2 and so on. Default: the file's name."),
  seed: key(AMOUNT, "It decides every map and every proposal. Default: 1."),
  floors: key(AMOUNT, "How many floors the game has. Each gets its own goals, settings and counts."),
  source: v.pipe(
    oneOrMore(SOURCE),
    v.description("Where the maps come from: files, generator, module, command or engine. It may be a list."),
  ),
  goals: key(
    oneOrMore(entries(CONDITION, GOAL_KEYS)),
    "The conditions that the final room must meet. A map without such a room is regenerated.",
  ),
  roles: key(
    v.record(v.string(), entries(v.null(), ROLE_KEYS)),
    "More rooms to place, by name: a key, a treasure, a shop.",
  ),
  things: key(
    v.record(v.string(), entries(v.nullable(AMOUNT), KIND_OF_THING_KEYS)),
    "Monsters, loot and furniture to put on the level, by name.",
  ),
  start: key(
    v.union([textLike("any"), v.strictObject(START_KEYS)]),
    "With any, or with goals of its own, the start room is chosen too. Default: the map's own start.",
  ),
  allow: key(
    oneOrMore(textLike("unreachable", "unclosable", "unsolvable", "special")),
    "What may be broken in a level without making its map bad.",
  ),
  mend: key(
    v.union([v.boolean(), oneOrMore(textLike(...MENDINGS))]),
    "With true, doorways that hold no door and rooms that are cut off are mended. A list names what to mend.",
  ),
  targets: key(
    oneOrMore(entries(TARGET, TARGET_KEYS)),
    "Bounds on what levels are like on average. Weights, settings and counts are tuned to meet them.",
  ),
  play: key(v.strictObject(BOT_KEYS), "A bot that plays levels. Its answers are facts such as play.hurt."),
  maximize: key(oneOrMore(STATISTIC), "One statistic to make as large as the targets allow."),
  minimize: key(oneOrMore(STATISTIC), "One statistic to make as small as the targets allow."),
  maxAttempts: key(
    v.number(),
    "The most maps that a level may take on average. Default: 3, with targets or an objective.",
  ),
  examples: key(v.string(), "A file of maps with the rooms that you would choose. The workbench writes it."),
  drift: key(
    v.union([v.number(), textLike("any")]),
    "How far searched settings may change the rest of the dungeon. Default: 0.25.",
  ),
  enforce: key(FLAG, "With false, the game takes only the weights, and does not check the goals."),
  baseline: key(
    textLike(...Object.keys(presets)),
    "The picker to beat: a built-in preset, or a preset file. Default: classic.",
  ),
  rule: key(
    oneOrMore(CONDITION),
    'The conditions that narrow the rooms down before the weights choose. The step "goals" stands for the goals.',
  ),
  terms: key(v.record(v.string(), textLike("reward", "penalise")), "Further facts to add to a room's score."),
  special: key(oneOrMore(WORD), "The types of room that count as special. Default: [shop, reward]."),
  maps: key(
    v.strictObject(MAP_COUNT_KEYS),
    "How many maps each bucket gets or, with floors, how many levels each floor gets.",
  ),
  precision: key(
    AMOUNT,
    "The margin of error on the share of bad maps, in percentage points. It decides how many maps are made. Default: 2.",
  ),
  buckets: key(
    oneOrMore(AMOUNT),
    "The room counts at which a new size of map begins. Each size is tuned apart. Default: [30].",
  ),
  budget: key(textLike("90s", "10m", "8h"), "The most time that a run may take."),
  $schema: key(v.string(), "In a JSON study, the schema that an editor is to use."),
};

export const STUDY_FILE = v.pipe(v.strictObject(STUDY_KEYS), v.title("A dungeon-tuner study"));

/** The JSON Schema has each of these once, and refers to it. */
export const SHARED_DEFINITIONS = {
  condition: CONDITION,
  cellCondition: CELL_CONDITION,
  byFloor: BY_FLOOR,
  source: SOURCE,
};

type Frozen<Value> = Value extends object ? { readonly [Key in keyof Value]: Frozen<Value[Key]> } : Value;

/** A study as its file has it. */
export type StudyFile = Frozen<v.InferInput<typeof STUDY_FILE>>;
