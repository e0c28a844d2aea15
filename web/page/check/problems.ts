// The problems that can be checked, as the build had them from Python.
import { readFormat } from "../../lib/formats";
import data from "./problems.data.py";

interface Checked {
  /** To run a program on by hand, with no setting changed. */
  inputs: string[];
  /** Whether Watch can tell its inputs from those of the other problems. */
  detected: boolean;
  files: { input: string; output: string } | null;
}

/** `EXAMPLE_FORMAT` is the problem that example.py is written for. */
export const { problems: CHECKED, example: EXAMPLE_FORMAT } = data as {
  problems: Record<string, Checked>;
  example: string;
};
export const FORMATS = Object.keys(CHECKED) as [usual: string, ...others: string[]];

/** Python's spelling of a format, if it is known here to be one that can be checked. */
export function checkable(text: unknown): string | undefined {
  const format = typeof text === "string" ? readFormat(text) : undefined;
  return format && FORMATS.includes(format.problem.name) ? format.spec : undefined;
}

export const filesOf = (format: string) => CHECKED[readFormat(format)?.problem.name ?? ""]?.files;

/** The same check in a terminal. To PowerShell a bare comma makes a list. */
export function cliCommand(format: string, program: string): string {
  const word = format.includes(",") ? `"${format}"` : format;
  return `blockfall check ${format === FORMATS[0] ? "" : `--format ${word} `}${program}`;
}
