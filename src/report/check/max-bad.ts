import { amount, percent } from "../../base/wording.ts";
import type { MissedTarget, overLimit } from "../../inspect/max-bad.ts";
import type { Study } from "../../study/study.ts";

/** Why `--max-bad` fails a build, in sentences. */
export function gateFailures(
  over: ReturnType<typeof overLimit>,
  missed: MissedTarget[],
  most: number,
  { sources }: Study,
): string[] {
  const figures = over.map(
    ({ name, source, bad }) => `${percent(bad)} in ${sources.length > 1 ? `${source}, ` : ""}${name}`,
  );
  return [
    ...(over.length > 0 ? [`Too many bad maps for --max-bad ${most}: ${figures.join("; ")}.`] : []),
    ...missed.map(({ bucket, want, figure }) => `The target ${want} is missed in ${bucket}, at ${amount(figure)}.`),
  ];
}
