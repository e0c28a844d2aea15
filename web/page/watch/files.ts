// Opening a file, dropping one, and pasting by button.
import { button } from "../../lib/dom";
import { Failure } from "../../lib/failure";
import { decodeFile } from "../../player/input";
import { acceptDrops, openButton } from "../file-opener";
import type { Model } from "./model";

export function fileButtons(root: HTMLElement, model: Model): HTMLElement[] {
  const unreadable = (error: unknown) =>
    Promise.reject(
      error instanceof Error && !(error instanceof DOMException) ? error : new Failure("watch.unreadable-file"),
    );
  const open = ([file]: File[]) =>
    file && model.receive({ file: file.name, get: () => decodeFile(file).catch(unreadable) });
  acceptDrops(root, open);
  const paste = button("watch.paste", () => {
    // Read once: a Retry for something else must not take whatever the clipboard holds by then.
    const text = navigator.clipboard.readText().catch(() => Promise.reject(new Failure("watch.paste-refused")));
    model.receive({ get: () => text });
  });
  paste.hidden = !navigator.clipboard?.readText;
  return [paste, ...openButton(open)];
}
