/** The default of `pick`, `makeLevel` and `roomFacts`. */
// <preset>
// </preset>

/** The tuned generator settings for a map of this size. Name the source if the study has several. */
export function settingsFor(rooms: number, source?: string): Settings {
  const bySource = Object.entries(PRESET.buckets[bucketIndex(PRESET.buckets, rooms)].settings ?? {});
  if (source === undefined && bySource.length > 1)
    throw new InputError(`name one of the sources: ${bySource.map(([name]) => name).join(", ")}.`);
  return bySource.find(([name]) => source === undefined || name === source)?.[1] ?? {};
}
