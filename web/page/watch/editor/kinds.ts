import data from "./kinds.data.py";

const KINDS = data as Record<string, "board" | "sequence" | null>;

/** Which editor a format has, whatever its settings. It is known before Python has loaded. */
export const editorOf = (format = "") => KINDS[format.replace(/:.*/, "")];
