/** Seconds of work per map or play, leaning on recent work, since code runs slowly until it has warmed up. */
export class Pace {
  #count = 0;
  #seconds = 0;

  add(count: number, seconds: number): void {
    this.#count = this.#count * 0.9 + count;
    this.#seconds = this.#seconds * 0.9 + seconds;
  }

  get secondsEach(): number {
    return this.#count > 0 ? this.#seconds / this.#count : 0;
  }
}
