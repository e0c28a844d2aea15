// mode="play". Keys and touches go to Python as letters; whatever comes back is drawn.
import words from "../../pyengine/blockfall/locales/en/play.json";
import { addWords, type Frame, type Layout, type Mode, type ModeParts, provide, sheet, tell } from "../core";
import { digest } from "../player/reel";
import { type Command, Gamepad } from "./gamepad";
import { Panel } from "./panel";
import css from "./play.css";
import { type Report, Session } from "./session";

addWords(words);
const styles = sheet(css);
/** How long vanishing rows show before the next block does. */
const CLEARING = 330;

/** A word, such as a class's name, serves as a seed too. */
function seedOf(asked: string | null): number {
  if (!asked) return Math.floor(Math.random() * 1e9);
  return /^\d{1,15}$/.test(asked) ? Number(asked) : digest(asked);
}

class Play implements Mode {
  readonly #panel: Panel;
  readonly #pad: Gamepad;
  #session?: Session;
  #layout?: Layout;
  #report?: Report;
  #phase: "waiting" | "running" | "paused" | "over" = "waiting";
  #tick = 0;
  #clearing = 0;
  #loads = 0;

  constructor(private readonly parts: ModeParts) {
    const { view, signal, element } = parts;
    this.#pad = new Gamepad(view, (command) => this.#command(command), signal);
    this.#panel = new Panel(view, this.#pad.node, {
      toggle: () => this.#command("pause"),
      restart: () => this.#command("restart"),
      replay: () => this.#replay().catch((error) => this.#fail(error)),
      back: () => this.#leaveReplay(),
    });
    view.shadow.adoptedStyleSheets.push(styles);
    this.#dress(true);
    const pause = () => this.#pause();
    element.addEventListener("focusout", () => setTimeout(() => element.matches(":focus-within") || pause()), {
      signal,
    });
    window.addEventListener("blur", pause, { signal });
    document.addEventListener("visibilitychange", pause, { signal });
    signal.addEventListener("abort", () => {
      this.#end();
      this.#dress(false);
      this.#panel.curtain.remove();
      view.canvas.marks = true;
      view.shadow.adoptedStyleSheets = view.shadow.adoptedStyleSheets.filter((each) => each !== styles);
    });
  }

  get state(): Mode["state"] {
    const report = this.#report;
    return (
      report && {
        step: report.step,
        length: report.step + 1,
        output: report.output,
        input: this.#session?.record ?? "",
      }
    );
  }

  /** A record as the input carries that game on. */
  async load(text: string): Promise<void> {
    const load = ++this.#loads;
    const session = new Session(seedOf(this.parts.element.getAttribute("seed")), text);
    const report = await session.start();
    if (load !== this.#loads || this.parts.signal.aborted) return session.release();
    this.#end();
    this.#session = session;
    this.#layout = report.layout;
    this.#phase = text.trim() ? "paused" : "waiting";
    this.parts.player.clear();
    this.#dress(true);
    this.#show(report);
  }

  play(): boolean {
    if (this.#replaying) return false;
    if (this.#phase === "over" || !this.#session) return true;
    this.parts.view.stage.focus({ preventScroll: true });
    this.#phase = "running";
    this.#wind();
    this.#render();
    return true;
  }

  pause(): boolean {
    this.#pause();
    return !this.#replaying;
  }

  release(): void {
    this.#session?.release();
  }

  key(event: KeyboardEvent): boolean {
    return !this.#replaying && this.#pad.key(event);
  }

  get #replaying(): boolean {
    return this.parts.player.frame !== undefined;
  }

  #command(command: Command): void {
    if (this.#replaying) return;
    if (command === "restart") {
      this.load("").then(
        () => this.play(),
        (error) => this.#fail(error),
      );
    } else if (this.#phase !== "running") {
      if (command === "pause" || (command === "X" && this.#phase === "waiting")) this.play();
    } else if (command === "pause") this.#pause();
    else this.#act(command);
  }

  #pause(): void {
    this.#pad.letGo();
    if (this.#phase !== "running") return;
    this.#phase = "paused";
    clearTimeout(this.#tick);
    this.#render();
    if (this.parts.element.isConnected) this.#act("");
  }

  async #act(action: string): Promise<void> {
    const session = this.#session;
    try {
      const report = await session?.act(action);
      if (!report || session !== this.#session) return;
      this.#show(report);
      // A block that has just moved down, or just entered, gets a whole interval.
      if (report.frames.length && !"LRT".includes(action)) this.#wind();
    } catch (error) {
      this.#fail(error);
    }
  }

  #wind(): void {
    clearTimeout(this.#tick);
    if (this.#phase !== "running") return;
    const wait = (this.#report?.interval ?? 0) + (this.#clearing ? CLEARING : 0);
    this.#tick = window.setTimeout(() => this.#act("tick"), wait);
  }

  #show(report: Report): void {
    const { view } = this.parts;
    const { frames, step, record, score, rows, over } = report;
    this.#report = report;
    if (over) this.#phase = "over";
    const frame = frames.at(-1);
    if (frame) {
      // A key cuts the flash short, so that it always shows its effect at once.
      clearTimeout(this.#clearing);
      this.#clearing = 0;
      const [lock, clear] = frames;
      if (clear?.kind === "clear" && !over) {
        view.show(lock, this.#layout);
        view.show(clear, this.#layout, CLEARING);
        this.#clearing = window.setTimeout(() => this.#draw(frame), CLEARING);
      } else this.#draw(frame);
      this.#emit("blockfall-step", { step, length: step + 1, case: 1, frame });
    }
    this.#render();
    if (record) this.#emit("blockfall-game", { record, score, rows, over });
  }

  #draw(frame: Frame): void {
    this.#clearing = 0;
    if (this.#replaying) return;
    this.parts.view.show(frame, this.#layout);
    this.#render();
  }

  #render(): void {
    const { view } = this.parts;
    if (!this.#report || this.#replaying) return;
    view.sentence.ariaBusy = String(this.#phase === "running");
    const help = matchMedia("(pointer: coarse)").matches ? "play.touch" : "play.keys";
    tell(view.sentence, this.#phase === "over" ? (view.frame?.message ?? null) : help);
    this.#panel.render(this.#phase, this.#report);
  }

  async #replay(): Promise<void> {
    this.#pause();
    const record = (await this.#session?.act(""))?.record;
    if (!record || !this.#emit("blockfall-replay", { record })) return;
    await this.parts.watch(record);
    this.#dress(false);
    this.#panel.showReplay();
    this.parts.view.stage.focus();
  }

  #leaveReplay(): void {
    this.load(this.parts.element.input).then(
      () => this.parts.view.stage.focus(),
      (error) => this.#fail(error),
    );
  }

  #dress(forPlay: boolean): void {
    const { dataset } = this.parts.view.root;
    dataset.controls = forPlay ? "off" : "";
    dataset.play = forPlay ? "on" : "";
    this.#panel.curtain.hidden = true;
  }

  #emit(type: string, detail: object): boolean {
    const event = new CustomEvent(type, { bubbles: true, composed: true, cancelable: true, detail });
    return this.parts.element.dispatchEvent(event);
  }

  #fail(error: unknown): void {
    if (this.#phase === "running") this.#phase = "paused";
    const { notice } = this.parts.view;
    notice.fail(error, () => {
      notice.hide();
      this.#act("");
    });
  }

  #end(): void {
    clearTimeout(this.#tick);
    clearTimeout(this.#clearing);
    this.#clearing = 0;
    this.#session?.release();
    this.#session = undefined;
  }
}

provide("play", (parts: ModeParts) => new Play(parts));
