// Nine tenths of a compilation go on the standard headers, so those that open a program are compiled once and kept.
import { Recent } from "../recent";
import { compileHeaders, type Dialect, OPENING, PRECOMPILED } from "./commands";
import type { Files, Outcome, Toolchain } from "./toolchain";

/** Each takes up to 20 MB. */
const KEPT = 3;
const FOLDERS = ["blockfall", "include/c++/v1", "include/wasm32-wasip1"];
/** An include, or something that cannot change what a later include means. */
const HARMLESS =
  /\s*(?:#[ \t]*include[ \t]*[<"]([^>"\n]+)[>"]|\/\/(?:.*\\\n)*.*|\/\*[\s\S]*?\*\/|#[ \t]*(?:line|pragma[ \t]+(?:GCC|warning|comment|once)|define[ \t]+_CRT_)[^\n\\/]*|#[ \t]*ifndef[ \t]+(\w+)\s*#[ \t]*define[ \t]+\2[ \t]*\n)/gy;

export class Headers {
  readonly #kept = new Recent<Outcome>(KEPT);

  constructor(private readonly toolchain: Toolchain) {}

  /** The files that stand for the opening includes of the file `name`. It still names them, at no cost. */
  async precompiled(name: string, files: Map<string, string>, dialect: Dialect): Promise<Files | undefined> {
    const list = this.#opening(name, new Map(files));
    if (!list || dialect === "gnu17") return undefined;
    const key = dialect + list;
    const { out } =
      this.#kept.get(key) ??
      this.#kept.set(key, await this.toolchain.run(compileHeaders(dialect), { [OPENING]: list }));
    return out && { [OPENING]: list, [PRECOMPILED]: out };
  }

  #opening(name: string, unread: Map<string, string>): string {
    const text = unread.get(name) ?? "";
    unread.set(name, "");
    let list = "";
    for (const [directive, header] of text.matchAll(HARMLESS)) {
      if (!header) continue;
      if (unread.has(header) && directive.endsWith('"')) list += this.#opening(header, unread);
      else if (FOLDERS.some((folder) => this.toolchain.has(`${folder}/${header}`))) list += `#include <${header}>\n`;
      else break;
    }
    return list;
  }
}
