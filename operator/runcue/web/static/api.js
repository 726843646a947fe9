// Requests to `runcue ui`. Each failure is an Error whose message can be shown.

const TOKEN = "runcue-token";
const PATIENCE_MS = 60_000;
const NO_SERVER = "Can't reach runcue ui. If it has ended, start it again and open the link that it prints.";

/** Moves the token out of the address, and so out of bookmarks and shared screens. */
export function takeToken() {
  if (!location.hash.startsWith("#token=")) return;
  localStorage.setItem(TOKEN, location.hash.slice("#token=".length));
  history.replaceState(null, "", "#/");
}

async function send(path, query, options) {
  const address = `api/${path.map(encodeURIComponent).join("/")}?${new URLSearchParams(query)}`;
  const headers = { Authorization: `Bearer ${localStorage.getItem(TOKEN)}`, "Content-Type": "application/json" };
  const response = await fetch(address, { ...options, headers }).catch(unreachable);
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  const problem = answer.problem ?? `runcue ui answered ${response.status}. Its terminal may say why.`;
  throw Object.assign(new Error(problem), { mayBeDone: response.status >= 500 });
}

function unreachable() {
  throw Object.assign(new Error(NO_SERVER), { mayBeDone: true });
}

export async function get(path, query = {}) {
  const response = await send(path, query, { signal: AbortSignal.timeout(PATIENCE_MS) });
  return response.json().catch(unreachable);
}

export async function post(path, form) {
  const response = await send(path, {}, { method: "POST", body: JSON.stringify(form), signal: AbortSignal.timeout(PATIENCE_MS) });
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
