// Classic scripts that load on demand from beside blockfall.js. Each one calls `provide` with what it offers,
// so a page that already holds them inline needs no request.
import { Failure } from "./failure";

const own = document.currentScript as HTMLScriptElement | null;
const base = own?.dataset.base ? new URL(own.dataset.base, document.baseURI).href : own?.src;
const provided = new Map<string, unknown>();
const loading = new Map<string, Promise<unknown>>();

export function provide(name: string, value: unknown): void {
  provided.set(name, value);
}

/** The address of a file of the site, unless this page holds its scripts inline. */
export function scriptUrl(file: string): string | undefined {
  return base && /^(https?|file):/.test(base) ? new URL(file, base).href : undefined;
}

export async function need<T>(name: string, stamp = BUILD_STAMP): Promise<T> {
  if (!provided.has(name)) {
    const pending = loading.get(name) ?? load(name, stamp).finally(() => loading.delete(name));
    loading.set(name, pending);
    await pending;
  }
  return provided.get(name) as T;
}

async function load(name: string, stamp: string): Promise<void> {
  const url = scriptUrl(`${name}.js?v=${stamp}`);
  if (url) {
    const script = Object.assign(document.createElement("script"), { src: url, nonce: own?.nonce });
    await new Promise((settled) => {
      script.onload = script.onerror = settled;
      document.head.append(script);
    });
    script.remove();
  } else if (document.readyState === "loading") {
    await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
  }
  if (!provided.has(name)) throw new Failure(url ? "failure.download" : "failure.not-included", { file: `${name}.js` });
}
