// A continuous job's failures in a row, and the countdown to its next try.

import { h } from "./dom.js";
import { card } from "./parts.js";
import { duration, secondsUntil } from "./times.js";

const figure = (label, value, attributes = {}) => h("div.figure", h("span.faint", label), h("strong", attributes, value));

export function backoffCard({ state, backoff: { tasks, failures, threshold, delay, maxDelay, until } }) {
  const left = until && secondsUntil(until);
  const waited = state === "BACKING_OFF" && until && delay > 0 && Math.min(1, Math.max(0, 1 - left / delay));
  const retriesATask = Object.keys(tasks).length > 0;
  const rule = retriesATask
    ? "A failed task is tried again within its run, after a wait that doubles."
    : `It waits after more than ${threshold} failed runs in a row, and never gives up.`;
  return card("Backoff", h("span.faint", rule),
    h("div.figures",
      until && figure(retriesATask ? "Next attempt" : "Next run", left >= 1 ? `in ${duration(left)}` : "due now", { role: "timer" }),
      Object.entries(tasks).map(([task, count]) => figure(`Failed attempts of ${task} in a row`, count)),
      failures > 0 && figure("Failed runs in a row", failures),
      !retriesATask && delay > 0 && figure("Wait between runs", duration(delay)),
      figure("Longest wait", duration(maxDelay)),
    ),
    typeof waited === "number" && h("div.meter.warn", h("div", { style: { width: `${100 * waited}%` } })),
  );
}
