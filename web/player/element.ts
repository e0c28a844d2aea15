// <block-fall>: turns attributes, text and keys into calls on the player. docs/element.md is its manual.
import { engine } from "../engine/client";
import { InputError } from "../failure";
import { language, translate, useLanguage } from "../words";
import { Controls } from "./controls";
import { Detail } from "./detail";
import { followHost, isDark } from "./host";
import { fetchText, textOf } from "./input";
import { listenForKeys } from "./keys";
import type { LoadOptions, Mode } from "./mode";
import { ModeSlot } from "./mode-slot";
import { Player } from "./player";
import { type Cell, type Frame, type Reel, storedReel } from "./reel";
import { Requests } from "./requests";
import { SequenceBar } from "./sequence";
import { Source } from "./source";
import { View } from "./view";

const RELOADING = ["format", "src", "steps", "mode", "seed"];

export class BlockFall extends HTMLElement {
  static observedAttributes = [...RELOADING, "case", "step", "lang", "theme", "detail", "outline"];

  readonly #player = new Player(
    (glide, moved) => this.#render(glide, moved),
    (error) => this.view.notice.fail(error, () => this.#render(0, false)),
  );
  readonly #controls = new Controls(this.#player);
  readonly #sequence = new SequenceBar(this.#player);
  readonly #detail = new Detail();
  readonly view = new View(this.attachShadow({ mode: "open", delegatesFocus: true }), {
    controls: this.#controls.node,
    sequence: this.#sequence.node,
    detail: this.#detail.node,
  });
  readonly #requests = new Requests(
    () => this.frame !== undefined,
    (error, again) => this.view.notice.fail(error, again),
  );
  /** Text given to `load`, which stands in for the element's own until that changes. */
  #loaded?: string;
  #connection?: AbortController;
  #wake = () => {};
  /** Python is not started for an element until it is near the screen, or a script asks something of it. */
  readonly #awake = new Promise<void>((wake) => {
    this.#wake = wake;
  });
  readonly #mode = new ModeSlot(
    { element: this, view: this.view, player: this.#player, watch: (text, options = {}) => this.#watch(text, options) },
    this.#awake,
  );
  #words?: Promise<void>;
  /** So that `pause` cancels a `play` that is waiting for the first frame. */
  #toPlay = false;
  readonly #retyped = new MutationObserver(() => {
    if (this.#requests.made && document.readyState !== "loading") this.#reload(true);
  });

  constructor() {
    super();
    this.#retyped.observe(this, { childList: true, characterData: true, subtree: true });
    listenForKeys(this.view.root, (event) => {
      if (this.#mode.running?.key?.(event)) return true;
      return event.type === "keydown" && this.view.root.dataset.controls !== "off" && this.#controls.key(event.key);
    });
    this.#render(0, false);
  }

  /** Resolves when the first frame of the requested input is drawn; rejects if it cannot be. */
  get ready(): Promise<void> {
    this.#wake();
    if (this.#retyped.takeRecords().length || !this.#requests.made) this.#reload(true);
    return this.#requests.settled();
  }

  get step(): number {
    return this.#state?.step ?? this.#player.step;
  }
  set step(step: number) {
    this.seek(step).catch(() => {});
  }

  get length(): number {
    return this.#state?.length ?? this.reel?.length ?? 0;
  }

  get output(): string {
    return this.#state?.output ?? this.reel?.output ?? "";
  }

  get frame(): Frame | undefined {
    return this.view.frame;
  }

  /** The text of the input shown. */
  get input(): string {
    return this.#player.source?.text ?? this.#state?.input ?? "";
  }

  /** The case shown: its format, number, warnings and more. */
  get reel(): Reel | undefined {
    return this.#player.reel;
  }

  get source(): Source | undefined {
    return this.#player.source;
  }

  get #state(): Mode["state"] {
    return this.reel ? undefined : this.#mode.running?.state;
  }

  /** Shows another input. On bad input it rejects, and what was shown stays. */
  async load(text: string, options: LoadOptions = {}): Promise<void> {
    this.#wake();
    if (this.#retyped.takeRecords().length && this.#requests.made) this.#reload(true);
    this.#loaded = text;
    try {
      await this.#ask(async () => String(text), { format: this.getAttribute("format") || undefined, ...options });
    } catch (error) {
      if (this.#loaded === text) this.#loaded = this.input || undefined;
      throw error;
    }
  }

  async seek(step: number): Promise<void> {
    await this.ready;
    await this.#player.go(Number(step));
  }

  play(): void {
    this.#toPlay = true;
    const start = () => this.#toPlay && (this.#mode.running?.play?.() || this.#player.play());
    if (this.frame) start();
    else this.ready.then(start, () => {});
  }

  /** Plays, if the attribute's value asks for it and the reader has not asked for less motion. */
  async autoplay(value = this.getAttribute("autoplay")): Promise<void> {
    if (value === null || /^(false|0|no)$/.test(value)) return;
    await this.#awake;
    if (this.isConnected && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.play();
  }

  /** For a host that will call `load` within `work`: blanks the picture, and `ready` waits for all of it. */
  expect(work: () => Promise<void>): void {
    this.#blank();
    this.view.notice.wait();
    this.#requests.add(work, false).catch(() => {});
  }

  pause(): void {
    this.#toPlay = false;
    if (!this.#mode.running?.pause?.()) this.#player.pause();
  }

  connectedCallback(): void {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    const { canvas, stage, notice } = this.view;
    this.setAttribute("data-prevent-swipe", ""); // for reveal.js
    followHost(() => this.#restyle(), signal);
    const resized = new ResizeObserver(() => canvas.remeasure());
    const near = new IntersectionObserver((seen) => seen.some((it) => it.isIntersecting) && this.#wake(), {
      rootMargin: "300px",
    });
    resized.observe(stage);
    near.observe(this);
    signal.addEventListener("abort", () => {
      for (const observer of [resized, near]) observer.disconnect();
    });
    const onEngine = () => {
      notice.progress();
      if (engine.phase === "ready") this.#wake(); // now it costs little, and the figure is there to print
    };
    engine.addEventListener("change", onEngine, { signal });
    this.#restyle();
    if (!this.#requests.made) this.#reload();
  }

  disconnectedCallback(): void {
    this.#connection?.abort();
    this.pause();
    this.#player.source?.release();
    this.#mode.running?.release?.();
    this.view.canvas.remeasure(); // to no size, which frees the bitmaps
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    if (name === "outline") {
      this.view.canvas.outline = [...(value ?? "").matchAll(/(-?\d+),(-?\d+)/g)].map(
        ([, r, c]): Cell => [Number(r), Number(c)],
      );
    }
    if (!this.#requests.made) return; // the first request reads them all
    if (RELOADING.includes(name)) this.#reload(name === "src");
    else if (name === "step" || name === "case") this.#requests.follow(() => this.#move(name));
    else this.#restyle();
  }

  #move(changed: "step" | "case"): Promise<void> {
    return this.#player.go(this.#number("step") ?? 0, 0, changed === "case" ? (this.#number("case") ?? 1) : undefined);
  }

  #number(name: string): number | undefined {
    const value = this.getAttribute(name);
    if (value === "last") return Number.MAX_SAFE_INTEGER;
    const number = Number.parseInt(value ?? "", 10);
    return number >= (name === "case" ? 1 : 0) ? Math.min(number, Number.MAX_SAFE_INTEGER) : undefined;
  }

  /** Shows what the attributes and the text ask for. */
  #reload(ownInput = false): void {
    if (ownInput) this.#loaded = undefined;
    const loaded = this.#loaded;
    const options: LoadOptions = {};
    const text = async () => {
      // While the document is being parsed, the element's text may not be there yet.
      if (document.readyState === "loading")
        await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed));
      else await Promise.resolve(); // so that attributes set together count together
      const [format, steps, src] = ["format", "steps", "src"].map((name) => this.getAttribute(name) || undefined);
      Object.assign(options, { format, steps, case: this.#number("case"), step: this.#number("step") });
      return loaded ?? (src ? fetchText(src) : textOf(this).replace(/^\n/, ""));
    };
    this.#blank();
    this.#ask(text, options).then(
      () => this.autoplay(),
      () => {},
    );
  }

  #blank(): void {
    this.#retyped.takeRecords();
    this.#requests.drop();
    this.#player.clear();
    this.#render(0, false);
    this.view.show();
  }

  #ask(getText: () => Promise<string>, options: LoadOptions): Promise<void> {
    return this.#requests.add(async (wanted) => {
      const text = await getText();
      if (!wanted()) return;
      if (!this.frame) this.view.notice.wait(text);
      const mode = await this.#mode.use(this.getAttribute("mode") ?? "");
      await this.#words;
      if (wanted()) await (mode ? mode.load(text, options) : this.#watch(text, options, wanted));
    });
  }

  async #watch(text: string, options: LoadOptions, wanted = () => true): Promise<void> {
    const { steps, format, step = 0 } = options;
    // An element that waits for a script to fill it must not start Python.
    if (!text.trim()) throw new InputError({ key: "input.empty", line: 1, column: 1, case: null });
    const stored = typeof steps === "string" ? await storedReel(steps, text) : steps;
    const source = new Source(text, format, stored);
    const number = options.case ?? stored?.case ?? 1;
    if (!source.held(number, step)) await this.#awake;
    if (wanted()) await this.#player.load(source, number, step, options, wanted);
    if (!this.isConnected) source.release();
  }

  #restyle(): void {
    const { root, canvas } = this.view;
    const lang = language(this);
    root.dataset.theme = isDark(this) ? "dark" : "light";
    root.dataset.detail = this.getAttribute("detail") ?? "";
    if (root.lang !== lang) {
      root.lang = lang;
      this.#words = useLanguage(lang).then(() => {
        translate(root);
        this.view.redescribe();
      });
    }
    this.#renderDetail();
    this.view.describe();
    canvas.remeasure();
  }

  #render(glide: number, moved: boolean): void {
    const { frame, reel, playing, step } = this.#player;
    // A sentence twice a second cannot be listened to; the one it stops on is announced.
    this.view.sentence.ariaBusy = String(playing);
    this.#sequence.render();
    this.#controls.render();
    if (!frame || !reel) return;
    this.view.show(frame, reel.layout, glide);
    this.#renderDetail();
    this.#mode.running?.render?.();
    if (!moved) return;
    const detail = { step, length: reel.length, case: reel.case, frame };
    this.dispatchEvent(new CustomEvent("blockfall-step", { bubbles: true, composed: true, detail }));
  }

  #renderDetail(): void {
    const { frame, reel } = this.#player;
    if (!frame || !reel || this.getAttribute("detail") !== "full") return;
    this.#detail.render(frame, reel);
    translate(this.#detail.node);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "block-fall": BlockFall;
  }
}
