import type { MadeReplay } from "../../engine/bridge";
import { engine } from "../../engine/client";
import { language } from "../../lib/messages";
import type { Asking } from "../../lib/query";
import { pageBlob, save } from "../share/files";

/** Downloads it as one HTML file. */
export async function saveReplay({ input: text, steps }: MadeReplay, { signal }: Asking): Promise<void> {
  const blob = await pageBlob(await engine.call("share.replay_page", { text, steps, lang: language() }));
  if (!signal.aborted) save(blob, "replay.html");
}
