// From a student's text to a WebAssembly program.
import type { Refusal } from "../../run";
import { Recent } from "../recent";
import {
  type Attempt,
  compileSystem,
  compileUnit,
  type Dialect,
  link,
  MB,
  STACK,
  sourceName,
  type Variant,
} from "./commands";
import { readErrors, refusal } from "./errors";
import { Headers } from "./headers";
import { relinkable, repaired, unrepaired } from "./repairs";
import { SUPPORT, SYSTEM } from "./support";
import type { Outcome, Toolchain } from "./toolchain";
import { split } from "./units";

export type Language = "c" | "cpp";
export interface Job {
  source: string;
  language: Language;
  variant: Variant;
}
export interface Binary {
  wasm: Uint8Array<ArrayBuffer>;
  variant: Variant;
}
export type Built = Binary | Refusal;
/** It has been `linked`, well or not, if all its units compiled. */
type Made = Outcome & { linked: boolean };

const DIALECTS: Record<Language, Dialect> = { c: "gnu17", cpp: "gnu++17" };
const MOST_REPAIRS = 4;
/** What a program is linked for. Each run then holds it to the checker's limit. */
const MOST_MEMORY = 512 * MB;
const TOO_LARGE = /maximum memory too small|array is too large|initial memory too large/;

export class Builder {
  readonly #headers: Headers;
  readonly #systems = new Map<boolean, Uint8Array>();
  /** The attempts that succeeded, so that another variant of a program needs one compilation. */
  readonly #settled = new Recent<Attempt>(4);

  constructor(private readonly toolchain: Toolchain) {
    for (const [path, content] of Object.entries(SUPPORT)) toolchain.install(path, content);
    this.#headers = new Headers(toolchain);
  }

  /** Does the part of a build that reads none of the student's own code. */
  async foresee({ source, language, variant }: Job): Promise<void> {
    const dialect = DIALECTS[language];
    const { files, units } = split(plain(source), sourceName(dialect));
    await this.#system(variant === "guarded");
    await this.#headers.precompiled(units[0] as string, files, dialect);
  }

  async build({ source, language, variant }: Job): Promise<Built> {
    const given: Attempt = { source: plain(source), dialect: DIALECTS[language] };
    let attempt = this.#settled.get(language + source) ?? given;
    let refused: Refusal | undefined;
    for (let repairs = 0; ; repairs++) {
      const { out, messages, linked } = await this.#make(attempt, variant);
      const repair = linked ? relinkable(attempt, messages) : repaired(attempt, readErrors(messages, attempt.source));
      const next = repairs < MOST_REPAIRS && repair;
      if (out && !next) {
        this.#settled.set(language + source, attempt);
        return { wasm: out, variant };
      }
      if (TOO_LARGE.test(messages)) return { run: { fault: "memory-limit", advice: { key: "cpp.large-arrays" } } };
      const said = refusal(unrepaired(messages, attempt, given.source), given.source);
      // What could be repaired is not the student's fault, but what C++11 lacks is not either.
      if (!out && attempt.dialect === given.dialect) refused = said;
      if (next) attempt = next;
      else return this.#advised(refused ?? said, given);
    }
  }

  /** C and C++ are easily taken for each other. */
  async #advised(refused: Refusal, { source, dialect }: Attempt): Promise<Refusal> {
    if ((await this.#make({ source, dialect: dialect === "gnu17" ? "gnu++17" : "gnu17" }, "plain")).out) {
      refused.run.advice = { key: "cpp.other-language", args: { name: dialect === "gnu17" ? "C++" : "C" } };
    }
    return refused;
  }

  async #make(attempt: Attempt, variant: Variant): Promise<Made> {
    const { files, units } = split(attempt.source, sourceName(attempt.dialect));
    const objects: Record<string, Uint8Array> = {};
    let messages = "";
    for (const name of units) {
      const headers = await this.#headers.precompiled(name, files, attempt.dialect);
      const command = compileUnit(name, attempt, variant, Boolean(headers));
      const compiled = await this.toolchain.run(command, { ...Object.fromEntries(files), ...headers });
      messages += compiled.messages;
      if (compiled.out) objects[`${name}.o`] = compiled.out;
    }
    const linked = units.every((name) => objects[`${name}.o`]);
    const outcome = linked ? await this.#link(objects, messages, attempt.dialect, variant === "guarded") : { messages };
    return { ...outcome, linked };
  }

  async #link(
    objects: Record<string, Uint8Array>,
    messages: string,
    dialect: Dialect,
    guarded: boolean,
  ): Promise<Outcome> {
    // The linker would let it be, and the program would trap.
    const hasMain = (object: Uint8Array) => /__main_(void|argc_argv)/.test(new TextDecoder().decode(object));
    if (!Object.values(objects).some(hasMain)) return { messages: "error: no main function" };
    const frames = [...messages.matchAll(/: stack frame size \((\d+)\)/g)];
    const locals = frames.reduce((sum, [, bytes]) => sum + Number(bytes), 0);
    const stack = Math.min(STACK + Math.ceil(locals / MB) * MB, MOST_MEMORY * 2);
    const files = { ...objects, ".system.o": await this.#system(guarded) };
    return this.toolchain.run(link(Object.keys(files), dialect, guarded, stack, MOST_MEMORY), files);
  }

  async #system(guarded: boolean): Promise<Uint8Array> {
    const kept = this.#systems.get(guarded);
    if (kept) return kept;
    const { out, messages } = await this.toolchain.run(compileSystem(guarded), { "system.c": SYSTEM });
    if (!out) throw new Error(messages);
    this.#systems.set(guarded, out);
    return out;
  }
}

/** Lines as the editor counts them. */
function plain(source: string): string {
  return source.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}
