// The compiler pack in this browser: whether it is here, and getting it.
import { explain, type Message } from "../../core";
import type { Contents } from "../compile/worker";
import { edition, fetchListing, fetchSlice, type Listing } from "./fetch";
import { shelf } from "./shelf";

/** `missing` and `outdated` are of the site's pack; `unreachable` means that the site did not answer. */
export type Phase = "looking" | "missing" | "outdated" | "unreachable" | "offered" | "downloading" | "ready";

const AT_ONCE = 4;
const LISTING = "listing";

/** Fires `change` when any of its fields does. */
export class Pack extends EventTarget {
  phase: Phase = "looking";
  /** Why the last attempt failed. */
  problem?: Message;
  /** Whether the browser has kept all of it for the next visit. */
  kept = true;
  #listing?: Listing;
  #looked?: Promise<void>;
  #download?: AbortController;
  readonly #slices = new Map<string, ArrayBuffer>();
  /** The bytes so far of the slices that are on their way. */
  readonly #coming = new Map<string, number>();

  /** In bytes. */
  get size(): number {
    return this.#sum((_, size) => size);
  }

  get received(): number {
    return this.#sum((name, size) => (this.#slices.has(name) ? size : Math.min(this.#coming.get(name) ?? 0, size)));
  }

  get contents(): Contents {
    const whole = (start: string) =>
      this.#names.filter((name) => name.startsWith(start)).map((name) => this.#slices.get(name) as ArrayBuffer);
    return { compiler: whole("compiler-"), library: whole("library-") };
  }

  /** Finds out whether the browser or else the site has it. A site that had none is asked again. */
  look(): Promise<void> {
    if (["offered", "downloading", "ready"].includes(this.phase)) return Promise.resolve();
    this.#looked ??= this.#look().finally(() => (this.#looked = undefined));
    return this.#looked;
  }

  async download(): Promise<void> {
    if (this.phase !== "offered") return;
    const download = new AbortController();
    this.#download = download;
    this.#coming.clear();
    this.#enter("downloading");
    const { signal } = download;
    const wanted = this.#names.filter((name) => !this.#slices.has(name));
    const fetchInTurn = async () => {
      for (let name = wanted.shift(); name && !signal.aborted; name = wanted.shift()) await this.#fetch(name, signal);
    };
    try {
      if (!this.#slices.size) await shelf.clear(); // of another edition
      await this.#keep(LISTING, this.#listing);
      await Promise.all(Array.from({ length: AT_ONCE }, fetchInTurn));
      if (!signal.aborted) this.#enter("ready");
    } catch (error) {
      if (!signal.aborted) this.cancel(explain(error));
    }
  }

  /** The slices that have come are kept, so the next download goes on from there. */
  cancel(problem?: Message): void {
    if (this.phase !== "downloading") return;
    this.#download?.abort();
    this.#coming.clear();
    this.#enter("offered", problem);
  }

  async remove(): Promise<void> {
    this.#slices.clear();
    this.#coming.clear();
    this.kept = true;
    this.#enter("looking");
    this.#looked = shelf.clear().then(() => this.#look());
    await this.#looked.finally(() => (this.#looked = undefined));
  }

  get #names(): string[] {
    return Object.keys(this.#listing?.slices ?? {});
  }

  #sum(bytes: (name: string, size: number) => number): number {
    return Object.entries(this.#listing?.slices ?? {}).reduce((sum, slice) => sum + bytes(...slice), 0);
  }

  async #look(): Promise<void> {
    const kept = await shelf.get<Listing>(LISTING);
    if (kept?.edition === edition) {
      this.#listing = kept;
      const take = async (name: string) => {
        const slice = await shelf.get<ArrayBuffer>(`${edition}/${name}`);
        if (slice) this.#slices.set(name, slice);
      };
      await Promise.all(this.#names.map(take));
      if (this.#slices.size === this.#names.length) return this.#enter("ready");
    }
    try {
      const listing = await fetchListing();
      if (listing?.edition !== edition) return this.#enter(listing ? "outdated" : "missing");
      this.#listing = listing;
      this.#enter("offered");
    } catch (error) {
      this.#enter("unreachable", explain(error));
    }
  }

  async #fetch(name: string, signal: AbortSignal): Promise<void> {
    const slice = await fetchSlice(name, signal, (count) => {
      if (signal.aborted) return;
      this.#coming.set(name, (this.#coming.get(name) ?? 0) + count);
      this.dispatchEvent(new Event("change"));
    });
    this.#slices.set(name, slice);
    await this.#keep(`${edition}/${name}`, slice);
    this.dispatchEvent(new Event("change"));
  }

  async #keep(key: string, value: unknown): Promise<void> {
    if (this.kept && !(await shelf.put(key, value))) this.kept = false;
  }

  #enter(phase: Phase, problem?: Message): void {
    Object.assign(this, { phase, problem });
    this.dispatchEvent(new Event("change"));
  }
}
