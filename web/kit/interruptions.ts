/** Calls `release` whenever the page may miss the end of a press: the system, the window or a menu has stepped in. */
export function onInterruption(release: () => void): void {
  for (const type of ["blur", "pagehide", "orientationchange", "beforeprint"]) addEventListener(type, release);
  for (const type of ["visibilitychange", "freeze", "dragstart"]) document.addEventListener(type, release);
  // Last in line, so that it knows whether the menu will really open.
  addEventListener("contextmenu", (event) => event.defaultPrevented || release());
}
