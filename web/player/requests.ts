// An element's requests for something to show. One that succeeds overtakes all before it; one that fails overtakes none.

type Work = (wanted: () => boolean) => Promise<void>;

export class Requests {
  #turn = 0;
  /** Requests before this turn have been overtaken. */
  #floor = 0;
  #pending = new Map<number, Promise<void>>();
  #failure?: { error: unknown; again?: () => void };

  /** `hasPicture` says whether anything is shown; `report` shows a failure. */
  constructor(
    private readonly hasPicture: () => boolean,
    private readonly report: (error: unknown, again?: () => void) => void,
  ) {}

  get made(): boolean {
    return this.#turn > 0;
  }

  /** `work` should give up once `wanted` turns false. */
  add(work: Work, repeatable = true): Promise<void> {
    const again = repeatable ? () => this.add(work).catch(() => {}) : undefined;
    const turn = ++this.#turn;
    const done = work(() => turn >= this.#floor);
    const noted = done.then(
      () => {
        this.#floor = Math.max(this.#floor, turn);
      },
      (error) => {
        if (turn >= this.#floor) this.#failure = { error, again };
      },
    );
    this.#pending.set(
      turn,
      noted.then(() => {
        this.#pending.delete(turn);
        const failure = this.#failure;
        if (failure && !this.#awaited.length && !this.hasPicture()) this.report(failure.error, failure.again);
      }),
    );
    return done;
  }

  /** Overtakes all requests so far. */
  drop(): void {
    this.#floor = this.#turn + 1;
    this.#failure = undefined;
  }

  /** Runs `work` after the requests so far. Nobody awaits it, so its failure is shown even over a picture. */
  follow(work: () => Promise<void>): void {
    const before = Promise.all(this.#awaited);
    this.add(async (wanted) => {
      await before;
      if (wanted()) await work().catch((error) => this.report(error));
    });
  }

  async settled(): Promise<void> {
    while (this.#awaited.length) await Promise.race(this.#awaited);
    if (this.#failure && !this.hasPicture()) throw this.#failure.error;
  }

  get #awaited(): Promise<void>[] {
    return [...this.#pending].filter(([turn]) => turn >= this.#floor).map(([, done]) => done);
  }
}
