// The page's state, in the part of its address after "#".
export type Params = Record<string, string | number | undefined>;

// Safari allows 100 changes in 30 seconds. A few go through at once; after that, one every so often.
const BURST = 4;
const EVERY = 500;
const UNWRITTEN = "blockfall.address";

/** Fires `change` when the user, not the page, changes it. */
export class Address extends EventTarget {
  #params = new Map<string, string>();
  #written = "";
  /** The last few that were written. A reload that is under way has taken one of them. */
  #recent: string[] = [];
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

  #read(hash: string): void {
    this.#stopTimer();
    this.#params = new Map(new URLSearchParams(hash.slice(1)));
    this.#written = location.hash;
    this.#recent = [location.hash];
  }

  #write(how: "pushState" | "replaceState"): void {
    this.#stopTimer();
    if (location.hash !== this.#written) return; // the user has just changed it, and that event is on its way
    try {
      history[how](null, "", this.hash || location.pathname + location.search);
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
    try {
      sessionStorage.setItem(UNWRITTEN, JSON.stringify([this.#recent, this.hash]));
    } catch {}
  }

  #lastUnwritten(): string | undefined {
    try {
      const [recent, wanted] = JSON.parse(sessionStorage.getItem(UNWRITTEN) ?? "[]");
      sessionStorage.removeItem(UNWRITTEN);
      const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
      return recent?.includes(location.hash) && visit?.type === "reload" ? wanted : undefined;
    } catch {
      return undefined;
    }
  }
}

export function hashOf(params: Params): string {
  const pairs = Object.entries(params).filter(([, value]) => value !== undefined && value !== "");
  // Half of a surrogate pair cannot be encoded; brackets and quotes would end a link in Markdown or chat.
  const encoded = (text: string) =>
    encodeURIComponent(text.replace(/\p{Cs}/gu, "\ufffd")).replace(
      /[!'()*]/g,
      (c) => `%${c.charCodeAt(0).toString(16)}`,
    );
  return pairs.length ? `#${pairs.map((pair) => pair.map(String).map(encoded).join("=")).join("&")}` : "";
}

/** A `src` from an address is fetched only if it is on this site. */
export function isOwnFile(src: string): boolean {
  try {
    const url = new URL(src, location.href);
    return url.protocol === location.protocol && url.host === location.host;
  } catch {
    return false;
  }
}
