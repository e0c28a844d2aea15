// Each web/**/NAME.entry.ts becomes the classic script NAME.js. docs/development.md lists the special imports.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { promisify } from "node:util";
import { build, transform } from "esbuild";
import { findPython } from "../../scripts/python.mjs";
import { ENGINE, ROOT, WEB } from "./files.mjs";

const CORE = join(WEB, "core");
// A second copy of one of these would have state of its own.
const ONLY_IN_CORE = ["web/scripts.ts", "web/words.ts", "web/engine/client.ts", "web/player/element.ts"];
const TARGET = ["es2022", "safari16.4", "chrome105", "firefox114"];

/** Returns the script's name and text; adds every file that went into it to `inputs`. */
export async function bundle(entry, define, inputs) {
  const name = basename(entry, ".entry.ts");
  const isCore = name === "blockfall";
  const plugins = [specialImports(define, inputs), ...(isCore ? [] : [sharedCore])];
  const { text, used } = await script(entry, define, inputs, plugins);
  const copied = used.find((path) => !isCore && ONLY_IN_CORE.includes(path));
  if (copied) throw new Error(`${name}.js bundles ${copied}; import it from web/core.ts instead`);
  return [`${name}.js`, text];
}

async function script(entry, define, inputs, plugins) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    absWorkingDir: ROOT,
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    format: "iife",
    target: TARGET,
    legalComments: "none", // NOTICES.txt carries them
    logLevel: "error",
    define,
    plugins,
  });
  const used = Object.keys(metafile.inputs);
  for (const path of used) inputs.add(path);
  return { text: outputFiles[0].text, used };
}

/** On-demand scripts use the running blockfall.js. */
const sharedCore = {
  name: "shared-core",
  setup(builder) {
    builder.onResolve({ filter: /\/core$/ }, ({ path, resolveDir }) =>
      resolve(resolveDir, path) === CORE ? { path: "core", namespace: "shared" } : undefined,
    );
    builder.onLoad({ filter: /./, namespace: "shared" }, () => ({ contents: "module.exports = globalThis.Blockfall" }));
  },
};

function specialImports(define, inputs) {
  let python;
  const plugin = {
    name: "special-imports",
    setup(builder) {
      builder.onResolve({ filter: /\?(worker|text)$/ }, ({ path, resolveDir }) => {
        const [file, namespace] = path.split("?");
        return { path: resolve(resolveDir, file), namespace };
      });
      builder.onLoad({ filter: /./, namespace: "text" }, ({ path }) => asText(readFileSync(path, "utf8")));
      builder.onLoad({ filter: /./, namespace: "worker" }, async ({ path }) =>
        asText((await script(path, define, inputs, [plugin])).text),
      );
      builder.onLoad({ filter: /\.css$/, namespace: "file" }, async ({ path }) => asText(await styles(path)));
      builder.onLoad({ filter: /\.data\.py$/, namespace: "file" }, async ({ path }) => {
        python ??= findPython();
        const env = { ...process.env, PYTHONPATH: ENGINE, PYTHONUTF8: "1" };
        const { stdout } = await promisify(execFile)(python, [path], { env, maxBuffer: 2 ** 26 });
        return { contents: stdout, loader: "json" };
      });
    },
  };
  return plugin;
}

const asText = (contents) => ({ contents, loader: "text" });

export async function styles(path) {
  return (await transform(readFileSync(path, "utf8"), { loader: "css", minify: true, target: TARGET.slice(1) })).code;
}
