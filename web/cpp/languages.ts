// C++ and C, for the Check view's list.
import { cpp } from "@codemirror/lang-cpp";
import type { ProgrammingLanguage } from "../page/check/languages";
import { compilerPanel, cRunner } from "./runner";

const NOT_CODE = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"/g;
const C_FAMILY =
  /^[ \t]*(?:#[ \t]*(?:include[ \t]*[<"]|pragma once\b)|(?:int|signed|void)?[ \t]*main[ \t]*\(.*\)\s*\{)/m;
/** Many students write C's headers and C++'s `bool`, references or `new`. */
const ONLY_CPP = [
  /#[ \t]*include[ \t]*<(?:\w+|bits\/.*|iostream\.h)>|\busing\s+namespace\b|::|\btemplate\s*<|\bclass\s+\w+\s*[{:]/,
  /\b(?:int|char|long)\s*&|\bnew\s+\w+\s*[[(;]|\b(?:auto|nullptr|operator)\b/,
  /\bstruct\s+(\w+)\s*\{(?![^}]*\}\s*\1\b)[\s\S]*(?<!struct\s+)\b\1[\s*]+\w/,
];

function dialectOf(text: string): "c" | "cpp" | undefined {
  if (!C_FAMILY.test(text) || /^\s*(?:import java|package \w)/m.test(text)) return undefined;
  const code = text.replace(NOT_CODE, '""');
  const bool =
    /\b(?:bool|true|false)\b/.test(code) && !/stdbool\.h|\b(?:define|typedef)\b.*\b(?:bool|true)\b/.test(code);
  return bool || text.includes("bits/stdc++") || ONLY_CPP.some((sign) => sign.test(code)) ? "cpp" : "c";
}

function language(id: "c" | "cpp", name: string, files: RegExp): ProgrammingLanguage {
  return {
    id,
    name,
    files,
    likeness: (text) => (dialectOf(text) === id ? 3 : 0),
    highlighting: cpp,
    runner: cRunner(id),
    panel: (command) => compilerPanel(command(`main.${id}`)),
  };
}

export const CPP = language("cpp", "C++", /\.(cpp|cc|cxx|c\+\+|h|hpp)$/i);
export const C = language("c", "C", /\.c$/i);
