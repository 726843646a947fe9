// The items of a step with forEach: the counts first, and then by name those that need a look.

import { h } from "./dom.js";
import { card, count, table } from "./parts.js";
import { hrefOf } from "./route.js";
import { badge, icon, lookOf } from "./states.js";

export function itemsCard({ name, total, counts, items, unnamed }, chain) {
  const looks = counts.map((each) => ({ ...each, ...lookOf(each.state) }));
  const toLog = (item) => (item.run ? h("a", { href: hrefOf(chain, { run: item.run }) }, item.name) : item.name);
  return card(`Items of ${name}`, h("span.faint", total ? `${count(total)} in all` : "Its list is empty."),
    total > 0 && [
      h("p.legend", looks.map((each) => h("span.badge", { class: each.tone }, icon(each.shape), `${count(each.count)} ${each.word.toLowerCase()}`))),
      h("div.meter.shares", looks.map((each) => h("div", { key: each.state, class: each.tone, style: { flexGrow: each.count } }))),
    ],
    items.length > 0 && table({
      Item: (item) => h("span.name", toLog(item)),
      State: (item) => badge(item.state),
      Why: (item) => h("span.wraps", item.note),
    }, items),
    unnamed > 0 && h("p.foot", `${count(unnamed)} more did not succeed.`),
  );
}
