// Finds Python 3.11 or later under whichever name this system gives it. Run as a script, it passes its arguments on.
import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";

const NAMES = [["python3"], ["python"], ["py", "-3"], ["python3.14"], ["python3.13"], ["python3.12"], ["python3.11"]];
const PROBE = "import sys, json; assert sys.version_info >= (3, 11); print(json.dumps(sys.executable))";

export function findPython() {
  if (process.env.BLOCKFALL_PYTHON) return process.env.BLOCKFALL_PYTHON;
  for (const [command, ...flags] of NAMES) {
    const probe = spawnSync(command, [...flags, "-c", PROBE], { encoding: "utf8" });
    if (probe.status === 0) return JSON.parse(probe.stdout);
  }
  console.error("Blockfall needs Python 3.11 or later. Install it from https://www.python.org/downloads/");
  process.exit(2);
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  process.exit(spawnSync(findPython(), process.argv.slice(2), { stdio: "inherit" }).status ?? 1);
}
