// Paths, hashing and the build's cache.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const WEB = join(ROOT, "web");
export const DIST = join(WEB, "dist");
export const ENGINE = join(ROOT, "pyengine");
const CACHE = join(ROOT, ".cache");

/** The files beneath a folder, sorted, without build products. */
export function walk(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .map((entry) => [join(folder, entry.name), entry])
    .filter(([path, entry]) => path !== DIST && entry.name !== "__pycache__")
    .flatMap(([path, entry]) => (entry.isDirectory() ? walk(path) : [path]))
    .sort();
}

export function hash(contents) {
  const sum = createHash("sha256");
  for (const content of contents) sum.update(content);
  return sum.digest("hex").slice(0, 10);
}

export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** The JSON value that `make` gives, made again only when one of the `inputs` files has changed. */
export async function cached(name, inputs, make) {
  const path = join(CACHE, name, `${hash(inputs.map((input) => readFileSync(input)))}.json`);
  if (existsSync(path)) return JSON.parse(readFileSync(path, "utf8"));
  const value = await make();
  rmSync(dirname(path), { recursive: true, force: true });
  write(`${path}.part`, JSON.stringify(value));
  renameSync(`${path}.part`, path);
  return value;
}

/** A classic script that hands `value` to `need(name)`. It is safe inside an HTML script element. */
export function providing(name, value) {
  return `Blockfall.provide(${JSON.stringify(name)},${JSON.stringify(value).replaceAll("<", "\\u003c")});\n`;
}
