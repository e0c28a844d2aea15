// The named examples, which can be stepped before Python has loaded.
import { need } from "../../core";
import data from "./examples.data.py";

interface Example {
  name: string;
  input: string;
  steps?: string;
}

export const EXAMPLES = data as Example[];

/** If they cannot be loaded, Python computes them. */
export async function stepsOf({ name, steps }: Example): Promise<string | undefined> {
  return steps ?? (await need<Record<string, string>>("example-steps").catch(() => undefined))?.[name];
}
