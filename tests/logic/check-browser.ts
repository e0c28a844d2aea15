// The Check view's model, in a browser made for tests.
import { Failure, InputError } from "../../web/lib/failure";
import { Model } from "../../web/page/check/model";
import { later } from "./helpers";

/** One tab's way into a storage area. Other tabs hear of a change a moment later. */
class Area extends EventTarget {
  constructor(values = new Map(), viewers = new Set()) {
    super();
    Object.assign(this, { values, viewers });
    viewers.add(this);
  }
  get = (name) => this.values.get(name);
  json = (name) => JSON.parse(this.get(name) ?? "null") ?? undefined;
  set(name, value) {
    if (this.full || !this.viewers.has(this)) return false;
    this.values.set(name, value);
    const tell = (viewer) => this.viewers.has(viewer) && viewer.dispatchEvent(new Event("change"));
    for (const viewer of this.viewers) viewer === this ? tell(viewer) : queueMicrotask(() => tell(viewer));
    return true;
  }
}

/** A browser whose slow work is in `jobs`, for the test to finish. Each answer names its question. */
export function browser(stored = {}, reportOf = () => ({})) {
  const [values, viewers, jobs] = [new Map(Object.entries(stored)), new Set(), []];
  const slow = (name, answer) => (question, asking) => {
    const job = later();
    jobs.push({
      name,
      question,
      signal: asking.signal,
      finish: () => job.resolve(answer(question)),
      fail: () => job.reject(new Failure("failure.start")),
    });
    return job.promise;
  };
  const services = {
    answer: slow("answer", (question) => ({
      report: { about: question, ...reportOf(question) },
      next: question.language === "c" ? "warnings" : undefined,
    })),
    findWarning: slow("findWarning", (question) => ({ about: question })),
    spellFormat: async (format) => {
      if (format !== "ｎｔｈｕ") throw new InputError({ key: "input.bad-setting", line: 1, column: 1, case: null });
      return "nthu";
    },
    handInputs: slow("handInputs", (format) => [`first ${format}`, `second ${format}`]),
    readProgram: slow("readProgram", ([{ text }]) => ({ text })),
    findHints: slow("findHints", (question) => ({ lines: [1], about: question })),
    makeReplay: slow("makeReplay", (question) => ({ input: question.text ?? "sample", about: question })),
    namedInputs: async () => ["sample", "example"].map((text) => ({ name: { key: text }, text })),
    saveReplay: slow("saveReplay", () => {}),
  };
  const open = (session = new Map(), full = false) => {
    const shared = Object.assign(new Area(values, viewers), { full });
    const model = new Model(services, shared, new Area(session), () => {});
    const close = () => {
      model.stop();
      viewers.delete(shared);
    };
    return Object.assign(model, { session, close });
  };
  return { open, jobs, values };
}
