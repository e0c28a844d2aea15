// Opening a file, dropping one, and pasting by button.
import { button, decodeFile, Failure } from "../../core";
import { acceptDrops, openButton } from "../file-opener";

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
  acceptDrops(root, open);
  const paste = button("watch.paste", () =>
    take(navigator.clipboard.readText().catch(() => Promise.reject(new Failure("watch.paste-refused")))),
  );
  paste.hidden = !navigator.clipboard?.readText;
  return [paste, ...openButton(open)];
}
