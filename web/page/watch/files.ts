// Opening a file, dropping one, and pasting by button.
import { button, decodeFile, Failure, h } from "../../core";

/** `take` gets the text, which may fail to come. Returns the buttons. */
export function fileButtons(root: HTMLElement, take: (text: Promise<string>) => void): HTMLElement[] {
  const open = (file?: File) => {
    if (!file) return;
    take(
      decodeFile(file).catch((error) =>
        Promise.reject(
          error instanceof Error && !(error instanceof DOMException) ? error : new Failure("watch.unreadable-file"),
        ),
      ),
    );
  };
  const chooser = h("input", { type: "file", hidden: true });
  chooser.onchange = () => {
    open(chooser.files?.[0]);
    chooser.value = ""; // so that the same file can be opened again once it has changed
  };
  // Anywhere in the window: a file dropped beside the box would otherwise replace the page.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!root.isConnected || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      root.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer.files[0]);
    });
  }
  const paste = button("watch.paste", () =>
    take(navigator.clipboard.readText().catch(() => Promise.reject(new Failure("watch.paste-refused")))),
  );
  paste.hidden = !navigator.clipboard?.readText;
  return [paste, button("watch.open", () => chooser.click()), chooser];
}
