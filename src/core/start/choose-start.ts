import { factOf, LUCK, SKIPPABLE, shareFacts } from "../facts/facts.ts";
import { holdsExit, junctionsOfExits } from "../facts/skippable.ts";
import { bucketOfMap, leastCostAmong } from "../final-room/apply-rule.ts";
import { brokenThroughout } from "../final-room/breakage.ts";
import { beginFinalRoomSearch } from "../final-room/search.ts";
import { type Graph, twoWayGraph } from "../layout/graph.ts";
import { type Layout, MOST_SITUATIONS } from "../layout/layout.ts";
import { statedStart } from "../layout/stated-start.ts";
import { brokenCost, NO_START_ROOM } from "../preset/broken.ts";
import { roomsMeeting } from "../preset/condition.ts";
import type { Bucket, Rules } from "../preset/parsed-preset.ts";
import { type Role, START_FACTS } from "../preset/roles.ts";
import { roomsAllowedFor } from "../roles/allowed-rooms.ts";
import { rankRooms, takeBest } from "../roles/ranking.ts";
import { type int, sortedWholes, wholes } from "../runtime.ts";
import { type Routes, routesFrom } from "../survey/routes.ts";
import { type Survey, statedSurvey, surveyAlong, surveyFrom } from "../survey/survey.ts";

const MOST_STARTS = 64;

/** The survey from the map's own start, or from the one that the preset chooses. It does not depend on the weights. */
export function chooseStart(layout: Layout, rules: Rules): Survey {
  if (rules.starts.length === 0) return statedSurvey(statedStart(layout), layout, rules.special);
  const role = rules.starts[0];
  const overview = surveyAlong(largestPart(twoWayGraph(layout.graph)), layout, rules.special);
  const bucket = bucketOfMap(overview, rules);
  const reachable = sortedWholes(overview.routes.order);
  let suitable = suitableStarts(overview, role, bucket, reachable);
  const isMakeshift = suitable.length === 0;
  if (isMakeshift) suitable = reachable;

  const hasGates = layout.gates.length > 0;
  let best = overview;
  let last = overview;
  let least = Infinity;
  let tried = 0;
  for (const group of startGroups(layout, role, suitable)) {
    const ranking = rankRooms(overview, [], role, group);
    while (ranking.left > 0) {
      const survey = surveyFrom(takeBest(ranking), layout, rules.special);
      survey.isMakeshift = isMakeshift;
      if (survey.access.lostLocks.size === 0 && !layout.graph.isDirected) {
        shareFacts(last, survey, START_FACTS);
        last = survey;
      }
      const cost = leastCostAmong(beginFinalRoomSearch(survey, rules, bucket));
      if (tried === 0 || cost < least) {
        best = survey;
        least = cost;
      }
      tried++;
      if (tried === MOST_STARTS || layout.effort.situations + layout.effort.keySets >= MOST_SITUATIONS) return best;
      // Without gates, what is broken throughout is so from every start.
      if (least <= brokenCost(brokenThroughout(survey) & (hasGates ? NO_START_ROOM : rules.counted))) return best;
    }
  }
  return best;
}

function suitableStarts(overview: Survey, role: Role, bucket: Bucket, rooms: int[]): int[] {
  let suitable = roomsAllowedFor(overview, role, rooms);
  for (const goal of role.goals) suitable = roomsMeeting(suitable, factOf(overview, goal.fact), goal.condition);
  if (!bucket.needed.includes(SKIPPABLE)) return suitable;
  // An exit in the start room does not count for that fact, so to start beside the only one would be to cheat.
  const exits = junctionsOfExits(overview.layout);
  const away: int[] = [];
  for (const room of suitable) if (exits.length !== 1 || room !== exits[0]) away.push(room);
  return away;
}

/** The suitable starts, in groups that are tried in turn. Where luck alone decides, the player starts beside an exit only if nothing else will do. */
function startGroups(layout: Layout, role: Role, suitable: int[]): int[][] {
  if (role.prefer.length !== 1 || role.prefer[0].fact !== LUCK) return [suitable];
  const away: int[] = [];
  const besideExits: int[] = [];
  for (const room of suitable) {
    if (holdsExit(layout, room)) besideExits.push(room);
    else away.push(room);
  }
  return [away, besideExits];
}

/** The largest part that hangs together without secret doors. From a start in any other, a level would be a scrap. */
function largestPart(graph: Graph): Routes {
  const seen = wholes(graph.rooms, 0);
  let left = graph.rooms;
  const largest: Routes[] = [];
  let most = 0;
  for (let room = 0; room < graph.rooms; room++) {
    if (left <= most) break;
    if (seen[room] === 1) continue;
    const routes = routesFrom(graph, [room]);
    const { order } = routes;
    for (const member of order) seen[member] = 1;
    left -= order.length;
    if (order.length <= most) continue;
    largest.push(routes);
    most = order.length;
  }
  return largest[largest.length - 1];
}
