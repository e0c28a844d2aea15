// Undo and redo, over whole texts.
const MOST_TEXTS = 200;
const MOST_CHARACTERS = 150e6;

export class History {
  #texts: string[] = [];
  #at = -1;
  #gesture?: unknown;

  get text(): string {
    return this.#texts[this.#at] ?? "";
  }

  can(direction: -1 | 1): boolean {
    return this.#texts[this.#at + direction] !== undefined;
  }

  /** Texts recorded one after another with the same `gesture` (a drag, a burst of typing) are undone together. */
  record(text: string, gesture?: unknown): void {
    if (text === this.#texts[this.#at]) return;
    this.#texts.length = this.#at + (gesture && gesture === this.#gesture ? 0 : 1);
    this.#texts.push(text);
    this.#gesture = gesture;
    const size = () => this.#texts.reduce((sum, { length }) => sum + length, 0);
    while (this.#texts.length > MOST_TEXTS || (this.#texts.length > 2 && size() > MOST_CHARACTERS)) this.#texts.shift();
    this.#at = this.#texts.length - 1;
  }

  move(direction: -1 | 1): boolean {
    if (!this.can(direction)) return false;
    this.#at += direction;
    this.#gesture = undefined;
    return true;
  }
}
