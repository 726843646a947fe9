// The buttons that change something. Each first says what it will do, and asks.

import { post } from "./api.js";
import { h, render } from "./dom.js";
import { notice } from "./parts.js";
import { hrefOf, refreshSoon } from "./route.js";
import { badge, icon } from "./states.js";
import { toast } from "./toasts.js";

const VERBS = {
  fire: ["Fire", "bolt", "This starts a chain now: the trigger's actions, and all that follows from them."],
  activate: ["Activate", "power", "It fires from now on. Slots that passed while it was off do not fire."],
  deactivate: ["Deactivate", "barred", "It stops firing. What it has started goes on."],
  stop: ["Stop", "square", "Its pods are ended. A stopped chain fires only its final triggers; a stopped run, what watches for that."],
  retry: ["Retry", "play", "This starts a new chain from today's definitions. Successes are kept."],
  pause: ["Pause", "bars", "Its run is stopped, and no other starts until it is resumed."],
  resume: ["Resume", "play", "A run starts, and another whenever one ends."],
  run: ["Run now", "play", "This starts one run. It fires no triggers."],
  restart: ["Restart", "play", "A new run replaces the current one, if there is one, and backoff is reset."],
};
const MOST_NAMED = 8;
const PRIMARY = ["fire", "retry", "resume", "run"];

export function button(action, view) {
  const [label, shape] = VERBS[action.verb];
  const primary = action === view.buttons.find((each) => PRIMARY.includes(each.verb));
  const attributes = { key: action.verb, class: primary && "primary", onclick: () => new Question(action).open() };
  return h("button", attributes, icon(shape), label, action.kind !== view.kind && ` ${action.kind}`);
}

function readArguments(text) {
  const found = new Map();
  for (const line of text.split("\n").filter((each) => each.trim())) {
    const [, key, value] = line.match(/^\s*([^=\s]+)\s*=(.*)$/) ?? [];
    if (!key) throw new Error(`Write each argument as KEY=VALUE, not "${line}".`);
    if (found.has(key)) throw new Error(`The argument ${key} is given twice.`);
    found.set(key, value);
  }
  return Object.fromEntries(found);
}

class Question {
  #dialog = document.getElementById("dialog");
  #choices = new Map();
  #steps = [];
  #warnings = [];
  #simulations = 0;
  #problem = "";
  #busy = false;
  static #current;

  constructor(action) {
    this.action = action;
  }

  open() {
    Question.#current = this;
    render(this.#dialog);
    this.#draw();
    this.#dialog.showModal();
    if (this.action.verb === "retry") this.#simulate();
  }

  get #isShown() {
    return Question.#current === this && this.#dialog.open;
  }

  #send(verb) {
    const fields = new FormData(this.#dialog.querySelector("form"));
    const chosen = (choice) => [...this.#choices].filter(([, each]) => each === choice).map(([step]) => step);
    return post([verb, this.action.kind, this.action.name], {
      arguments: readArguments(fields.get("arguments") ?? ""),
      scheduledTime: fields.get("time") || undefined,
      again: chosen("again"),
      skip: chosen("skip"),
    });
  }

  async #simulate() {
    const simulation = ++this.#simulations;
    try {
      const { steps, warnings } = await this.#send("simulate");
      if (simulation === this.#simulations) [this.#steps, this.#warnings, this.#problem] = [steps, warnings, ""];
    } catch (error) {
      if (simulation === this.#simulations) this.#problem = error.message;
    }
    if (this.#isShown) this.#draw();
  }

  async #submit(event) {
    event.preventDefault();
    if (this.#busy) return;
    [this.#busy, this.#problem] = [true, ""];
    this.#simulations++;
    this.#draw();
    try {
      const { said, warnings, open } = await this.#send(this.action.verb);
      toast(said);
      for (const warning of warnings) toast(warning, "warn");
      if (!this.#isShown) return;
      this.#dialog.close();
      if (open) location.hash = hrefOf(open);
      refreshSoon();
    } catch (error) {
      [this.#busy, this.#problem] = [false, error.message];
      if (this.#isShown) this.#draw();
      else toast(error.message, "bad");
    }
  }

  #stepRow({ name, state }) {
    const choose = (event) => {
      this.#choices.set(name, event.target.value);
      this.#simulate();
    };
    const options = Object.entries({ "": "As needed", again: "Run again", skip: "Skip" }).map(([value, label]) =>
      h("option", { value, selected: value === this.#choices.get(name) }, label));
    return h("li", { key: name }, h("span.name", name), badge(state), h("select", { "aria-label": `Step ${name}`, onchange: choose }, options));
  }

  #draw() {
    const { verb, kind, name } = this.action;
    const [label, , consequence] = VERBS[verb];
    const running = this.#steps.filter((step) => step.state === "RUN").map((step) => step.name);
    const takesArguments = ["fire", "retry"].includes(verb) || (verb === "run" && kind === "job");
    render(this.#dialog, h("form", { onsubmit: (event) => this.#submit(event) },
      h("h2", { id: "dialog-title" }, `${verb === "run" ? "Run" : label} ${name}?`),
      h("p.faint", consequence),
      running.length > 0 && h("p", h("strong", `${running.length} to run: `), running.slice(0, MOST_NAMED).join(", "), running.length > MOST_NAMED && ", …"),
      this.#steps.length > 0 && h("ul.retried-steps", this.#steps.map((step) => this.#stepRow(step))),
      takesArguments && h("label", "Arguments, if any", h("textarea", { name: "arguments", rows: 2, placeholder: "KEY=VALUE, one a line", spellcheck: "false" })),
      verb === "fire" && h("label", "Scheduled time in the trigger's zone, if not now", h("input", { name: "time", type: "datetime-local" })),
      this.#problem ? notice("bad", this.#problem) : this.#warnings.map((text) => notice("warn", text)),
      h("div.buttons",
        h("button", { type: "button", onclick: () => this.#dialog.close() }, "Cancel"),
        h("button.primary", { type: "submit", "aria-disabled": String(this.#busy) }, this.#busy ? "Working…" : label),
      ),
    ));
  }
}
