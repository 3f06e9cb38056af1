import { InputError } from "../core/runtime.ts";

/** The URL after --redis or, where the option stands alone, the one in the environment. */
export function redisUrl(option: string | true): string {
  const url = option === true ? process.env.DUNGEON_TUNER_REDIS : option;
  if (url) return url;
  throw new InputError("give a URL after --redis, or set DUNGEON_TUNER_REDIS.");
}
