// The buttons that save a file.
import { button, explain, h, language, tell } from "../../core";
import { tickBox } from "./choices";
import { gifFile, htmlFile, type Made, pngFile, svgFile } from "./exports";
import type { Figure, Options } from "./figure";

const statusLine = () => h("p", { class: "hint", role: "status" });

function save(blob: Blob, download: string): void {
  const href = URL.createObjectURL(blob);
  h("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // the browser may first ask where to put it
}

export class Downloads {
  readonly file: HTMLElement;
  readonly pictures: HTMLElement;
  readonly #solutions: HTMLElement;

  /** After `signal` aborts, nothing more is saved. `lead` makes the one file the main thing to do. */
  constructor(
    figure: Figure,
    private readonly options: () => Options,
    private readonly signal: AbortSignal,
    lead: boolean,
  ) {
    const [fileStatus, pictureStatus] = [statusLine(), statusLine()];
    const [editableLabel, editable] = tickBox("share.editable");
    const [solutionsLabel, solutions] = tickBox("share.solutions", true);
    this.#solutions = solutionsLabel;
    const html = this.#button("share.file-download", "blockfall.html", fileStatus, (chosen) =>
      htmlFile(figure, chosen, editable.checked, solutions.checked),
    );
    html.classList.toggle("primary", lead);
    html.autofocus = lead;
    const heading = (say: string) => h("h3", { say });
    const hint = h("p", { class: "hint", say: "share.file-hint" });
    const row = h("div", { class: "row" }, html, editableLabel, solutionsLabel);
    this.file = h("div", { class: "part" }, heading("share.file"), hint, row, fileStatus);

    const progress = (done: number) => {
      signal.throwIfAborted();
      tell(pictureStatus, { key: "share.drawing", args: { percent: 10 * Math.floor(10 * done) } });
    };
    const buttons = [
      this.#button("share.svg", "blockfall.svg", pictureStatus, (chosen) => svgFile(figure, chosen)),
      this.#button("share.png", "blockfall.png", pictureStatus, (chosen) => pngFile(figure, chosen)),
      this.#button("share.gif", "blockfall.gif", pictureStatus, (chosen) => gifFile(figure, chosen, progress)),
      this.#button("share.strip", "blockfall-strip.svg", pictureStatus, (chosen) =>
        svgFile(figure, { ...chosen, strip: true }),
      ),
    ];
    const pictures = h("div", { class: "row" }, ...buttons);
    this.pictures = h("div", { class: "part" }, heading("share.pictures"), pictures, pictureStatus);
  }

  refresh(): void {
    this.#solutions.hidden = !this.options().detail;
  }

  #button(key: string, file: string, status: HTMLElement, make: (options: Options) => Promise<Made>) {
    const node = button(key, async () => {
      if (node.ariaDisabled === "true") return;
      node.ariaDisabled = "true"; // not `disabled`, which would drop the focus
      status.className = "hint";
      tell(status, "share.working");
      try {
        // A file has no host page whose language it could follow.
        const options = this.options();
        const { blob, cut } = await make({ ...options, lang: options.lang ?? language() });
        if (this.signal.aborted) return;
        save(blob, file);
        tell(status, {
          key: cut ? "share.saved-cut" : "share.saved",
          args: { file, size: Math.ceil(blob.size / 1e3) },
        });
      } catch (error) {
        status.className = "problem";
        tell(status, explain(error));
      } finally {
        node.ariaDisabled = null;
      }
    });
    return node;
  }
}
