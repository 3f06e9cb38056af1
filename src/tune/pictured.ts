import type { Picks } from "../evaluate/judge.ts";
import type { Evidence, Pictured } from "../evaluate/result.ts";
import type { Entrant, TestMaps } from "./test-maps.ts";

const PICTURED = 2;

type Rank = (was: Picks, is: Picks, map: number) => number;

const goalsMissed = (misses: number) => misses.toString(2).replaceAll("0", "").length;

const gain: Rank = (was, is, map) =>
  was.loss[map] > is.loss[map] ? was.loss[map] - is.loss[map] + goalsMissed(was.misses[map]) : 0;

/**
 * The maps that rank highest, among those that rank above zero, the sources taking turns. Those with no final room are
 * left out, since a picture would show no pick.
 */
function top(maps: TestMaps, before: Entrant, after: Entrant, rank: Rank, count: number): () => Pictured[] {
  const bySource = maps.maps.sources.map((): { rank: number; example: Pictured }[] => []);
  maps.watch(after, before, (source, is, was) => {
    const best = bySource[source];
    for (let map = 0; map < is.ids.length; map++) {
      const own = was.candidate[map] < 0 || is.candidate[map] < 0 ? 0 : rank(was, is, map);
      if (own <= (best[count - 1]?.rank ?? 0)) continue;
      best.push({ rank: own, example: { source, id: is.ids[map], key: is.keys[map] } });
      best.sort((a, b) => b.rank - a.rank).splice(count);
    }
  });
  return () =>
    bySource
      .flatMap((best) => best.map(({ example }, place) => ({ place, example })))
      .sort((a, b) => a.place - b.place)
      .slice(0, count)
      .map(({ example }) => example);
}

/** The maps come in no order, so the first are as typical as any. */
export const typicalMaps = (maps: TestMaps, entrant: Entrant, count = PICTURED): (() => Pictured[]) =>
  top(maps, entrant, entrant, () => 1, count);

/** The maps that a report draws. Call what it returns once the test maps have passed. */
export function picturedMaps(maps: TestMaps, before: Entrant, after: Entrant): () => Evidence["examples"] {
  const typical = typicalMaps(maps, after, 2 * PICTURED);
  const ranks: Rank[] = [
    gain,
    (was, is, map) => gain(is, was, map),
    (_, is, map) => is.loss[map] && is.loss[map] + goalsMissed(is.misses[map]),
  ];
  const [improved, worsened, remaining] = ranks.map((rank) => top(maps, before, after, rank, PICTURED));
  return () => ({ typical: typical(), improved: improved(), worsened: worsened(), remaining: remaining() });
}
