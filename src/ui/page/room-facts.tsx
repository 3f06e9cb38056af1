import { amount } from "../../base/wording.ts";
import { FACT_NAMES, factOf, lackOf, namedFactsOf } from "../../core/facts/facts.ts";
import type { Survey } from "../../core/survey/survey.ts";
import { FACT_MEANINGS } from "../../level/fact-meanings.ts";
import { isOfRooms } from "../../level/goal-words.ts";

export function RoomFactList({ map, room }: { map: Survey; room: number }) {
  if (map.routes.hops[room] < 0) return null;
  const values = namedFactsOf({ ...map.dungeon, rooms: [map.dungeon.rooms[room]] });
  const names = [...FACT_NAMES.filter((fact) => isOfRooms(fact) && !lackOf(map, [fact])), ...values];
  return (
    <dl class="facts">
      {names.map((fact) => (
        <div key={fact} title={FACT_MEANINGS[fact]?.[0]}>
          <dt>{fact}</dt>
          <dd>{amount(factOf(map, fact)[room]).replace("Infinity", "∞")}</dd>
        </div>
      ))}
    </dl>
  );
}
