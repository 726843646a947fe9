// Requests to the dashboard's server. Each failure is an Error whose message can be shown.

import { NAMESPACE } from "./route.js";

const TOKEN = "runcue-token";
const PATIENCE_MS = 60_000;
const NO_SERVER = "Can't reach the dashboard's server.";
const RESTART = "If runcue ui has ended, start it again and open the link that it prints.";

/** Moves the token of `runcue ui` out of the address, and so out of bookmarks and shared screens. */
export function takeToken() {
  if (!location.hash.startsWith("#token=")) return;
  localStorage.setItem(TOKEN, location.hash.slice("#token=".length));
  history.replaceState(null, "", "#/");
}

/** Only `runcue ui` has a token. The shared dashboard has a cookie. */
export const hasToken = () => Boolean(localStorage.getItem(TOKEN));

async function send(path, query, options) {
  const address = `api/${path.map(encodeURIComponent).join("/")}?${new URLSearchParams({ ...query, namespace: NAMESPACE })}`;
  const token = localStorage.getItem(TOKEN);
  const headers = { "X-Requested-With": "runcue", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(address, { ...options, headers }).catch(unreachable);
  if (response.ok) return response;
  const { problem, signIn } = await response.json().catch(() => ({}));
  const error = new Error(problem ?? `The dashboard's server answered ${response.status}. Its log may say why.`);
  throw Object.assign(error, { signIn, isRefusal: [401, 403].includes(response.status), mayBeDone: response.status >= 500 });
}

function unreachable() {
  throw Object.assign(new Error(hasToken() ? `${NO_SERVER} ${RESTART}` : NO_SERVER), { mayBeDone: true });
}

export async function get(path, query = {}) {
  const response = await send(path, query, { signal: AbortSignal.timeout(PATIENCE_MS) });
  return response.json().catch(unreachable);
}

export async function post(path, form) {
  const response = await send(path, {}, { method: "POST", body: typeof form === "string" ? form : JSON.stringify(form), signal: AbortSignal.timeout(PATIENCE_MS) });
  return response.json().catch(unreachable);
}

/** Yields a JSON object for each line. The caller must leave at the last one: an end before that is a failure. */
export async function* stream(path, query, signal) {
  const response = await send(path, query, { signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) unreachable();
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}
