import type { MadeReplay } from "../../engine/bridge";
import type { Asking } from "../../lib/query";

export async function saveReplay(_replay: MadeReplay, _asking: Asking): Promise<void> {}
