// The page's state, in the part of its address after "#".
import { hashOf, type Params } from "../lib/address";
import { tabStorage } from "../lib/storage";

// Safari allows 100 changes in 30 seconds. A few go through at once; after that, one every so often.
const BURST = 4;
const EVERY = 500;
const UNWRITTEN = "address";
const CLAIMED = "claimed";

/** Fires `change` when the user, not the page, changes it. */
export class Address extends EventTarget {
  #params = new Map<string, string>();
  #written = "";
  /** The last few that were written. A reload that is under way has taken one of them. */
  #recent: string[] = [];
  #claimed = false;
  #credit = BURST;
  #credited = 0;
  #timer = 0;

  constructor() {
    super();
    this.#read(this.#lastUnwritten() ?? location.hash);
    for (const type of ["hashchange", "popstate"]) {
      addEventListener(type, () => {
        if (location.hash === this.#written) return;
        this.#read(location.hash);
        this.dispatchEvent(new Event("change"));
      });
    }
    addEventListener("pagehide", () => this.#keepUnwritten());
  }

  get(name: string): string | undefined {
    return this.#params.get(name);
  }

  /** Undefined and empty values are removed. */
  set(params: Params): void {
    this.#assign(params);
    if (this.#timer || this.hash === this.#written) return;
    const now = performance.now();
    this.#credit = Math.min(BURST, this.#credit + (now - this.#credited) / EVERY) - 1;
    this.#credited = now;
    this.#timer = window.setTimeout(() => this.#write("replaceState"), Math.max(0, -this.#credit * EVERY));
  }

  /** Like `set`, but the Back button returns to what was before. */
  push(params: Params): void {
    if (this.#timer) this.#write("replaceState");
    this.#assign(params);
    if (this.hash !== this.#written) this.#write("pushState");
  }

  /** True only the first time that it is asked in an entry of the history: for a link, but not after Back or a reload. */
  claim(): boolean {
    if (this.#claimed) return false;
    this.#claimed = true;
    this.#write("replaceState");
    return true;
  }

  get hash(): string {
    return hashOf(Object.fromEntries(this.#params));
  }

  names(): string[] {
    return [...this.#params.keys()];
  }

  #assign(params: Params): void {
    for (const [name, value] of Object.entries(params)) {
      if (value === undefined || value === "") this.#params.delete(name);
      else this.#params.set(name, String(value));
    }
  }

  /** `#check?format=…` is short for `#view=check&format=…`. */
  #read(hash: string): void {
    this.#stopTimer();
    this.#params = new Map(new URLSearchParams(hash.slice(1).replace(/^(\w+)\?/, "view=$1&")));
    this.#written = location.hash;
    this.#recent = [location.hash];
    this.#claimed = history.state === CLAIMED;
  }

  #write(how: "pushState" | "replaceState"): void {
    this.#stopTimer();
    if (location.hash !== this.#written) return; // the user has just changed it, and that event is on its way
    if (how === "pushState") this.#claimed = false;
    try {
      history[how](this.#claimed ? CLAIMED : null, "", this.hash || location.pathname + location.search);
      this.#written = location.hash;
      this.#recent = [...this.#recent.slice(-BURST), location.hash];
    } catch {
      // Refused in some sandboxes, and when too long. The page works on.
    }
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** A reload takes the address as it stands, so any later change is carried across. */
  #keepUnwritten(): void {
    tabStorage.set(UNWRITTEN, JSON.stringify([this.#recent, this.hash]));
  }

  #lastUnwritten(): string | undefined {
    const kept = tabStorage.json(UNWRITTEN);
    tabStorage.set(UNWRITTEN, undefined);
    const [recent, wanted] = Array.isArray(kept) ? kept : [];
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    return recent?.includes?.(location.hash) && visit?.type === "reload" ? String(wanted) : undefined;
  }
}
