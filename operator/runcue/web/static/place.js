// Keeps the person's place: the scroll position and the focus, through Back and through buttons that vanish.

const main = () => document.querySelector("main");

// The page is drawn only once the server has answered, which is too late for the browser's own restoring.
history.scrollRestoration = "manual";

/** Stores the place in the history entry that a link is about to leave. */
export function rememberPlace(event) {
  const link = event.target.closest?.("a[href]");
  if (link) history.replaceState({ top: scrollY, href: link.getAttribute("href") }, "");
}

export function restorePlace() {
  const { top = 0, href } = history.state ?? {};
  const link = [...main().querySelectorAll("a[href]:not([tabindex])")].find((each) => each.getAttribute("href") === href);
  (link ?? main()).focus({ preventScroll: true });
  scrollTo(0, top);
}

/** If drawing removes the focused element, as when Pause becomes Resume, the one in its place gets the focus. */
export function keepingFocus(draw) {
  const focused = document.activeElement;
  const [parent, index] = [focused.parentElement, [...focused.parentElement.children].indexOf(focused)];
  draw();
  if (focused.isConnected) return;
  const successor = parent.isConnected && (parent.children[index] ?? parent.lastElementChild);
  (successor && successor.matches("a, button") ? successor : main()).focus({ preventScroll: true });
}
