/** Whether a key is meant for the browser. Many keyboards need Alt or AltGr for marks such as `[`. */
export function isShortcut(event: KeyboardEvent): boolean {
  if (event.getModifierState("AltGraph")) return false;
  return event.ctrlKey || event.metaKey || (event.altKey && !/^\p{P}$/u.test(event.key));
}
