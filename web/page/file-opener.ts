// The two ways that a view is given files.
import { button, h } from "../lib/dom";

/** The "Open file" button, and its hidden input. */
export function openButton(open: (files: File[]) => void, multiple = false): HTMLElement[] {
  const chooser = h("input", { type: "file", hidden: true, multiple });
  chooser.onchange = () => {
    open([...(chooser.files ?? [])]);
    chooser.value = ""; // so that the same file can be opened again once it has changed
  };
  return [button("watch.open", () => chooser.click()), chooser];
}

/** Anywhere in the window, while `root` is shown: a file dropped beside it would otherwise replace the page. */
export function acceptDrops(root: HTMLElement, open: (files: File[]) => void): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!root.isConnected || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      root.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open([...event.dataTransfer.files]);
    });
  }
}
