// What came of the latest button. It says only what has happened, which can't become false. The page says the rest.

import { h, render } from "./dom.js";

const SHOWN_MS = 5000;
let timer;

const show = (...content) => render(document.getElementById("toasts"), content);

/** It replaces the one before. A failure stays until it is dismissed. */
export function toast(text, tone = "good") {
  clearTimeout(timer);
  show(h("p.toast", { class: tone }, h("span", text), h("button.small", { onclick: () => show() }, "Dismiss")));
  if (tone !== "bad") timer = setTimeout(show, SHOWN_MS);
}
