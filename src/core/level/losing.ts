import { NONE } from "../base/dungeon.ts";
import { DIGITS, endOfRun, quote } from "../base/text.ts";
import { listFor } from "../layout/graph.ts";
import { isOneWay } from "../layout/layout.ts";
import { type int, isText } from "../runtime.ts";
import { keyShortFor } from "../survey/board.ts";
import { leadingToGoal, lookFrom, type Outlook } from "../survey/outlook.ts";
import type { Plays } from "../survey/plays.ts";
import type { Survey } from "../survey/survey.ts";
import type { Fault } from "./answer.ts";
import { cellOfNode, faultAt, roomByGate } from "./fault-places.ts";

// How a level can be lost, in words.

/** Of a longer story, only the last steps are told. */
const MOST_STEPS = 20;

interface Story {
  survey: Survey;
  outlook: Outlook;
  steps: string[];
  hasSpent: boolean;
  /** The node of the last step, and the room that it leads to. */
  node: int;
  room: int;
}

export function lossFault(survey: Survey, plays: Plays, final: int): Fault {
  const { outlook, situations } = plays;
  const story: Story = { survey, outlook, steps: [], hasSpent: false, node: final, room: final };
  let what = `there are too many ways to play to be sure that each reaches ${nameInStory(survey, final)}`;
  if (!plays.gaveUp) {
    const chain: int[] = [plays.losing];
    while (situations[chain[chain.length - 1]].before !== NONE) chain.push(situations[chain[chain.length - 1]].before);
    chain.reverse();
    for (let at = 0; at < chain.length; at++) {
      lookFrom(outlook, situations[chain[at]].place, situations[chain[at]].done);
      const isLast = at === chain.length - 1;
      const end = isLast ? plays.stuckAt : situations[chain[at + 1]].move;
      tellWayTo(story, end);
      if (!isLast) tellDeed(story, end);
    }
    const { steps } = story;
    const told = steps.slice(Math.max(0, steps.length - MOST_STEPS), steps.length);
    lookFrom(outlook, plays.stuckAt, situations[plays.losing].done);
    told.push(`${steps.length > 0 ? "then " : ""}${ending(story, final)}`);
    what = `${steps.length > MOST_STEPS ? "...; " : ""}${told.join("; ")}`;
  }
  return faultAt(survey, "unsolvable", story.room, cellOfNode(survey, story.node, story.room), what);
}

/** Tells the one-way gates on the way that cannot be undone. */
function tellWayTo(story: Story, end: int): void {
  const { board, metFrom, leadsBack, look } = story.outlook;
  const way: int[] = [];
  let place = end;
  while (place !== NONE && leadsBack[place] !== look) {
    way.push(place);
    place = metFrom[place];
  }
  way.reverse();
  for (const own of way) if (isOneWay(board.layout, board.nodeOf[own])) tellStep(story, own, "go one way to");
}

/** Taking a key never does harm, and is left out. */
function tellDeed(story: Story, place: int): void {
  const { does, deeds, keys } = story.outlook.board;
  const spent: string[] = [];
  for (const deed of does[place]) if (deeds[deed].worth < 0) spent.push(plainText(keys[deeds[deed].key]));
  if (spent.length === 0) return;
  tellStep(story, place, `spend ${spent.join(" and ")} on`);
  story.hasSpent = true;
}

function tellStep(story: Story, place: int, words: string): void {
  story.node = story.outlook.board.nodeOf[place];
  story.room = roomBeyond(story, place);
  story.steps.push(`${words} ${nameInStory(story.survey, story.room)}`);
}

/** The lock that is nearest to the final room, of those in the player's way. */
function ending(story: Story, final: int): string {
  const { board, shut, hand } = story.outlook;
  for (const place of leadingToGoal(story.outlook)) {
    if (!shut.includes(place)) continue;
    const key = keyShortFor(board, hand, place);
    const without = board.isSpent[key] && story.hasSpent ? "" : ` without ${plainText(board.keys[key])}`;
    return `${nameInStory(story.survey, roomBeyond(story, place))} cannot be opened${without}`;
  }
  return `${nameInStory(story.survey, final)} cannot be reached`;
}

/** The nearest room on the far side of a place, or else one beside it. */
function roomBeyond(story: Story, place: int): int {
  const { board, metFrom } = story.outlook;
  const { graph } = board.layout;
  const queue: int[] = [board.nodeOf[place]];
  const seen: Set<int> = new Set();
  let done = 0;
  while (done < queue.length) {
    const node = queue[done];
    done++;
    if (node < graph.rooms) return node;
    for (const next of listFor(graph.onward, node)) {
      if (!seen.has(next) && board.placeOf[next] !== metFrom[place]) queue.push(next);
      seen.add(next);
    }
  }
  return roomByGate(story.survey, board.nodeOf[place]);
}

/** A name as it is, unless it needs quoting. */
function plainText(name: string): string {
  return name !== "" && !name.includes(";") && quote(name) === `"${name}"` ? name : quote(name);
}

function nameInStory(survey: Survey, room: int): string {
  const { id } = survey.dungeon.rooms[room];
  const text = isText(id) ? (id as string) : quote(id);
  return endOfRun(text, 0, `${DIGITS}-.`) === text.length ? `room ${plainText(text)}` : plainText(text);
}
