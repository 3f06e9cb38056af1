import { NONE } from "../core/base/numbers.ts";
import { factOf, isNamedFact } from "../core/facts/facts.ts";
import { relationTo } from "../core/facts/relations.ts";
import { FINAL_ROLE, RELATIONS, type Role, START_ROLE } from "../core/preset/roles.ts";
import { fillRoles } from "../core/roles/fill-roles.ts";
import { numbers } from "../core/runtime.ts";
import type { Survey } from "../core/survey/survey.ts";
import { average } from "../stats/averages.ts";

// The facts that only a finished level has: those of its roles' rooms, and what a bot makes of it.

export const PLAY_PREFIX = "play.";
/** The column that holds each row's room, where its level can be played. */
export const PLAYABLE = "room to play";

export const isPlayed = (fact: string): boolean => fact.toLowerCase().startsWith(PLAY_PREFIX);
export const answerName = (fact: string): string => fact.slice(PLAY_PREFIX.length);

export const splitAtDot = (text: string) => [text.slice(0, text.indexOf(".")), text.slice(text.indexOf(".") + 1)];
export const isRoleFact = (fact: string) => fact.includes(".") && !isNamedFact(fact) && !isPlayed(fact);
export const isRelationFact = (fact: string) => RELATIONS.includes(splitAtDot(fact)[0].toLowerCase());

/** The facts of rooms that a map must have, for a level's fact to be worked out. */
export function roomFactsBehind(fact: string): string[] {
  if (isPlayed(fact) || fact === PLAYABLE) return [];
  if (!isRoleFact(fact)) return [fact];
  return isRelationFact(splitAtDot(fact)[1]) ? [] : [splitAtDot(fact)[1]];
}

/** Gives a value for each room, or at least for the candidates: that of the level in which it is final. */
export type Column = (map: Survey, candidates: number[]) => Float64Array;

/** Returns the function that gives a level's fact as a column, and undefined for a room's. A bot's are NaN until it has played. */
export function levelColumns(roles: Role[]): (fact: string) => Column | undefined {
  const names = [FINAL_ROLE, ...roles.map(({ name }) => name)];
  let last: { map: Survey; candidates: number[]; placed: ReturnType<typeof fillRoles>[] } | undefined;
  const byLevel =
    (of: (map: Survey, rooms: number[][]) => number): Column =>
    (map, candidates) => {
      if (last?.map !== map || last.candidates !== candidates)
        last = { map, candidates, placed: candidates.map((final) => fillRoles(map, roles, final)) };
      const column = numbers(map.dungeon.rooms.length, Number.NaN);
      for (const { final, vacant, rooms } of last.placed) if (vacant === NONE) column[final] = of(map, rooms);
      return column;
    };
  return (fact) => {
    if (isPlayed(fact)) return (map) => numbers(map.dungeon.rooms.length, Number.NaN);
    if (fact === PLAYABLE) return byLevel((_, rooms) => rooms[0][0]);
    if (!isRoleFact(fact)) return undefined;
    const [role, rest] = splitAtDot(fact);
    const [relation, other] = isRelationFact(rest) ? splitAtDot(rest) : [];
    return byLevel((map, rooms) => {
      const roleRooms = role === START_ROLE ? [map.start] : rooms[names.indexOf(role)];
      const others = rooms[names.indexOf(other)];
      if (!roleRooms?.length || (relation && !others?.length)) return Number.NaN;
      const column = relation ? relationTo(map, relation, others) : factOf(map, rest);
      return average(roleRooms.map((room) => column[room]));
    });
  };
}
