import { engine } from "../../engine/client";
import { Failure, InputError } from "../../lib/failure";
import { decodeFile } from "../../player/input";
import type { Opened } from "./state";

const MOST_MEGABYTES = 1;
/** A PDF or a word processor's RTF may be all ASCII. */
const NOT_TEXT = /\0|^%PDF-|^\{\\rtf/;
/** These need not wait for Python to be refused. */
const NOT_TEXT_TYPES = /^(image|audio)\/|^application\/(pdf|zip|msword|vnd\.openxml)/;

const refusal = (key: string, args = {}) => new InputError({ key, args, line: 0, column: 0, case: null });

/** Python joins several files into one text. */
export async function readProgram(chosen: File[]): Promise<Opened> {
  const [only] = chosen;
  if (only && chosen.length === 1) return { text: await readFile(only) };
  if (chosen.reduce((sum, { size }) => sum + size, 0) > MOST_MEGABYTES * 2 ** 20) {
    throw refusal("check.files.too-large", { limit: MOST_MEGABYTES });
  }
  const named = async (file: File) => {
    const { name } = file;
    const text = await readFile(file).catch((error) => {
      throw error instanceof InputError ? refusal("check.files.not-source", { name }) : error;
    });
    return { name, text };
  };
  const { text, language } = await engine.call("programs.join", { files: await Promise.all(chosen.map(named)) });
  return { text, language: language === "java" ? "other" : language };
}

/** The text of a source file, in any usual encoding. */
async function readFile(file: File): Promise<string> {
  if (NOT_TEXT_TYPES.test(file.type)) throw refusal("check.file-not-text");
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw refusal("check.file-too-large", { limit: MOST_MEGABYTES });
  const text = await decodeFile(file).catch((error) => {
    if (error instanceof Failure) throw error;
    throw refusal(error instanceof InputError ? "check.file-not-text" : "watch.unreadable-file");
  });
  if (NOT_TEXT.test(text)) throw refusal("check.file-not-text");
  return text;
}
