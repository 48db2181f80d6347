/**
 * Generates small Python programs that always end and never fail.
 *
 * Every function has the same variables, and each variable keeps one kind of value: `x`, `y`, `z` and the global `g`
 * are text, `p`, `q` and the global `shared` boxes, `u` and `v` lists of at least two texts, `d` and `e` dicts with the
 * keys "a" and "b", and `h` a function of one text. So any piece fits anywhere. A function calls only earlier ones.
 */
import fc from "fast-check";
import { type Code, code, indented, oneOf, weighted } from "./templates.ts";

const PRELUDE = `import random

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def flag():
    return random.random() < 0.5

class Failure(Exception):
    pass

class Refusal(Failure):
    pass

class Box:
    def __init__(self, a, b):
        self.a = a
        self.b = b
        self.link = self
    def get(self):
        return self.a
    def put(self, item):
        self.a = item
        return self
    @property
    def c(self):
        return self.b
    @c.setter
    def c(self, item):
        self.b = item
    def __enter__(self):
        return self.link
    def __exit__(self, kind, error, traceback):
        self.b = self.a
        return flag()
    def __repr__(self):
        return self.a + self.b

class Crate(Box):
    def get(self):
        return self.b
    def put(self, item):
        self.b = self.a
        return super().put(item)

def passing(function):
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)
    return wrapper

g = "safe"
shared = Box("safe", "safe")
`;

const local = oneOf("x", "y", "z");
const boxName = oneOf("p", "q");
const listName = oneOf("u", "v");
const dictName = oneOf("d", "e");
const member = oneOf("a", "b", "c");
const key = oneOf('"a"', '"b"', '"a" if flag() else "b"');
const index = oneOf("0", "1", "-1", "int(flag())");
const condition = oneOf("flag()", "flag()", "not flag()", "True", "False", 'x == "safe"', "p is q", "rest");
const knownBox = oneOf("p", "q", "p", "q", "p.link", "q.link", "shared");

const place = fc.oneof(
  weighted(3, local),
  weighted(1, oneOf("g")),
  weighted(3, code`${knownBox}.${member}`),
  weighted(1, code`${listName}[${index}]`),
  weighted(1, code`${dictName}[${key}]`),
);

const atom = fc.oneof(
  weighted(6, place),
  weighted(2, oneOf('"safe"')),
  weighted(3, oneOf("source()")),
  weighted(1, oneOf('(rest[0] if rest else "safe")', 'extra.get("k", "safe")')),
);

const box = fc.oneof(
  weighted(3, knownBox),
  weighted(2, code`${oneOf("Box", "Crate")}(${atom}, ${atom})`),
  weighted(1, code`(${knownBox} if flag() else ${knownBox})`),
  weighted(1, code`${knownBox}.put(${atom})`),
  weighted(1, code`[${knownBox}, ${knownBox}][${index}]`),
);

// Slices keep what doubles in a loop from growing without bound.
const list = fc.oneof(
  weighted(3, listName),
  weighted(2, code`[${atom}, ${atom}]`),
  weighted(1, code`list(${listName})`),
  weighted(1, code`[${atom}, *${listName}]`),
  weighted(1, code`(${listName} + ${listName})[1:4]`),
  weighted(1, code`[item for item in ${listName}]`),
  weighted(1, code`list(${dictName}.values())`),
);

const dict = fc.oneof(
  weighted(3, dictName),
  weighted(2, code`{"a": ${atom}, "b": ${atom}}`),
  weighted(1, code`{**${dictName}, ${key}: ${atom}}`),
  weighted(1, code`dict(${dictName}, b=${atom})`),
  weighted(1, code`{name: item for name, item in ${dictName}.items()}`),
);

const simpleText = fc.oneof(
  weighted(8, atom),
  weighted(1, code`(${atom} + ${atom})[:16]`),
  weighted(1, code`f"{${local}}"`),
  weighted(1, code`(${atom} if ${condition} else ${atom})`),
  weighted(1, code`(${atom} ${oneOf("and", "or")} ${atom})`),
  weighted(1, code`${knownBox}.get()`),
  weighted(1, code`getattr(${knownBox}, ${key})`),
  weighted(1, code`${dictName}.get(${key}, ${atom})`),
);

const optionalArguments = fc.oneof(
  oneOf("", ", *rest, **extra"),
  code`, ${atom}`,
  code`, ${atom}, ${atom}`,
  code`, ${oneOf("y", "z", "k")}=${atom}`,
  code`, *${listName}`,
  code`, **{"${oneOf("y", "z", "k")}": ${atom}}`,
);

const argumentList = code`(${atom}, ${box}, ${list}, ${dict}${optionalArguments})`;

const mutation = fc.oneof(
  code`${listName}.append(${atom})`,
  code`${listName}.insert(0, ${atom})`,
  code`${listName} += [${atom}]`,
  code`${listName}.${oneOf("reverse", "sort")}()`,
  code`u.append(${atom})\n${local} = u.pop(${oneOf("", "0")})`,
  code`${dictName}.update(${dict})`,
  code`${dictName}.setdefault(${key}, ${atom})`,
  code`${knownBox}.put(${atom})`,
  code`setattr(${knownBox}, ${key}, ${atom})`,
);

const rebinding = fc.oneof(
  weighted(3, code`${fc.oneof(boxName, knownBox)} = ${box}`),
  weighted(1, code`${listName} = ${list}`),
  weighted(1, code`${dictName} = ${dict}`),
  weighted(1, code`${place}, ${place} = ${atom}, ${atom}`),
  weighted(1, code`${place}, *_, ${place} = ${list}`),
);

const closure = fc.oneof(
  code`h = lambda item: ${fc.oneof(oneOf("item"), simpleText)}`,
  code`h = lambda item, held=${atom}: held`,
  code`def h(item):\n    nonlocal x, y, z\n    global g\n    ${place} = item\n    return ${simpleText}`,
);

const sink = code`sink(${fc.oneof(weighted(6, place), weighted(1, oneOf("p", "q", "u", "v", "d", "e")))})`;

/** What a function may call: the plain functions and the generators defined before it. */
interface Callees {
  readonly functions: readonly string[];
  readonly generators: readonly string[];
}

function block(callees: Callees, depth: number, ...extras: Code[]): Code {
  const calls = callees.functions.map((name) => weighted(3, code`${name}${argumentList}`));
  const text = fc.oneof(weighted(6, simpleText), weighted(1, code`h(${atom})`), ...calls);
  const choices = [
    weighted(8, code`${place} = ${text}`),
    weighted(5, sink),
    weighted(4, rebinding),
    weighted(3, mutation),
    weighted(1, closure),
    ...extras.map((extra) => weighted(2, extra)),
  ];
  if (depth > 0) choices.push(weighted(6, compound(callees, depth - 1, extras)));
  return fc
    .array(fc.oneof(...choices), { minLength: depth + 1, maxLength: 2 * depth + 2 })
    .map((statements) => statements.join("\n"));
}

function compound(callees: Callees, depth: number, extras: readonly Code[]): Code {
  const body = (...more: Code[]) => block(callees, depth, ...extras, ...more).map(indented);
  const plain = body();
  const loop = body(code`if flag():\n    ${oneOf("break", "continue")}`);
  const failure = oneOf("Failure", "Refusal");
  const raising = body(code`if flag():\n    raise ${failure}(${atom})`);
  return fc.oneof(
    code`if ${condition}:\n${plain}`,
    code`if ${condition}:\n${plain}\nelse:\n${plain}`,
    code`for _ in range(2):\n${loop}`,
    code`for ${local} in ${listName}[:2]:\n${loop}\nelse:\n${plain}`,
    code`while flag() and flag():\n${loop}`,
    code`try:\n${raising}\nexcept ${failure} as error:\n    ${place} = error.args[0]\n${plain}`,
    code`try:\n${raising}\nfinally:\n${plain}`,
    code`with ${box} as ${boxName}:\n${raising}`,
    code`if flag():\n    return ${simpleText}`,
    ...callees.generators.map((name) => code`for ${local} in ${name}${argumentList}:\n${loop}`),
  );
}

const LOCALS = `global g, shared
q, v, e, h = Box("safe", "safe"), ["safe", "safe"], {"a": "safe", "b": "safe"}, lambda item: item`;

function definition(name: string, body: Code): Code {
  const whole = code`${LOCALS}\n${body}\nreturn ${simpleText}`.map(indented);
  const decorator = oneOf("", "", "@passing\n");
  return code`${decorator}def ${name}(x, p, u, d, /, y="safe", *rest, z="safe", **extra):\n${whole}\n`;
}

/** Whatever `main` did, its effect on each place is looked at. */
const FINAL_SINKS = 'x y z g p.a p.b q.a q.b p.link.a shared.a shared.b u[0] u[-1] v[1] d["a"] d["b"] e["a"]'
  .split(" ")
  .map((each) => `sink(${each})`)
  .join("\n");

const produce = code`yield ${simpleText}`;

export const programs: Code = code`${PRELUDE}
${definition("leaf", block({ functions: [], generators: [] }, 1))}
${definition("produce", code`${block({ functions: ["leaf"], generators: [] }, 1, produce)}\n${produce}`)}
${definition("middle", block({ functions: ["leaf"], generators: ["produce"] }, 1))}
${definition("main", code`${place} = source()\n${block({ functions: ["leaf", "middle"], generators: ["produce"] }, 2)}\n${FINAL_SINKS}`)}
try:
    main("safe", Box("safe", "safe"), ["safe", "safe"], {"a": "safe", "b": "safe"})
except Failure as error:
    sink(error.args[0])
`;
