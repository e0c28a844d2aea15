// A draft is all that the student has put into the Check view.
import { same } from "../../lib/store";
import { type Guess, guess, LANGUAGE_IDS, type LanguageId } from "./guess";
import { CHECKED, checkable, FORMATS } from "./problems";

export interface Draft {
  program: string;
  language: LanguageId;
  /** Whether the student chose the language. Until then it follows the program. */
  chosen: boolean;
  /** The language that the program is surely in. */
  likely?: LanguageId;
  /** With any settings, as Python spells it. */
  format: string;
  thorough: boolean;
  /** Whether the part for pasting an output is open. */
  pasting: boolean;
  /** The input that is shown there, by format. It is the text, since a later release may have other inputs. */
  inputs: Record<string, string>;
  /** What has been pasted, by input. */
  outputs: Record<string, string>;
  /** What has been typed for a replay, by format. */
  ownInputs: Record<string, string>;
}

/** A draft from what was stored. Whatever is missing or damaged takes its default. */
export function toDraft(stored: unknown): Draft {
  const fields: Partial<Record<keyof Draft, unknown>> = Object(stored);
  const texts = (record: unknown) =>
    Object.fromEntries(Object.entries<string>(Object(record)).filter(([, text]) => typeof text === "string"));
  return {
    program: typeof fields.program === "string" ? fields.program : "",
    language: LANGUAGE_IDS.find((id) => id === fields.language) ?? LANGUAGE_IDS[0],
    chosen: fields.chosen === true,
    likely: LANGUAGE_IDS.find((id) => id === fields.likely),
    format: checkable(fields.format) ?? FORMATS[0],
    thorough: fields.thorough === true,
    pasting: fields.pasting === true,
    inputs: texts(fields.inputs),
    outputs: texts(fields.outputs),
    ownInputs: texts(fields.ownInputs),
  };
}

/** Whether two drafts hold the same typing, whatever their settings. */
export const sameWork = (one: Draft, other: Draft) =>
  one.program === other.program && same(one.outputs, other.outputs) && same(one.ownInputs, other.ownInputs);

export const isBlank = ({ program, outputs }: Draft) => !program.trim() && !Object.keys(outputs).length;

/** What a file's name said of the language holds until the text says something new. */
export function edited(draft: Draft, program: string): Draft {
  const guessed = guess(program);
  return same(guessed, guess(draft.program)) ? { ...draft, program } : following({ ...draft, program }, guessed);
}

/** `language` is known where several files have been joined. */
export function withFile(draft: Draft, text: string, name: string, language?: LanguageId): Draft {
  const program = text.replace(/\r\n?/g, "\n");
  return following({ ...draft, program }, language ? { language, sure: true } : guess(program, name));
}

function following(draft: Draft, guessed: Guess | undefined): Draft {
  const language = guessed && !draft.chosen ? guessed.language : draft.language;
  return { ...draft, language, likely: guessed?.sure ? guessed.language : undefined };
}

/** The language to suggest in place of the chosen one. Students often compile C as C++, and it mostly works. */
export function suggested({ language, likely }: Draft): LanguageId | undefined {
  return likely === language || (likely === "c" && language === "cpp") ? undefined : likely;
}

/** No compiler need be fetched to refuse that. A file's name alone is too little to go by. */
export function isPythonAsC({ language, likely, program }: Draft): boolean {
  return (language === "c" || language === "cpp") && likely === "python" && guess(program)?.language === "python";
}

/** Empty until Python has made the inputs for a format with settings. */
export const inputOf = ({ inputs, format }: Draft) => inputs[format] ?? CHECKED[format]?.inputs[0] ?? "";

export const outputOf = (draft: Draft) => draft.outputs[inputOf(draft)] ?? "";

export function withOutput(draft: Draft, output: string): Draft {
  const input = inputOf(draft);
  const outputs = { ...draft.outputs, [input]: output };
  if (!output) delete outputs[input];
  return { ...withInput(draft, input), outputs };
}

export const ownInputOf = ({ ownInputs, format }: Draft) => ownInputs[format] ?? "";

export function withOwnInput(draft: Draft, text: string): Draft {
  return { ...draft, ownInputs: { ...draft.ownInputs, [draft.format]: text } };
}

export function withNextInput(draft: Draft, inputs: string[]): Draft {
  return withInput(draft, inputs[(inputs.indexOf(inputOf(draft)) + 1) % inputs.length] ?? "");
}

export function withInput(draft: Draft, input: string): Draft {
  return { ...draft, inputs: { ...draft.inputs, [draft.format]: input } };
}
