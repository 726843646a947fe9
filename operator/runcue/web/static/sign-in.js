// Signing in to the shared dashboard, and out of it.

import { post } from "./api.js";
import { h } from "./dom.js";
import { notice } from "./parts.js";
import { refreshSoon } from "./route.js";
import { toast } from "./toasts.js";

let refusal = "";

async function withToken(event) {
  event.preventDefault();
  try {
    await post(["sign-in"], new FormData(event.target).get("token"));
    location.reload();
  } catch (error) {
    refusal = error.message;
    refreshSoon();
  }
}

export function signInPage({ oidc, token }, problem) {
  const page = new URLSearchParams({ page: location.search + location.hash });
  return h("main.sign-in", { tabindex: -1 }, h("section.card",
    h("h1.brand", h("img", { src: "logo.svg", alt: "", width: 26, height: 26 }), "Sign in to Runcue"),
    (refusal || problem) && notice(refusal ? "bad" : "warn", refusal || problem),
    oidc && h("button.primary", { onclick: () => location.assign(`auth/start?${page}`) }, "Sign in with your organisation"),
    token && h("form", { onsubmit: withToken },
      h("label", "Kubernetes token", h("input", { name: "token", type: "password", required: true, autocomplete: "off" })),
      h("button", { class: !oidc && "primary" }, "Sign in with a token"),
      h("p.faint", "For a service account, ", h("code", "kubectl create token NAME -n NAMESPACE"), " prints one."),
    ),
  ));
}

export function signOutButton(user) {
  const signOut = () => post(["sign-out"], {}).then(() => location.assign("./"), (error) => toast(error.message, "bad"));
  return h("div.user", h("span.faint", user), h("button.small", { onclick: signOut }, "Sign out"));
}
