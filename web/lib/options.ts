// A figure's options, from attributes or an address. pyengine/blockfall/notes/options.py has the table.
// Python refuses a value that it does not know. A reader can mend nothing, so here the nearest sense is made of it.
import { type Language, language } from "./messages";
import { SWITCHED_OFF, TABLE } from "./option-table";

export { TABLE };
export type OptionName = keyof typeof TABLE;
type Row<Name extends OptionName> = (typeof TABLE)[Name];
interface Kinds<Choice> {
  format: string;
  choice: Choice;
  number: number;
  switch: boolean;
  language: Language;
  cells: [row: number, column: number][];
  text: string;
}
type Value<Name extends OptionName> = Kinds<Row<Name>["choices"][number]>[Row<Name>["kind"]];
export type Options = { [Name in OptionName]: Value<Name> | (Row<Name>["default"] extends null ? undefined : never) };

/** What `step="last"` is read as. */
export const LAST = Number.MAX_SAFE_INTEGER;

const NAMES = Object.keys(TABLE) as OptionName[];
export const ATTRIBUTES = NAMES.filter((name) => TABLE[name].where === "element");
export const ADDRESS_OPTIONS = NAMES.filter((name) => TABLE[name].where !== "notes");

/** `get` gives an option's text, or nothing where it is absent. */
export function readOptions(get: (name: OptionName) => string | null | undefined = () => null): Options {
  // The spaces inside a seed are part of it.
  const tidy = (name: OptionName, text: string) => (name === "seed" ? text : text.replace(/\s+/g, " ")).trim();
  const read = (name: OptionName, text = get(name)) =>
    (text == null ? undefined : parse(name, tidy(name, text))) ?? TABLE[name].default ?? undefined;
  return Object.fromEntries(NAMES.map((name) => [name, read(name)])) as Options;
}

/** The text of each option that is given, or undefined where it is the default. */
export function writeOptions(options: Partial<Options>): Partial<Record<OptionName, string>> {
  const write = (value: unknown) =>
    value === LAST ? "last" : Array.isArray(value) ? value.join(" ") : `${value ?? ""}`;
  return Object.fromEntries(
    NAMES.filter((name) => name in options).map((name) => {
      const text = write(options[name]);
      return [name, text && text !== write(TABLE[name].default) ? text : undefined];
    }),
  );
}

function parse(name: OptionName, text: string): unknown {
  const { kind, choices, default: usual } = TABLE[name];
  const word = text.toLowerCase();
  const listed = choices.some((choice) => choice === word);
  if (kind === "switch") return !SWITCHED_OFF.includes(word);
  if (!text) return undefined;
  if (kind === "text") return text;
  if (kind === "language") return language(text);
  if (kind === "cells") return [...text.matchAll(/(-?\d+),(-?\d+)/g)].map(([, r, c]) => [Number(r), Number(c)]);
  if (kind === "format") return word; // a bad one is an error, never another problem
  if (kind === "choice") return listed ? word : undefined;
  const number = listed ? LAST : Number.parseInt(text, 10);
  return number >= usual ? Math.min(number, LAST) : undefined;
}
