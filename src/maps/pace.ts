/** Seconds of work per map, leaning on recent work, since code runs slowly until it has warmed up. */
export class Pace {
  #maps = 0;
  #seconds = 0;

  add(maps: number, seconds: number): void {
    this.#maps = this.#maps * 0.9 + maps;
    this.#seconds = this.#seconds * 0.9 + seconds;
  }

  get perMap(): number {
    return this.#maps > 0 ? this.#seconds / this.#maps : 0;
  }
}
