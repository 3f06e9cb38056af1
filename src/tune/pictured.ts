import type { Picks, PicksBySource } from "../evaluate/judge.ts";
import type { Evidence, Pictured } from "../evaluate/result.ts";

const PICTURED = 2;

const goalsMissed = (misses: number) => misses.toString(2).replaceAll("0", "").length;

/** The maps that a report draws. Those with no final room are left out, since a picture would show no pick. */
export function picturedMaps(before: PicksBySource, after: PicksBySource): Evidence["examples"] {
  /** The maps that rank highest, among those that rank above zero, the sources taking turns. */
  function top(rank: (was: Picks, is: Picks, map: number) => number, count = PICTURED): Pictured[] {
    const bySource = after.flatMap((is, source) => {
      const best: { rank: number; example: Pictured }[] = [];
      const was = before[source];
      for (let map = 0; was && is && map < is.ids.length; map++) {
        const own = was.candidate[map] < 0 || is.candidate[map] < 0 ? 0 : rank(was, is, map);
        if (own <= (best[count - 1]?.rank ?? 0)) continue;
        best.push({ rank: own, example: { source, id: is.ids[map], key: is.keys[map] } });
        best.sort((a, b) => b.rank - a.rank).splice(count);
      }
      return best.map(({ example }, place) => ({ place, example }));
    });
    return bySource
      .sort((a, b) => a.place - b.place)
      .slice(0, count)
      .map(({ example }) => example);
  }
  const gain = (was: Picks, is: Picks, map: number) =>
    was.loss[map] > is.loss[map] ? was.loss[map] - is.loss[map] + goalsMissed(was.misses[map]) : 0;
  return {
    // The maps come in no order, so the first are as typical as any.
    typical: top(() => 1, 2 * PICTURED),
    improved: top(gain),
    worsened: top((was, is, map) => gain(is, was, map)),
    remaining: top((_, is, map) => is.loss[map] && is.loss[map] + goalsMissed(is.misses[map])),
  };
}
