// The address holds all that is being looked at: ?namespace=NS#/KIND/NAME?QUERY.

/** Choosing another namespace loads the page again, so every link within a page keeps this one. */
export const NAMESPACE = new URLSearchParams(location.search).get("namespace") ?? "";

export const KINDS = {
  trigger: { one: "Trigger", many: "Triggers" },
  continuousjob: { one: "Continuous job", many: "Continuous jobs" },
  job: { one: "Job", many: "Jobs" },
  crawler: { one: "Crawler", many: "Crawlers" },
  pool: { one: "Pool", many: "Pools" },
  chain: { one: "Chain", many: "Chains" },
  run: { one: "Run", many: "Runs" },
  table: { one: "Table", many: "Catalogue" },
  dependencies: { many: "Dependencies" },
  namespaces: { many: "All namespaces" },
};

export function currentRoute() {
  const [path, search] = location.hash.split("?");
  const [, kind = "", name = ""] = path.split("/");
  const query = Object.fromEntries(new URLSearchParams(search));
  return Object.hasOwn(KINDS, kind) ? { kind, name, query } : { kind: "", name: "", query };
}

export function hrefOf({ kind, name, namespace }, query = {}) {
  const search = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  const elsewhere = namespace ? `?${new URLSearchParams({ namespace })}` : "";
  return `${elsewhere}#/${[kind, name].filter(Boolean).join("/")}${search && `?${search}`}`;
}

/** Changes the query without adding to the browser's history. */
export function refine(changes) {
  const route = currentRoute();
  history.replaceState(history.state, "", hrefOf(route, { ...route.query, ...changes }));
  refreshSoon();
}

export function refreshSoon() {
  dispatchEvent(new Event("refresh"));
}
