import type { Batch } from "../sources/batch.ts";
import type { RunSplit } from "../sources/requests.ts";
import type { TunedSettings } from "../study/settings.ts";
import type { ReadingNotes } from "../tables/reading-notes.ts";
import type { Table } from "../tables/table.ts";
import type { SourceInput, Watch } from "./map-source.ts";
import type { Orders } from "./orders.ts";

/** A source of a study, as it gives a run its three splits. */
export interface Supply {
  /** Before a run: reads the files, or tries the generator on a few maps. */
  prepare(watch: Watch): Promise<ReadingNotes>;
  /** As it stands now, once the source has been prepared. */
  readonly input: SourceInput;
  /** The maps that could not be used, of those that the run has had under today's settings. */
  readonly reading: ReadingNotes;
  /** A split's tables under today's settings, as they come. It gives the same maps, in the same order, every time. */
  split(split: RunSplit, orders: Orders, watch: Watch): AsyncIterable<{ bucket: number; table: Table }>;
  /** Some of the maps that it has given, for a bot to play. */
  batchOf(ids: number[], under: TunedSettings, orders: Orders): Promise<Batch>;
}
