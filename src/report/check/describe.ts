import { commandLine, pathArgument } from "../../advice/commands.ts";
import { present } from "../blocks.ts";
import type { Description } from "../summary.ts";
import { checkDetails } from "./details.ts";
import { checkSummary, type FinishedCheck } from "./summary.ts";

/** What `check` tells. `words` are the arguments that it was run with. */
export function describeCheck(check: FinishedCheck, words: string[], withDetails = false): Description {
  const { study, buckets, hasGivenPreset, draw } = check;
  const [worst] = buckets.flatMap((bucket) => bucket.worst);
  return {
    summary: checkSummary(check),
    details: withDetails ? checkDetails(check) : undefined,
    next: present([
      worst && !withDetails && draw(worst.address),
      study.file && !hasGivenPreset && commandLine(["tune", pathArgument(study.file)]),
      !withDetails && commandLine([...words, "--details"]),
    ]),
  };
}
