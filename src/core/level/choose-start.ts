import type { Graph } from "../layout/graph.ts";
import type { Layout } from "../layout/layout.ts";
import { statedStart } from "../layout/start.ts";
import { meeting } from "../preset/condition.ts";
import { START_FACTS } from "../preset/roles.ts";
import type { Rules } from "../preset/rules.ts";
import { brokenCost, NO_START_ROOM } from "../preset/soundness.ts";
import { type int, sortedWholes, wholes } from "../runtime.ts";
import { factOf, shareFacts } from "../survey/facts.ts";
import { routesFrom } from "../survey/routes.ts";
import { FREE_ACCESS, type Survey, surveyFrom, surveyWith } from "../survey/survey.ts";
import { preferredRooms } from "./fill-roles.ts";
import { bucketOfMap, narrow } from "./narrow.ts";
import { brokenThroughout } from "./soundness.ts";

const MOST_STARTS = 64;

/** The survey from the map's own start, or from the one that the preset chooses. It does not depend on the weights. */
export function chooseStart(layout: Layout, rules: Rules): Survey {
  if (rules.starts.length === 0) return surveyFrom(statedStart(layout), layout, rules.special);
  const role = rules.starts[0];
  const overview = surveyWith(FREE_ACCESS, largestPart(layout.graph), layout, rules.special);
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
  let isFirst = true;
  for (const start of preferredRooms(overview, [], role, suitable, Math.min(MOST_STARTS, suitable.length))) {
    const survey = surveyFrom(start, layout, rules.special);
    survey.isMakeshift = isMakeshift;
    if (survey.access.lostKeys.size === 0) {
      shareFacts(last, survey, START_FACTS);
      last = survey;
    }
    const { cost } = narrow(survey, rules, bucket);
    if (isFirst || cost < least) {
      best = survey;
      least = cost;
    }
    isFirst = false;
    // Without gates, what is broken throughout is so from every start.
    if (least <= brokenCost(brokenThroughout(survey) & (hasGates ? NO_START_ROOM : rules.counted))) break;
  }
  return best;
}

/** The first room of the largest part that hangs together without secret doors. From any other, a level would be a scrap. */
function largestPart(graph: Graph): int {
  const seen = wholes(graph.rooms, 0);
  let left = graph.rooms;
  let first = 0;
  let most = 0;
  for (let room = 0; room < graph.rooms; room++) {
    if (left <= most) break;
    if (seen[room] === 1) continue;
    const { order } = routesFrom(graph, [room]);
    for (const own of order) seen[own] = 1;
    left -= order.length;
    if (order.length <= most) continue;
    first = room;
    most = order.length;
  }
  return first;
}
