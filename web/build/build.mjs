// `npm run build`: writes the static site into web/dist/.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { bundle, styles } from "./bundle.mjs";
import { addExportScripts } from "./exports.mjs";
import { DIST, ENGINE, hash, providing, ROOT, WEB, walk, write } from "./files.mjs";
import { notices } from "./notices.mjs";
import { runtimeParts } from "./runtime.mjs";

const LOCALES = join(ENGINE, "blockfall", "locales");
const sources = walk(WEB);
const site = new Map();

const parts = await runtimeParts();
for (const [name, text] of Object.entries(parts)) site.set(`runtime/${name}.js`, providing(`runtime/${name}`, text));

// English is bundled a topic at a time with the script that uses it; any other language is one script.
for (const lang of readdirSync(LOCALES).filter((name) => name !== "en")) {
  const topics = walk(join(LOCALES, lang)).map((path) => JSON.parse(readFileSync(path, "utf8")));
  site.set(`lang/${lang}.js`, providing(`lang/${lang}`, Object.assign({}, ...topics)));
}

// Addresses carry a hash of what they hold, so that a browser's cache never mixes two builds.
const stamp = hash([...sources, ...walk(ENGINE), join(ROOT, "package-lock.json")].map((path) => readFileSync(path)));
const define = {
  BUILD_STAMP: JSON.stringify(stamp),
  RUNTIME_PARTS: JSON.stringify(
    Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, { size: text.length, stamp: hash([text]) }])),
  ),
};
const inputs = new Set();
const entries = sources.filter((path) => path.endsWith(".entry.ts"));
for (const [name, text] of await Promise.all(entries.map((entry) => bundle(entry, define, inputs)))) {
  site.set(name, text);
}

for (const path of sources.filter((path) => path.endsWith(".entry.html"))) {
  site.set(basename(path).replace(".entry", ""), readFileSync(path, "utf8").replaceAll("BUILD_STAMP", stamp));
}
for (const path of sources.filter((path) => path.endsWith(".entry.css"))) {
  site.set(basename(path).replace(".entry", ""), await styles(path));
}
site.set("NOTICES.txt", notices(inputs));
addExportScripts(site);

// The optional compiler pack, in cpp/, is left as it is.
for (const name of existsSync(DIST) ? readdirSync(DIST) : []) {
  if (name !== "cpp") rmSync(join(DIST, name), { recursive: true });
}
for (const [name, text] of site) write(join(DIST, name), text);
console.log(`Built web/dist/ (${site.size} files).`);
