export interface AboutMaps {
  /** The maps that a sentence is about, as in "under 30 rooms". Empty if there are no others. */
  where: string;
}

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** "Under 30 rooms: area >= 60 is…", for a text that begins with the user's own words, whose case must stay. */
export const prefixed = (where: string, text: string): string => (where ? `${capital(where)}: ${text}` : text);

/** "Under 30 rooms: a level takes…" */
export const about = (where: string, text: string): string =>
  prefixed(where, where ? text.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase()) : capital(text));

/** " (under 30 rooms)" */
export const bracketed = (where: string): string => where && ` (${where})`;
