/** Keeps the last few things that were made or asked for. */
export class Recent<Value> {
  readonly #kept = new Map<string, Value>();

  constructor(private readonly most: number) {}

  get(key: string): Value | undefined {
    const value = this.#kept.get(key);
    return value && this.set(key, value);
  }

  set(key: string, value: Value): Value {
    this.#kept.delete(key);
    this.#kept.set(key, value);
    for (const old of [...this.#kept.keys()].slice(0, -this.most)) this.#kept.delete(old);
    return value;
  }
}
