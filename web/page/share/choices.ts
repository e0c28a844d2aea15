// The controls for the figure's options.
import { type BlockFall, h } from "../../core";
import type { Options } from "./figure";

const LANGUAGES = { en: "English", "zh-CN": "简体中文", "zh-TW": "繁體中文" };

export function field(key: string, control: HTMLElement): HTMLElement {
  control.id = key.replace(".", "-");
  return h("div", { class: "field" }, h("label", { for: control.id, say: key }), control);
}

export function tickBox(key: string, checked = false): [label: HTMLElement, box: HTMLInputElement] {
  const box = h("input", { type: "checkbox", checked });
  return [h("label", { class: "tick" }, box, h("span", { say: key })), box];
}

export interface Choices {
  node: HTMLElement;
  options(): Options;
}

/** They start as `board` has them. */
export function makeChoices(board: BlockFall, changed: () => void): Choices {
  const automatic = () => h("option", { value: "", say: "share.automatic" });
  const worded = (key: string, values: string[]) =>
    values.map((value) => h("option", { value, say: `${key}.${value}` }));
  const caption = h("input", { type: "text", maxlength: 500 });
  const mode = h("select", {}, ...worded("share.mode", ["watch", "predict", "play"]));
  const seed = h("input", { type: "text", inputmode: "numeric", maxlength: 15 });
  const theme = h("select", {}, automatic(), ...worded("share.theme", ["light", "dark"]));
  const languages = Object.entries(LANGUAGES).map(([value, name]) => h("option", { value, lang: value }, name));
  const lang = h("select", {}, automatic(), ...languages);
  const [detailLabel, detail] = tickBox("share.detail", board.getAttribute("detail") === "full");
  const [autoplayLabel, autoplay] = tickBox("share.autoplay");
  const seedField = field("share.seed", seed);
  seedField.hidden = true;

  const oninput = () => {
    const watching = mode.value === "watch";
    if (/\D/.test(seed.value)) seed.value = seed.value.normalize("NFKC").replace(/\D/g, "");
    seedField.hidden = watching;
    detailLabel.hidden = autoplayLabel.hidden = !watching;
    changed();
  };
  const node = h(
    "div",
    { class: "choices", oninput },
    field("share.caption", caption),
    h("div", { class: "fields" }, field("share.mode", mode), field("share.theme", theme), field("share.lang", lang)),
    h("div", { class: "row" }, seedField, detailLabel, autoplayLabel),
  );
  const options = (): Options => {
    const watching = mode.value === "watch";
    return {
      format: board.source?.format,
      outline: board.getAttribute("outline") ?? undefined,
      caption: caption.value.trim(),
      mode: mode.value,
      seed: (!watching && seed.value) || undefined,
      theme: theme.value || undefined,
      lang: lang.value || undefined,
      detail: watching && detail.checked ? "full" : undefined,
      autoplay: watching && autoplay.checked,
    };
  };
  return { node, options };
}
