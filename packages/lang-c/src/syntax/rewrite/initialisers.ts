/** Outlines initialisers, with every form of designator written the standard way. */
import { hidesComma } from "./ambiguity.ts";
import { expression, macroUse } from "./expressions.ts";
import type { Rewriter } from "./rewriter.ts";

export function initialiser(r: Rewriter): void {
  if (r.text() !== "{") {
    expression(r, false);
    return;
  }
  r.enter();
  r.take("{");
  for (let isFirst = true; r.text() !== "}"; isFirst = false) {
    if (hidesComma(r, isFirst)) {
      macroUse(r, r.text(r.position + 1) === "(");
      r.append(",");
      continue;
    }
    designators(r);
    initialiser(r);
    if (r.accept(",")) continue;
    // Each arm of an `#if` may hold a whole list, with no comma at its end.
    if (r.token().arm === r.token(r.position - 1).arm || r.text() === "}") break;
    r.append(",");
  }
  r.expect("}");
  r.leave();
}

function designators(r: Rewriter): void {
  if (r.text(r.position + 1) === ":" && r.isName()) {
    r.write(".", r.token());
    r.take("x");
    r.take("=");
    return;
  }
  const start = r.position;
  for (;;) {
    if (r.accept(".")) r.expectName();
    else if (r.accept("[")) {
      expression(r, false);
      if (r.accept("...")) expression(r, false);
      r.expect("]");
    } else break;
  }
  if (r.position > start && !r.accept("=")) r.append("=");
}
