// `npm run build:cpp`: adds the compiler pack to web/dist/. Python makes it, since `blockfall site --cpp` must too.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { findPython } from "../../scripts/python.mjs";
import { DIST, ENGINE } from "./files.mjs";

if (!existsSync(join(DIST, "cpp-notices.txt"))) await import("./build.mjs");
const env = { ...process.env, PYTHONPATH: ENGINE, PYTHONUTF8: "1" };
process.exit(spawnSync(findPython(), ["-m", "blockfall.site.cpp_pack", DIST], { env, stdio: "inherit" }).status ?? 1);
