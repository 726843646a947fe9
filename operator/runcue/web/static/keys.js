// Shortcuts. Everything can also be reached with Tab.

import { refreshSoon } from "./route.js";

export function onKey(event) {
  const typing = event.target.closest("input, textarea, select, dialog");
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.type === "search" && ["ArrowDown", "Enter"].includes(event.key)) goToResults(event);
  else if (typing) return;
  else if (event.key === "j") moveInList(event, 1);
  else if (event.key === "k") moveInList(event, -1);
  else if (event.key === "/") focus(event, document.querySelector("input[type=search]"));
}

/** The rows on the screen may still be those of the previous search. */
function goToResults(event) {
  event.preventDefault();
  const search = event.target;
  addEventListener("drawn", () => document.activeElement === search && moveInList(event, 1), { once: true });
  refreshSoon();
}

function moveInList(event, by) {
  const links = [...document.querySelectorAll("tbody td:first-child a")];
  focus(event, links[links.indexOf(document.activeElement) + by]);
}

function focus(event, element) {
  if (!element) return;
  event.preventDefault();
  element.focus();
}
