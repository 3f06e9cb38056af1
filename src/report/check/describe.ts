import { commandLine, pathArgument } from "../../advice/commands.ts";
import { present } from "../blocks.ts";
import type { Description } from "../summary.ts";
import { checkDetails } from "./details.ts";
import { checkSummary, type FinishedCheck } from "./summary.ts";

/** `again` holds the arguments of the command that is being described. */
export function describeCheck(check: FinishedCheck, again: string[], withDetails = false): Description {
  const { study, buckets, hasGivenPreset, draw } = check;
  const [worst] = buckets.flatMap((bucket) => bucket.worst);
  return {
    summary: checkSummary(check),
    details: withDetails ? checkDetails(check) : undefined,
    next: present([
      worst && !withDetails && draw(worst.address),
      study.file && !hasGivenPreset && commandLine(["tune", pathArgument(study.file)]),
      !withDetails && commandLine([...again, "--details"]),
    ]),
  };
}
