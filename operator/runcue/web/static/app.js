// Asks the server for the current view every second, and draws it. Recovery is only the next answer.

import { get, takeToken } from "./api.js";
import { dependenciesPage } from "./dependencies.js";
import { detailPage } from "./detail.js";
import { render } from "./dom.js";
import { applyTheme, framed } from "./frame.js";
import { onKey } from "./keys.js";
import { listPage } from "./list.js";
import { namespacesPage } from "./namespaces.js";
import { keepingFocus, rememberPlace, restorePlace } from "./place.js";
import { KINDS, currentRoute, hrefOf } from "./route.js";
import { signInPage } from "./sign-in.js";
import { useWords } from "./states.js";

const POLL_MS = 1000;
const SILENCE_MS = 5000;
const SILENT = "The dashboard's server has stopped answering.";

let shown = { route: currentRoute() };
let latestRequest = 0;
let timer, watchdog;

function pageFor({ kind, name, query }) {
  if (kind === "dependencies") return [dependenciesPage, ["dependencies"], {}];
  if (kind === "namespaces") return [namespacesPage, ["namespaces"], {}];
  return name ? [detailPage, ["detail", kind, name], query] : [listPage, ["list"], { ...query, kind }];
}

/** What the person may no longer see is taken off the screen. After any other failure, it stays and turns grey. */
function failure({ message, signIn, isRefusal }) {
  if (isRefusal) document.getElementById("dialog").close();
  return { problem: message, signIn, ...(isRefusal && { frame: undefined, view: undefined }) };
}

async function refresh() {
  clearTimeout(timer);
  takeToken();
  const [request, route] = [++latestRequest, currentRoute()];
  const [, path, query] = pageFor(route);
  watchdog ??= setTimeout(() => draw({ ...shown, problem: SILENT }), SILENCE_MS);
  const answer = await get(path, query).catch(failure);
  if (request !== latestRequest) return;
  watchdog = clearTimeout(watchdog);
  if (!document.hidden) timer = setTimeout(refresh, POLL_MS);

  const moved = hrefOf(route) !== hrefOf(shown.route);
  const choseALog = ["run", "attempt", "task"].some((key) => route.query[key] !== shown.route.query[key]);
  shown = { frame: shown.frame, view: moved ? undefined : shown.view, ...answer, route };
  draw(shown);
  if (moved) restorePlace();
  else if (choseALog) document.querySelector(".card:has(run-log)")?.scrollIntoView({ block: "nearest" });
  dispatchEvent(new Event("drawn"));
}

function draw({ route, frame, view, problem, signIn }) {
  if (frame) useWords(frame.stateWords);
  const ready = frame?.loaded && view !== undefined;
  const page = ready && (frame.namespace ? pageFor(route)[0] : namespacesPage)(view, route, frame);
  keepingFocus(() => render(document.getElementById("app"), signIn ? signInPage(signIn, problem) : framed(page, route, frame, problem)));
  document.title = [route.name || KINDS[route.kind]?.many, frame?.namespace, "Runcue"].filter(Boolean).join(" · ");
}

applyTheme();
addEventListener("keydown", onKey);
addEventListener("click", rememberPlace);
for (const event of ["hashchange", "refresh", "visibilitychange"]) addEventListener(event, refresh);
refresh();
