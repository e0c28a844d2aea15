// An element's requests for something to show. The latest one counts, and `ready` waits for it.

export class Requests {
  #latest?: Promise<void>;
  #turn = 0;
  #host?: Promise<unknown>;

  /** `hasPicture` says whether anything is shown; `report` shows a failure. */
  constructor(
    private readonly hasPicture: () => boolean,
    private readonly report: (error: unknown, again?: () => void) => void,
  ) {}

  get made(): boolean {
    return this.#latest !== undefined;
  }

  /** Runs `work` in place of any earlier request. It should give up once `wanted` turns false. */
  replace(work: (wanted: () => boolean) => Promise<void>): Promise<void> {
    const turn = ++this.#turn;
    const again = () => this.replace(work).catch(() => {});
    return this.#track(
      work(() => turn === this.#turn),
      false,
      again,
    );
  }

  /** Runs `work` after the latest request. Nobody awaits it, so a failure is shown even over a picture. */
  follow(work: () => Promise<void>): void {
    this.#track((this.#latest ?? Promise.resolve()).then(work), true);
  }

  /** Drops any earlier request, and waits for the host page's `work`, which makes the next one. */
  expect(work: Promise<unknown>): void {
    this.replace(async () => {});
    this.#host = work.catch((error) => this.#track(Promise.reject(error), false)).catch(() => {});
  }

  async settled(): Promise<void> {
    await this.#host;
    for (let awaited: unknown; awaited !== this.#latest; ) {
      awaited = this.#latest;
      await awaited;
    }
  }

  #track(work: Promise<void>, overPicture: boolean, again?: () => void): Promise<void> {
    const request = work.catch((error) => {
      if (this.#latest !== request) return;
      if (overPicture || !this.hasPicture()) this.report(error, again);
      if (!this.hasPicture()) throw error;
    });
    request.catch(() => {}); // it has been shown; `settled` passes it on to whoever asks
    this.#latest = request;
    return work;
  }
}
