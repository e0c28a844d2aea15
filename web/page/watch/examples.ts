// The named examples, which can be stepped before Python has loaded.
import { need } from "../../lib/scripts";
import type { CaseSteps } from "../../player/frames";
import data from "./examples.data.py";

interface Example {
  name: string;
  input: string;
  steps?: CaseSteps;
}

export const EXAMPLES = data as Example[];
export const SAMPLE = EXAMPLES[0]?.input ?? "";
export const SAMPLE_FORMAT = EXAMPLES[0]?.steps?.format ?? "";

export function exampleOf(text: string): Example | undefined {
  return EXAMPLES.find(({ input }) => text.length < 2 * input.length && input.trim() === text.trim());
}

/** If they cannot be loaded, Python computes them. */
export async function stepsOf({ name, steps }: Example): Promise<CaseSteps | string | undefined> {
  return steps ?? (await need<Record<string, string>>("example-steps").catch(() => undefined))?.[name];
}
