// A program of several files is one text. These are the rules of check/source_files.py and check/units.py.

const HEADING = /^(?:\/\/|#) ==== file: ([\p{L}\p{N}_][^/\\"\n]*?) ====[ \t]*$/u;
const INCLUDE = /^([ \t]*#[ \t]*include[ \t]*")([^"\n]+)"/gm;
const HEADER = /\.h(pp|h|xx)?$/i;

export interface Split {
  /** Each file's text, by its name. */
  files: Map<string, string>;
  /** The names of those to compile. */
  units: string[];
}

/** The compiler takes every line of the files for a line of `source`, and calls that `whole`. */
export function split(source: string, whole: string): Split {
  const lines = source.split("\n");
  let heads = lines.flatMap((line, at) => (HEADING.test(line) ? [{ at, name: line.replace(HEADING, "$1") }] : []));
  if (!heads[0] || lines.slice(0, heads[0].at).join("").trim()) heads = [{ at: -1, name: whole }];
  const names = heads.map(({ name }) => name);
  const inner = new Set<string>();
  const beside = (directive: string, start: string, path: string) => {
    const name = path.replace(/.*[/\\]/, "").replace(/^(?![\p{L}\p{N}_])/u, "_");
    inner.add(name);
    return names.includes(name) ? `${start}${name}"` : directive;
  };
  const files = new Map<string, string>();
  for (const [index, { at, name }] of heads.entries()) {
    const text = lines.slice(at + 1, heads[index + 1]?.at).join("\n");
    files.set(name, `#line ${at + 2} "${whole}"\n${text.replace(INCLUDE, beside)}`);
  }
  const outer = names.filter((name) => !inner.has(name));
  const units = [outer.filter((name) => !HEADER.test(name)), outer].find((some) => some.length);
  return { files, units: units ?? names.slice(0, 1) };
}
