import { matchName } from "../core/base/names.ts";
import { quote } from "../core/base/text.ts";
import { USUAL_ATTEMPTS } from "../core/level/attempts.ts";
import { type Direction, type Objective, USUAL_MAX_ATTEMPTS } from "../evaluate/aims.ts";
import { isPlayed } from "../evaluate/level-facts.ts";
import { parseStatistic, type Statistic } from "../evaluate/statistic.ts";
import { MAX_TARGETS, parseTarget, type Target } from "../evaluate/targets.ts";
import type { Study } from "./study.ts";
import type { YamlValue } from "./yaml-value.ts";

type Fields = Partial<Record<"targets" | Direction | "maxAttempts" | "play", YamlValue>>;

/** The names that a study's aims may use. */
interface Names {
  roles: string[];
  buckets: string[];
  sources: string[];
}

export function partsOfGoal(node: YamlValue): { text: string; cost?: YamlValue; enforce?: YamlValue } {
  const { want, cost, enforce } = node.isMap ? node.fields(["want", "cost", "enforce"]) : { want: node };
  return {
    text: (want ?? node.fail("a goal with a cost is written { want: turns >= 2, cost: 0.25 }.")).text(),
    cost,
    enforce,
  };
}

/** `playGoals` are the goals on a bot's answers. Not every room can be played, so such a goal is met as often as it can be. */
export function readAims(
  fields: Fields,
  playGoals: YamlValue[],
  names: Names,
): Pick<Study, "targets" | "objective" | "maxAttempts"> {
  const playable = <Own extends Statistic>(node: YamlValue, own: Own) =>
    isPlayed(own.fact) && !fields.play
      ? node.fail(`${quote(own.fact)} is a bot's answer, so name the bot: play: { command: [python3, bot.py] }`)
      : own;
  const items = fields.targets?.list() ?? [];
  if (items.length > MAX_TARGETS) fields.targets?.fail(`a study has more than the limit of ${MAX_TARGETS} targets.`);
  const targets = items.map((item) => playable(item, readTarget(item, names)));
  if (fields.maximize) fields.minimize?.fail('a study has "maximize" or "minimize". Make the other one a target.');
  const [node, second] = [fields.maximize ?? fields.minimize ?? [], playGoals].flat();
  second?.fail(
    `a goal on a bot's answer is the study's objective, and it has one already. Make this the target "share(${partsOfGoal(second).text}) >= 0.9".`,
  );
  const objective =
    node &&
    playable(
      node,
      playGoals.length > 0
        ? goalAsObjective(node)
        : readObjective(node, fields.maximize ? "maximize" : "minimize", names.roles),
    );
  const most = fields.maxAttempts?.value ?? (objective && USUAL_MAX_ATTEMPTS);
  if (most !== undefined && !(typeof most === "number" && most >= 1 && most <= USUAL_ATTEMPTS))
    fields.maxAttempts?.fail(`maxAttempts is the mean maps a level, from 1 to ${USUAL_ATTEMPTS}, not ${quote(most)}.`);
  return { targets, objective, maxAttempts: most as number | undefined };
}

function readTarget(item: YamlValue, { roles, buckets, sources }: Names): Target {
  const { want, bucket, source } = item.isMap ? item.fields(["want", "bucket", "source"]) : { want: item };
  const example = "a target for one bucket or source is written { want: mean(loops) >= 3, bucket: large }.";
  const [text, bucketName, sourceName] = [(want ?? item.fail(example)).text(), bucket?.text(), source?.text()];
  return item.check(() => ({
    ...parseTarget(text, roles),
    bucket: bucketName && matchName("bucket", bucketName, buckets),
    source: sourceName && matchName("source", sourceName, sources),
  }));
}

function readObjective(node: YamlValue, direction: Direction, roles: string[]): Objective {
  const [text, second] = node.list().map((item) => item.text());
  const statistic = second === undefined && node.check(() => parseStatistic(text ?? "", roles));
  if (statistic) return { ...statistic, direction };
  return node.fail(
    `"${direction}" takes one statistic, like mean(play.fun), share(leaf == 1), sd(area) or p10(depth).`,
  );
}

function goalAsObjective(node: YamlValue): Objective {
  const { text, enforce } = partsOfGoal(node);
  if (enforce?.flag()) enforce.fail("a game cannot know what a bot would answer, so that cannot be enforced.");
  const statistic = node.check(() => parseStatistic(`share(${text})`, []));
  return { ...(statistic ?? node.fail(`${quote(text)} is not a condition.`)), direction: "maximize" };
}
