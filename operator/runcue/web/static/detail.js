// The page of one object: a card for each part that the server sent.

import { backoffCard } from "./backoff.js";
import { button } from "./buttons.js";
import { h } from "./dom.js";
import { graphCard } from "./graph.js";
import { REQUEST_COLUMNS } from "./list.js";
import "./log.js";
import { card, copyButton, count, linkTo, size, table, toggle } from "./parts.js";
import { KINDS, hrefOf, refine } from "./route.js";
import { badge } from "./states.js";
import { timelineCard } from "./timeline.js";
import { elapsed, exact } from "./times.js";
import "./why.js";

const ENGINES = { duckdb: "DuckDB", trino: "Trino", spark: "Spark" };
const NEEDS_EXPLAINING = ["WAITING", "STOPPED", "CANCELLED", "ACTIVATING"];

export function detailPage(view, { kind, name, query }, frame) {
  if (!view) {
    const what = `${KINDS[kind].one.toLowerCase()} named ${name}`;
    return h("p.empty", `No ${what} can be seen in namespace ${frame.namespace}. It may have been deleted or pruned.`);
  }
  const troubled = view.group === "trouble" || NEEDS_EXPLAINING.includes(view.state);
  const explained = troubled || Boolean(query.why);
  const shownRun = query.run ?? view.log;
  return [
    heading(view, !troubled && h("button", { "aria-pressed": String(explained), onclick: () => refine({ why: explained ? "" : "1" }) }, "Why?")),
    facts(view.facts),
    view.backoff && backoffCard(view),
    explained && card("Why", null, h("why-panel", { kind, name, about: [view.state, view.note, view.message].join() })),
    view.graph && graphCard(view, shownRun, query),
    shownRun && logCard(view, shownRun, query),
    view.steps && timelineCard(view, shownRun),
    view.attempts?.length > 0 && attemptsCard(view),
    view.triggers?.length > 1 && card("Triggers", null, table({ Trigger: linkTo, State: state, Why: (row) => row.note }, view.triggers)),
    view.schema && tableCards(view, query),
    Object.entries(view.values ?? {}).map(valuesCard),
    view.history && historyCard(view),
  ];
}

const state = (row) => badge(row.state);

function heading(view, whyButton) {
  return h("header.title",
    h("div",
      h("a.crumb", { href: hrefOf({ kind: view.kind }) }, KINDS[view.kind].many),
      h("div.headline", h("h1", view.title ?? view.name), badge(view.state), h("span.faint", elapsed(view))),
      view.message && h("p.message", view.message.split("\n")[0]),
    ),
    h("div.buttons", whyButton, view.buttons.map((each) => button(each, view))),
  );
}

function factValue(value) {
  if (Array.isArray(value)) return value.map((target, index) => [index > 0 && ", ", linkTo(target)]);
  if (value.time) return exact(value.time);
  if (value.bytes) return size(value.bytes);
  return typeof value === "number" ? count(value) : value;
}

function facts(pairs) {
  return h("dl.facts", pairs.map(([label, value]) => h("div", h("dt", label), h("dd", factValue(value)))));
}

function logCard(view, run, { attempt, task }) {
  const source = { key: [run, attempt, task].join(), run, attempt, task };
  const aside = [
    view.kind !== "run" && linkTo({ kind: "run", name: run }),
    attempt && h("button.small", { onclick: () => refine({ attempt: "", task: "", run: "" }) }, `Attempt ${attempt}: show the latest`),
  ];
  return card("Log", aside, h("run-log", source));
}

function attemptsCard(view) {
  const toLog = ({ number, task }) => hrefOf(view, { attempt: number, task, run: view.kind !== "run" && view.log });
  return card("Attempts", null, table({
    Attempt: (row) => [h("a", { href: toLog(row) }, `${row.task} #${row.number}`), row.note && h("span.note", { title: row.note }, row.note)],
    State: state,
    "Exit code": (row) => row.exitCode,
    Started: (row) => exact(row.start),
    Took: elapsed,
    Pod: (row) => row.pod,
    Node: (row) => row.node,
  }, view.attempts));
}

function valuesCard([title, values]) {
  const pairs = Object.entries(values).map(([key, value]) => [h("dt", key), h("dd", value)]);
  return pairs.length > 0 && card(title, null, h("dl.values", pairs));
}

function historyCard({ history, older, kind, name }) {
  if (kind === "pool") return history.length > 0 && card("Runs that hold a place, or are next", null, table(REQUEST_COLUMNS, history));
  const all = hrefOf({ kind: kind === "trigger" ? "chain" : "run" }, { q: history[0]?.about.split(" · ")[0] ?? name });
  return card("History", older > 0 && h("a", { href: all }, `${count(older)} older`),
    history.length ? table(REQUEST_COLUMNS, history) : h("p.empty", "It has not run yet, or its history has been pruned."));
}

function tableCards({ schema, changes, ddl }, { engine }) {
  const chosen = Object.hasOwn(ENGINES, engine) ? engine : "duckdb";
  const engines = Object.entries(ENGINES).map(([key, label]) => toggle(label, key === chosen, () => refine({ engine: key })));
  return [
    card("Columns", null, table({
      Name: (row) => row.name,
      Type: (row) => h("code", row.type),
      Role: (row) => row.partitionKey && "Partition key",
    }, schema)),
    card("SQL", [h("div.segments", engines), copyButton(ddl[chosen])], h("pre.sql", ddl[chosen])),
    changes.length > 0 && card("Schema changes", null, table({ When: (row) => exact(row.time), What: (row) => row.message }, changes)),
  ];
}
