"""From the click on Check to a named mistake, with the pack kept, against the bare compile time plus 5,000 bare runs.

The baseline is the compiler's package as it comes, in the same browser: `runClang` with -O1, and a
new instance under the WASI shim for each run. Ours is measured on a freshly loaded page in three ways:

    pasted    the compiler has started, and the program is pasted and checked at once
    edited    the program is changed and checked again
    cold      the click comes as soon as the view shows, so starting Python and the compiler counts too;
              here the baseline is the package's first compilation on a fresh page, which starts no Python
"""

import shutil
import statistics
import sys
import tarfile
import tempfile
from pathlib import Path

sys.path.insert(0, "pyengine")

from playwright.sync_api import expect, sync_playwright

from blockfall.check.suite import suite
from blockfall.site.cpp_pack import cache_folder
from scripts import browser
from tests.benchmarks.check_page import CLICK
from tests.browser.cpp_view import CppView, copy_site
from tests.browser.helpers import python_ready, serving
from tests.cpp.programs import CPP, C, changed
from tests.helpers import ROOT

RUNS, REPEATS, TARGET = 5000, 3, 1.0
ERASING = changed(CPP, "|= pattern", "= pattern")
# The stock compiler has no bits/stdc++.h, so the baseline is given ours.
PROGRAMS = {
    "C": (changed(C, "left--;", ""), "column-from-0"),
    "C++, <iostream>": (ERASING, "erases-board"),
    "C++, <bits/stdc++.h>": (changed(ERASING, "iostream", "bits/stdc++.h"), "erases-board"),
}

BARE = """async ([source, cpp, header, inputs, runs]) => {
  const { runClang } = await import("./package/gen/bundle.js");
  const { WASI, File, OpenFile, ConsoleStdout } = await import("./shim/index.js");
  const command = cpp ? ["clang++", "a.cc", "-std=gnu++17", "-fno-exceptions"] : ["clang", "a.c"];
  const files = { [command[1]]: source, include: { bits: { "stdc++.h": header } } };
  const began = performance.now();
  const { a } = await runClang([...command, "-o", "a", "-O1", "-w", "-Iinclude"], files, { fetchProgress() {} });
  const compiled = performance.now();
  const module = await WebAssembly.compile(a), bytes = inputs.map((text) => new TextEncoder().encode(text));
  for (let run = 0; run < runs; run++) {
    const out = new ConsoleStdout(() => {});
    const wasi = new WASI([], [], [new OpenFile(new File(bytes[run % bytes.length])), out, out], { debug: false });
    wasi.start(new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi.wasiImport }));
  }
  return [(compiled - began) / 1000, (performance.now() - compiled) / 1000];
}"""


def bare(page, source):
    """The seconds for the first compilation, for a later one, and for the runs."""
    header = (ROOT / "web" / "runners" / "cpp" / "compile" / "support" / "stdc++.h").read_text(encoding="utf-8")
    arguments = [source, "namespace" in source, header, [suite()[index].text for index in range(1000)]]
    page.reload()
    first, _ = page.evaluate(BARE, [*arguments, 1])
    later = zip(*(page.evaluate(BARE, [*arguments, RUNS]) for _ in range(REPEATS)), strict=True)
    return first, *map(statistics.median, later)


def ours(page, site, source, mistake):
    def click():
        seconds = page.evaluate(CLICK)
        assert view.mistake() == mistake
        view.warning()
        return seconds

    view = CppView(page, site)
    python_ready(page)
    view.check("#include <none>\nint main() {}")  # waits for the compiler, and teaches it no header
    view.paste(source)
    pasted = click()
    view.paste(f"{source}// again\n")
    edited = click()
    view = CppView(page, site)
    cold = click()
    view.paste("")  # or the next page would precompile this draft's headers
    return pasted, edited, cold


def main():
    expect.set_options(timeout=300_000)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright, serving(Path(name)) as address:
        folder, site = Path(name), f"{address}site/"
        copy_site(folder / "site", pack=True)
        with tarfile.open(next(cache_folder().glob("*.tgz"))) as package:
            for member in package:
                (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                (folder / member.name).write_bytes(package.extractfile(member).read())
        shutil.copytree(ROOT / "node_modules" / "@bjorn3" / "browser_wasi_shim" / "dist", folder / "shim")
        (folder / "index.html").write_text("<!doctype html>")

        chromium = playwright.chromium.launch(executable_path=browser.installed(), args=browser.FLAGS)
        baseline, page = chromium.new_page(), chromium.new_page()
        page.set_default_timeout(300_000)
        baseline.goto(address)
        CppView(page, site).download()
        for title, (source, mistake) in PROGRAMS.items():
            page.goto("about:blank")
            first, compiling, running = bare(baseline, source)
            print(
                f"{title}: bare compile {compiling:.2f} s (the first {first:.2f} s), {RUNS} bare runs {running:.2f} s"
            )
            times = zip(*(ours(page, site, source, mistake) for _ in range(REPEATS)), strict=True)
            for way, seconds in zip(("pasted", "edited", "cold"), map(statistics.median, times), strict=True):
                ratio = seconds / ((first if way == "cold" else compiling) + running)
                print(f"  {way:7} {seconds:5.2f} s: ratio {ratio:.2f} (target {TARGET})", flush=True)


if __name__ == "__main__":
    main()
