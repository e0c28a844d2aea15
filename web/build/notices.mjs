// NOTICES.txt: the licence of everything that the site ships.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findPython } from "../../scripts/python.mjs";
import { ROOT, WEB, walk } from "./files.mjs";

const RULE = `\n\n${"=".repeat(78)}\n\n`;

/** `inputs` are the bundled files; the npm packages among them bring their own licence text. */
export function notices(inputs) {
  const packages = new Set([...inputs].map((path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1]));
  packages.delete(undefined);
  const own = `Blockfall\n\n${readFileSync(join(ROOT, "LICENSE"), "utf8")}`;
  const runtime = walk(join(WEB, "notices")).map((path) => readFileSync(path, "utf8"));
  return `${[own, ...runtime, pythonLicence(), ...[...packages].sort().map(packageNotice)].map((text) => text.trim()).join(RULE)}\n`;
}

/** Pyodide's package leaves it out, but every Python installation has the text. */
function pythonLicence() {
  const script =
    "import site; site.setcopyright(); license._Printer__setup(); print(*license._Printer__lines, sep='\\n')";
  const text = execFileSync(findPython(), ["-X", "utf8", "-c", script], { encoding: "utf8" });
  return `Python's licence\n\n${text}`;
}

export function packageNotice(name) {
  const folder = join(ROOT, "node_modules", name);
  const { version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (!files.length) throw new Error(`${name} has no licence file to ship`);
  return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(join(folder, file), "utf8"))].join(
    "\n\n",
  );
}
