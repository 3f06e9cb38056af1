import type { Graph } from "../layout/graph.ts";
import { twoWayGraph } from "../layout/graph.ts";
import type { Layout } from "../layout/layout.ts";
import { statedStart } from "../layout/start.ts";
import { meeting } from "../preset/condition.ts";
import { START_FACTS } from "../preset/roles.ts";
import type { Rules } from "../preset/rules.ts";
import { brokenCost, NO_START_ROOM } from "../preset/soundness.ts";
import { sortedWholes, wholes } from "../runtime.ts";
import { factOf, shareFacts } from "../survey/facts.ts";
import { type Routes, routesFrom } from "../survey/routes.ts";
import { type Survey, statedSurvey, surveyAlong, surveyFrom } from "../survey/survey.ts";
import { bucketOfMap, narrow } from "./narrow.ts";
import { rankRooms, takeBest } from "./ranking.ts";
import { brokenThroughout } from "./soundness.ts";

const MOST_STARTS = 64;

/** The survey from the map's own start, or from the one that the preset chooses. It does not depend on the weights. */
export function chooseStart(layout: Layout, rules: Rules): Survey {
  if (rules.starts.length === 0) return statedSurvey(statedStart(layout), layout, rules.special);
  const role = rules.starts[0];
  const overview = surveyAlong(largestPart(twoWayGraph(layout.graph)), layout, rules.special);
  const bucket = bucketOfMap(overview, rules);
  const reachable = sortedWholes(overview.routes.order);
  let suitable = meeting(reachable, factOf(overview, "special"), { fact: "special", op: "==", value: 0 });
  for (const goal of role.goals) suitable = meeting(suitable, factOf(overview, goal.fact), goal.condition);
  const isMakeshift = suitable.length === 0;
  if (isMakeshift) suitable = reachable;

  const hasGates = layout.gates.length > 0;
  let best = overview;
  let last = overview;
  let least = Infinity;
  const ranking = rankRooms(overview, [], role, suitable);
  const starts = Math.min(MOST_STARTS, suitable.length);
  for (let tried = 0; tried < starts; tried++) {
    const survey = surveyFrom(takeBest(ranking), layout, rules.special);
    survey.isMakeshift = isMakeshift;
    if (survey.access.lostLocks.size === 0 && !layout.graph.isDirected) {
      shareFacts(last, survey, START_FACTS);
      last = survey;
    }
    const { cost } = narrow(survey, rules, bucket);
    if (tried === 0 || cost < least) {
      best = survey;
      least = cost;
    }
    // Without gates, what is broken throughout is so from every start.
    if (least <= brokenCost(brokenThroughout(survey) & (hasGates ? NO_START_ROOM : rules.counted))) break;
  }
  return best;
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
    for (const own of order) seen[own] = 1;
    left -= order.length;
    if (order.length <= most) continue;
    largest.push(routes);
    most = order.length;
  }
  return largest[largest.length - 1];
}
