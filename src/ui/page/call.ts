export async function call<Answer>(name: string, given: object = {}): Promise<Answer> {
  const response = await fetch(name, { method: "POST", body: JSON.stringify(given) }).catch(() => {
    throw new Error('The workbench has stopped. Start "dungeon-tuner ui" again, and open the address that it prints.');
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.problem);
  return answer;
}

export function offerFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Returns a function that runs its work after all earlier work, so that an older answer never overwrites a newer one. */
export function inTurns(): <T>(work: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const own = last.then(work);
    last = own.catch(() => {});
    return own;
  };
}
