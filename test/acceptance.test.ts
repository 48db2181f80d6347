/** What the graph of two small programs must show, through the public API alone. */
import type { Graph } from "@dtg/sdk";
import { describe, expect, test } from "vitest";
import { graphOf } from "./support/graphs.ts";

const HANDLER = `def tidy(ref):
    ref = str(int(ref))
    assert len(ref) == 4
    return ref

def store(key, body):
    return {key: body}

def handle_order(ref, body):
    key = tidy(ref)
    return store(key, body)
`;

const BOOKING = `class BookingError(Exception):
    def __init__(self, reason, notes):
        super().__init__(reason)
        self.notes = notes

class Desk:
    def no_room_error(self, guest, rooms_seen: int, too_small: int, too_dear: int, closed_wings: set[str]):
        notes = []
        summary = f"{rooms_seen} rooms were considered"
        if too_small > 0:
            summary += f", {too_small} too small"
        if too_dear > 0:
            summary += f", {too_dear} too dear"
        notes.append(summary.strip())
        if closed_wings:
            notes.append("closed: " + ", ".join(closed_wings))
        hint = ""
        if guest.agency and guest.agency_phone:
            hint += f" on {guest.agency_phone}"
        notes.append(f"call the agency{hint}")
        return BookingError(reason=f"no room for {guest.name}", notes=notes)

def book(guest):
    raise Desk().no_room_error(guest, 9, 4, 5, set())
`;

const idsOf = (graph: Graph, selector: string) => graph.select(selector).map(({ id }) => id);

describe("functions are edges", () => {
  const handler = () => graphOf({ "orders.py": HANDLER });

  test("an edge labelled tidy joins ref to key", async () => {
    const graph = await handler();
    const [[from], [to]] = [idsOf(graph, "param:handle_order.ref"), idsOf(graph, "handle_order.key")];
    expect([...graph.edges({ planes: ["call"] })].filter((edge) => edge.to === to)).toMatchObject([
      { from, plane: "call", label: "tidy", source: { line: 1 }, ref: { line: 10 }, confidence: "exact" },
    ]);
  });

  test("inside tidy, ref has two states, the later a str of length 4", async () => {
    expect((await handler()).select("tidy.ref")).toMatchObject([
      { kind: "parameter", type: null, constraints: [] },
      { kind: "local", type: "str", constraints: ["len(ref) == 4"] },
    ]);
  });

  test("ref reaches key, and body does not", async () => {
    const graph = await handler();
    expect(graph.flow({ from: "param:handle_order.ref", to: "handle_order.key" }).verdict).toBe("found");
    expect(graph.flow({ from: "param:handle_order.body", to: "handle_order.key" })).toEqual({
      verdict: "none",
      scope: "program",
      paths: [],
      gaps: [],
    });
  });
});

describe("a method that builds an error", () => {
  const booking = () => graphOf({ "desk.py": BOOKING });

  test("it has its parameters and locals", async () => {
    const nodes = [...(await booking()).nodes()].filter(
      ({ metadata }) => metadata.function === "desk.Desk.no_room_error",
    );
    const named = (wanted: string) =>
      Object.fromEntries(
        nodes.filter(({ kind }) => kind === wanted).map(({ name, type }) => [name.split(".").at(-1), type]),
      );
    expect(named("parameter")).toEqual({
      self: "desk.Desk",
      guest: null,
      rooms_seen: "int",
      too_small: "int",
      too_dear: "int",
      closed_wings: "set[str]",
    });
    expect(named("local")).toEqual({ notes: "list", summary: "str", hint: "str" });
  });

  test.each([
    [11, "summary", ["too_small > 0"]],
    [13, "summary", ["too_dear > 0"]],
    [14, "notes", []],
    [16, "notes", ["closed_wings"]],
    [19, "hint", ["guest.agency and guest.agency_phone"]],
    [20, "notes", []],
  ])("line %i adds to %s under the guard %j", async (line, variable, guard) => {
    const graph = await booking();
    const states = idsOf(graph, `no_room_error.${variable}`);
    const writes = [...graph.edges()].filter(({ to, ref }) => ref.line === line && states.includes(to));
    expect(writes).not.toEqual([]);
    for (const write of writes) expect(write.guard).toEqual(guard);
  });

  test.each([
    ["rooms_seen", "ret:no_room_error", "found"],
    ["rooms_seen", "ret:no_room_error->notes", "found"],
    ["closed_wings", "ret:no_room_error->notes", "found"],
    ["rooms_seen", "arg:BookingError#reason", "none"],
    ["rooms_seen", "no_room_error.hint", "none"],
    ["guest->agency", "ret:no_room_error", "none"],
  ])("%s to %s is %s", async (parameter, to, verdict) => {
    expect((await booking()).flow({ from: `param:no_room_error.${parameter}`, to }).verdict).toBe(verdict);
  });
});
