import { h, miniature } from "../../../core";

/** Each shape's picture after no, one, two and three turns. */
export type Shapes = Record<string, string[][]>;

/** A button for each shape, whose value is the shape's name. */
export function palette(shapes: Shapes, pick: (name: string) => void): HTMLElement {
  const buttons = Object.entries(shapes).map(([name, [rows = []]]) => {
    const label = { key: "edit.shape", args: { name } };
    return h(
      "button",
      { type: "button", class: "square", value: name, label, onclick: () => pick(name) },
      miniature(rows),
    );
  });
  return h("div", { class: "row palette", role: "group", label: "edit.shapes" }, ...buttons);
}
