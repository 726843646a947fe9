// A part of a page that reads the cluster and not the cache. It asks again when `about` changes, and now and then.

import { get } from "./api.js";
import { h, render } from "./dom.js";
import { notice } from "./parts.js";

const AGAIN_MS = 10_000;

/** Defines <tag kind name about>. `draw` takes the answer to api/ROUTE/KIND/NAME. */
export function definePanel(tag, route, placeholder, draw) {
  customElements.define(tag, class extends HTMLElement {
    static observedAttributes = ["about"];
    #latestRequest = 0;
    #timer;

    connectedCallback() {
      render(this, h("p.faint", placeholder));
      this.#ask();
    }

    attributeChangedCallback() {
      if (this.isConnected) this.#ask();
    }

    async #ask() {
      clearTimeout(this.#timer);
      if (!this.isConnected) return;
      const request = ++this.#latestRequest;
      const path = [route, this.getAttribute("kind"), this.getAttribute("name")];
      const shown = document.hidden ? null : await get(path, this.hasAttribute("before") ? { before: this.getAttribute("before") } : {}).then(draw, (error) => notice("warn", error.message));
      if (request !== this.#latestRequest) return;
      if (shown) render(this, shown);
      this.#timer = setTimeout(() => this.#ask(), shown ? AGAIN_MS : 1000);
    }
  });
}
