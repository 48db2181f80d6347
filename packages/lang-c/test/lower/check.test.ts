/** What `checkUnit` makes of the parts of a unit that only a language with includes and types has. */
import { checkUnit, SPAN_WIDTH, SpanColumn, type Unit } from "@dtg/core";
import { expect, test } from "vitest";
import { lower } from "./support.ts";

const HEADER = `${"\n".repeat(50)}#define NEXT(x) (x + 1)\nstatic inline int twice(int n) { return n + n; }\n`;
const SOURCE = '#include "a.h"\nstruct s { int x; };\nint f(struct s *p) { return twice(NEXT(p->x)); }\n';

const sound = () => lower(SOURCE, { "a.h": HEADER }) as Unit & Required<Pick<Unit, "origins" | "typing">>;

test("spans may lie in a header that is longer than the file", () => {
  expect(checkUnit(sound())).toEqual([]);
});

test.each<[string, (unit: ReturnType<typeof sound>) => unknown]>([
  ["is malformed", ({ spans, origins }) => spans.set([40], origins.file.indexOf(0) * SPAN_WIDTH + SpanColumn.endLine)],
  ["lies in no file", ({ origins }) => origins.file.set([9])],
  ["the definition of span 0", ({ origins }) => origins.definition.set([9999])],
  ["origins do not cover", ({ origins }) => Object.assign(origins, { definition: new Int32Array() })],
  ["the type of instruction 0", ({ typing }) => typing.ofInstruction.set([9999])],
  ["typing does not cover", ({ typing }) => Object.assign(typing, { ofInstruction: new Int32Array() })],
  ["the record of type 0", ({ typing }) => Object.assign(typing.types[0], { record: 9 })],
  ["the record of a field of s", ({ classes }) => Object.assign(classes[0].fields[0], { record: 9 })],
])("reports: %s", (problem, spoil) => {
  const unit = sound();
  spoil(unit);
  expect(checkUnit(unit)).toEqual([expect.stringContaining(problem)]);
});
