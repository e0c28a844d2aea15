// The problems and their settings, as the build had them from the registry. A format is a problem's name with any
// settings, such as `nthu:clears=yes`. What is not understood here goes to Python as it is, which says what is wrong.
import data from "./formats.data.py";
import type { Message } from "./messages";

export interface Setting {
  name: string;
  usual: number;
  /** None for a switch, whose values are 0 and 1. */
  range: [least: number, most: number] | null;
}

export interface Problem {
  name: string;
  editor: "board" | "sequence" | null;
  settings: Setting[];
}

interface Registry {
  problems: Problem[];
  record: string;
  switchWords: [off: string[], on: string[]];
}

/** `RECORD` is the format of a played game. */
export const { problems: PROBLEMS, record: RECORD } = data as Registry;

export type Values = Record<string, number>;

export interface Format {
  problem: Problem;
  /** Of all its settings. A number is as it was written, even if it is out of range. */
  values: Values;
  /** As Python writes it. None if a setting was not understood. */
  spec?: string;
}

/** None for an unknown name. */
export function readFormat(text = ""): Format | undefined {
  const tidy = text.toLowerCase().replaceAll("_", "-").replace(/\s+/g, " ").replace(/ ?= ?/g, "=");
  const [name, ...words] = tidy.trim().split(/[ :,;]+/);
  const problem = PROBLEMS.find((each) => each.name === name);
  if (!problem) return undefined;
  const given: Values = {};
  let understood = true;
  for (const word of words.filter(Boolean)) {
    const setting = problem.settings.find(({ name }) => word.startsWith(`${name}=`));
    if (!setting) understood = false;
    else {
      const value = readValue(setting, word.slice(setting.name.length + 1));
      const [least, most] = setting.range ?? [0, 1];
      understood &&= value >= least && value <= most && (given[setting.name] ?? value) === value;
      given[setting.name] = value;
    }
  }
  const values = Object.fromEntries(problem.settings.map(({ name, usual }) => [name, given[name] ?? usual]));
  return { problem, values, spec: understood ? writeFormat(problem, values) : undefined };
}

function readValue({ range }: Setting, word: string): number {
  if (!range) return (data as Registry).switchWords.findIndex((words) => words.includes(word));
  return /^\d{1,9}$/.test(word) ? Number(word) : Number.NaN;
}

/** With only the settings that differ from the original's. A number may be given as it was typed. */
export function writeFormat({ name, settings }: Problem, values: Record<string, number | string>): string {
  const words = settings.flatMap(({ name, usual, range }) => {
    const value = values[name] ?? usual;
    return `${value}` === `${usual}` ? [] : `${name}=${range ? value : value ? "yes" : "no"}`;
  });
  return words.length ? `${name}:${words.join(",")}` : name;
}

/** Which hand editor a format has, if any. */
export const editorOf = (text?: string): Problem["editor"] | undefined => readFormat(text)?.problem.editor;

/** Python's spelling of a format, or else the text as it is. */
export const spelled = (text: string): string => readFormat(text)?.spec ?? text;

/** Whether it asks for anything but a problem as its judge sets it, which is all that detection can find. */
export const isVariant = (text?: string): boolean =>
  Boolean(text) && !PROBLEMS.some(({ name }) => name === spelled(text ?? ""));

/** The format that would read an input, if its error names one. */
export const offeredBy = (error?: Message): string | undefined =>
  error?.key === "input.other-size" ? error.args?.format?.toString() : undefined;
