import { NONE } from "../base/numbers.ts";
import type { Fault } from "../base/output.ts";
import { DIGITS, endOfRun, quote, textOf } from "../base/text.ts";
import { listFor } from "../layout/graph.ts";
import { isOneWay } from "../layout/layout.ts";
import type { int } from "../runtime.ts";
import { keyShortFor } from "../solver/key-graph.ts";
import type { Playthroughs } from "../solver/playthroughs.ts";
import { findWalkableFrom, leadingToGoal, type WalkableArea } from "../solver/walkable-area.ts";
import type { Survey } from "../survey/survey.ts";
import { cellOfNode, faultAt, roomByGate } from "./locate-fault.ts";

// The steps by which a player can get stuck, in words.

/** Of a longer story, only the last steps are told. */
const MOST_STEPS = 20;

interface SoftlockStory {
  survey: Survey;
  walkable: WalkableArea;
  steps: string[];
  hasSpent: boolean;
  /** The node of the last step, and the room that it leads to. */
  node: int;
  room: int;
}

export function softlockFault(survey: Survey, playthroughs: Playthroughs, final: int): Fault {
  const { walkable, situations } = playthroughs;
  const story: SoftlockStory = { survey, walkable, steps: [], hasSpent: false, node: final, room: final };
  let what = `there are too many ways to play to be sure that each reaches ${nameInStory(survey, final)}`;
  if (!playthroughs.gaveUp) {
    const chain: int[] = [playthroughs.failing];
    while (situations[chain[chain.length - 1]].before !== NONE) chain.push(situations[chain[chain.length - 1]].before);
    chain.reverse();
    for (let at = 0; at < chain.length; at++) {
      findWalkableFrom(walkable, situations[chain[at]].region, situations[chain[at]].done);
      const isLast = at === chain.length - 1;
      const end = isLast ? playthroughs.stuckAt : situations[chain[at + 1]].move;
      tellWayTo(story, end);
      if (!isLast) tellKeyEvent(story, end);
    }
    const { steps } = story;
    const told = steps.slice(Math.max(0, steps.length - MOST_STEPS), steps.length);
    findWalkableFrom(walkable, playthroughs.stuckAt, situations[playthroughs.failing].done);
    told.push(`${steps.length > 0 ? "then " : ""}${ending(story, final)}`);
    what = `${steps.length > MOST_STEPS ? "...; " : ""}${told.join("; ")}`;
  }
  return faultAt(survey, "unsolvable", story.room, cellOfNode(survey, story.node, story.room), what);
}

/** Tells the one-way gates on the way that cannot be undone. */
function tellWayTo(story: SoftlockStory, end: int): void {
  const { keyGraph, metFrom, leadsBack, stamp } = story.walkable;
  const way: int[] = [];
  let region = end;
  while (region !== NONE && leadsBack[region] !== stamp) {
    way.push(region);
    region = metFrom[region];
  }
  way.reverse();
  for (const passed of way)
    if (isOneWay(keyGraph.layout, keyGraph.nodeOf[passed])) tellStep(story, passed, "go one way to");
}

/** Tells the keys that are spent on entering a region. Taking a key never does harm, and is left out. */
function tellKeyEvent(story: SoftlockStory, region: int): void {
  const { eventsOf, events, keys } = story.walkable.keyGraph;
  const spent: string[] = [];
  for (const event of eventsOf[region]) if (events[event].change < 0) spent.push(plainText(keys[events[event].key]));
  if (spent.length === 0) return;
  tellStep(story, region, `spend ${spent.join(" and ")} on`);
  story.hasSpent = true;
}

function tellStep(story: SoftlockStory, region: int, words: string): void {
  story.node = story.walkable.keyGraph.nodeOf[region];
  story.room = roomBeyond(story, region);
  story.steps.push(`${words} ${nameInStory(story.survey, story.room)}`);
}

/** The story's last words. They name the lock that is nearest to the final room, of those in the player's way. */
function ending(story: SoftlockStory, final: int): string {
  const { keyGraph, shut, hand } = story.walkable;
  for (const region of leadingToGoal(story.walkable)) {
    if (!shut.includes(region)) continue;
    const key = keyShortFor(keyGraph, hand, region);
    const without = keyGraph.isSpent[key] && story.hasSpent ? "" : ` without ${plainText(keyGraph.keys[key])}`;
    return `${nameInStory(story.survey, roomBeyond(story, region))} cannot be opened${without}`;
  }
  return `${nameInStory(story.survey, final)} cannot be reached`;
}

/** The nearest room on the far side of a region, or else one beside it. */
function roomBeyond(story: SoftlockStory, region: int): int {
  const { keyGraph, metFrom } = story.walkable;
  const { graph } = keyGraph.layout;
  const queue: int[] = [keyGraph.nodeOf[region]];
  const seen: Set<int> = new Set();
  for (const node of queue) {
    if (node < graph.rooms) return node;
    for (const next of listFor(graph.onward, node)) {
      if (!seen.has(next) && keyGraph.regionOf[next] !== metFrom[region]) queue.push(next);
      seen.add(next);
    }
  }
  return roomByGate(story.survey, keyGraph.nodeOf[region]);
}

/** A name as it is, unless it needs quoting. */
function plainText(name: string): string {
  return name !== "" && !name.includes(";") && quote(name) === `"${name}"` ? name : quote(name);
}

function nameInStory(survey: Survey, room: int): string {
  const { id } = survey.dungeon.rooms[room];
  const text = textOf(id);
  return endOfRun(text, 0, `${DIGITS}-.`) === text.length ? `room ${plainText(text)}` : plainText(text);
}
