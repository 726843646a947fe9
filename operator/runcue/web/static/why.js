// <why-panel kind name about>: what `runcue why` says. It asks again when `about` changes, and now and then.

import { get } from "./api.js";
import { h, render } from "./dom.js";
import { copyButton, notice } from "./parts.js";
import { KINDS, hrefOf } from "./route.js";

const AGAIN_MS = 10_000;
const DEEPEST_INDENT = 6;

function observation({ depth, subject, text }) {
  const [, namespace, kind, name] = subject.match(/^(?:namespace (\S+): )?([a-z]+)\/([^/\s]+)$/) ?? [];
  const [first, ...more] = text.trim().split("\n");
  return h("li", { class: depth > 0 && "follows", style: { marginLeft: `${20 * Math.min(depth, DEEPEST_INDENT)}px` } },
    KINDS[kind] ? h("a", { href: hrefOf({ namespace, kind, name }) }, subject) : h("strong", subject),
    " ",
    first,
    more.length > 0 && h("pre", more.join("\n")),
  );
}

const suggestion = ({ purpose, command }) => h("li", h("span.faint", purpose), h("div", h("code", command), copyButton(command)));

class WhyPanel extends HTMLElement {
  static observedAttributes = ["about"];
  #latestRequest = 0;
  #timer;

  connectedCallback() {
    render(this, h("p.faint", "Looking for the cause…"));
    this.#ask();
  }

  attributeChangedCallback() {
    if (this.isConnected) this.#ask();
  }

  async #ask() {
    clearTimeout(this.#timer);
    if (!this.isConnected) return;
    const request = ++this.#latestRequest;
    const path = ["why", this.getAttribute("kind"), this.getAttribute("name")];
    const shown = document.hidden ? null : await get(path).then(
      ({ clues, remedies }) => [
        h("ol.observations", clues.map(observation)),
        h("ul.suggestions", remedies.length ? remedies.map(suggestion) : h("li.faint", "There is nothing to repair.")),
      ],
      (error) => notice("warn", error.message),
    );
    if (request !== this.#latestRequest) return;
    if (shown) render(this, shown);
    this.#timer = setTimeout(() => this.#ask(), shown ? AGAIN_MS : 1000);
  }
}

customElements.define("why-panel", WhyPanel);
