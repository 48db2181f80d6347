/** The `@name(…)` forms of Python's models. docs/models.md describes each. */
import {
  type HeapObject,
  type Intrinsic,
  isDecoration,
  isVague,
  NEARBY,
  NONE,
  Phase,
  type Ref,
  type Site,
  Step,
  typeOf,
  UNKNOWN,
  WIDENED,
} from "@dtg/core/kit";
import { compare } from "./comparisons.ts";
import { allocateLike, copyValue, pickle, unpickle } from "./copying.ts";
import { awaitValue, each, next, readStoredElement, reorder } from "./elements.ts";
import { lookUpEnumMember } from "./enumerations.ts";
import { finishGenerator, raise } from "./exceptions.ts";
import type { RecordStyle } from "./fields.ts";
import { findKey, takeHash, testTruth } from "./implicit.ts";
import { loggingIntrinsics } from "./logging.ts";
import { certainKeys, mergeMapping, updateMapping } from "./mappings.ts";
import { addClassOf, callMethod, callSpecial, mayDefine, readMember } from "./members.ts";
import { enter, SENT, THROWN_IN } from "./operations.ts";
import { type Python, stringOf } from "./python.ts";
import { declareDataclass, makeNamedTuple } from "./records.ts";
import {
  copyEntriesToMembers,
  eraseMember,
  probeMember,
  readAllMembers,
  readNamedMember,
  writeMember,
  writeNamedMember,
} from "./reflection.ts";
import { extend, mapElements } from "./sequences.ts";
import { asText, stylesNamed } from "./text.ts";

/** An intrinsic that does nothing unless its first `count` operands are given. */
function needs(count: number, run: (site: Site, operands: Ref[], result: () => Ref) => void): Intrinsic {
  return (site, operands, result) => {
    const given = operands.filter((operand) => operand !== undefined);
    if (operands.slice(0, count).every(Boolean) && given.length >= count) run(site, given, result);
  };
}

export function pythonIntrinsics(py: Python): Record<string, Intrinsic> {
  const { heap, keys } = py.linker;

  const copy = (special: "__copy__" | "__deepcopy__"): Intrinsic =>
    needs(1, (site, [original], result) => copyValue(py, site, special, original, result()));

  return {
    ...loggingIntrinsics(py),
    each: needs(1, (site, [iterable], result) => each(py, site, iterable, result())),
    extend: needs(2, (site, [target, iterable]) => extend(py, site, target, iterable)),
    update: needs(2, (site, [target, source]) =>
      (target.empty ? mergeMapping : updateMapping)(py, site, target, source),
    ),
    map: needs(3, (site, [target, callee, iterable]) => mapElements(py, site, target, callee, iterable)),
    next: needs(1, (site, [iterator], result) => next(py, site, iterator, result())),
    await: needs(1, (site, [awaitable], result) => awaitValue(py, site, awaitable, result())),
    enter: needs(1, (site, [manager], result) => enter(py, site, manager, result())),
    text: needs(1, (site, [value, into, style], result) => {
      asText(py, site, value, into ?? result(), stylesNamed(style?.constant?.text));
      if (!into) site.add(result(), py.scalar("str"));
    }),
    truth: needs(1, (site, [value, into]) => testTruth(py, site, value, into)),
    hash: needs(2, (site, [value, into]) => takeHash(py, site, value, into)),
    key: needs(1, (site, [value]) => findKey(py, site, value)),
    compare: needs(3, (site, [left, { constant }, right]) => compare(py, site, constant?.text ?? "", left, right)),
    convert: needs(3, (site, [value, { constant }, into]) => {
      const name = constant?.text ?? "";
      site.watch(value, (object) => {
        const type = typeOf(object);
        if (!type?.definition || !mayDefine(py, object, type, name)) return;
        const converted = site.temporary(name);
        callSpecial(py, site, value, object, name, { positional: [] }, converted);
        site.derive(converted, into);
      });
    }),
    dunder: needs(2, (site, [value, name, ...positional], result) => {
      const target = result();
      site.watch(value, (object) => {
        if (typeOf(object)?.definition)
          callSpecial(py, site, value, object, name.constant?.text ?? "", { positional }, target);
      });
    }),
    method: needs(2, (site, [value, name, ...positional], result) =>
      callMethod(py, site, value, name.constant?.text ?? "", { positional }, result()),
    ),
    getattr: needs(2, (site, [base, name], result) => readNamedMember(py, site, base, name, result())),
    hasattr: needs(2, (site, [base, name]) => probeMember(py, site, base, name)),
    getpath: needs(2, (site, [base, path], result) => readPath(py, site, base, path, result())),
    assign: needs(2, (site, [base, entries]) => copyEntriesToMembers(site, entries, base)),
    member: needs(1, (site, [classes, name], result) => lookUpEnumMember(site, classes, name, result())),
    finish: needs(1, (site, [generator]) => finishGenerator(py, site, generator)),
    callable: needs(2, (site, [value, otherwise], result) => {
      const target = result();
      site.watch(value, (object) => {
        const isPlain = typeOf(object)?.shape === "scalar";
        if (!isPlain) site.copy(site.narrow(value, object.kind === "nothing" ? UNKNOWN : object), target);
        const isOpaque = isVague(object) || object.kind === "outside";
        if (isPlain || (isOpaque && !isDecoration(site))) site.copy(otherwise, target);
      });
    }),
    setattr: needs(3, (site, [base, name, value]) => writeNamedMember(py, site, base, name, value)),
    delattr: needs(2, (site, [base, { constant }]) => constant && eraseMember(py, site, base, constant.text)),
    vars: needs(1, (site, [base], result) => readAllMembers(py, site, base, result())),
    type: needs(1, (site, [value], result) => {
      const target = result();
      site.watch(value, (object) => addClassOf(py, site, object, target));
    }),
    super: needs(2, (site, [classes, receiver], result) => {
      const target = result();
      site.step(Step.copy, receiver.slot, target.slot);
      site.watch(classes, (after) =>
        site.watch(receiver, (object) => {
          if (after.kind !== "class") site.add(target, UNKNOWN);
          else site.add(target, heap.superOf(isVague(object) ? heap.standIn(after) : object, after));
        }),
      );
    }),
    copy: copy("__copy__"),
    deepcopy: copy("__deepcopy__"),
    pickle: needs(2, (site, [value, data]) => pickle(py, site, value, data)),
    unpickle: needs(1, (site, [data], result) => unpickle(py, site, data, result())),
    replace: needs(2, (site, [original, changes], result) => {
      const target = result();
      const copies = { slot: target.slot, cell: py.linker.solver.newCells() };
      site.watch(original, (object) => {
        const made = allocateLike(site, object, target);
        if (made) py.linker.solver.include(made.cell, copies.cell);
      });
      copyEntriesToMembers(site, changes, copies);
      py.linker.later(Phase.final, () => {
        const names = certainKeys(site, changes).map((key) => keys.info(key));
        site.recordMove(original, target, {
          except: names.flatMap((info) => (info.family === "element" && info.name ? [[keys.member(info.name)]] : [])),
        });
      });
    }),
    pop: needs(1, (site, [sequence, index], result) =>
      readStoredElement(site, sequence, index ?? site.integer(-1), result()),
    ),
    reorder: needs(1, (site, [sequence]) => reorder(site, sequence)),
    send: needs(2, (site, [generator, value]) =>
      site.watch(generator, (object) => isVague(object) || site.writeShared(object, keys.internal(SENT), value)),
    ),
    inject: needs(2, (site, [generator, error]) =>
      site.watch(
        generator,
        (object) => isVague(object) || site.writeShared(object, keys.internal(THROWN_IN), error, false),
      ),
    ),
    import: needs(1, (site, [name], result) => {
      const target = result();
      site.watch(name, (object) => site.add(target, importNamed(py, site, object)));
    }),
    throw: needs(1, (site, [value]) => raise(py, site, value)),
    evaluate: (site, operands, result) => {
      const values = operands.filter((operand) => operand !== undefined);
      site.add(result(), UNKNOWN);
      for (const value of values) site.derive(value, result());
      if (operands[0]?.constant) return;
      const message = "code that is only known at run time is executed here";
      site.gap("dynamic-code", message, values.slice(0, 1));
      if (values.length > 1)
        site.gap("dynamic-namespace", `${message}, and sees these values`, values.slice(1), NEARBY);
    },
    globals: (site, _operands, result) =>
      readAllMembers(py, site, site.narrow({ slot: NONE, cell: NONE }, py.moduleOf(site.unit)), result()),
    record: needs(1, (site, [classes, style], result) => {
      const target = result();
      site.watch(classes, (object) => {
        if (object.kind === "class") declareDataclass(py, object, recordStyle(style?.constant?.text));
        site.add(target, object.kind === "nothing" ? UNKNOWN : object);
      });
    }),
    namedtuple: needs(2, (site, [name, fields], result) => makeNamedTuple(py, site, name, fields, result())),
    wraps: needs(2, (site, [wrapper, wrapped], result) => {
      writeMember(py, site, wrapper, "__wrapped__", wrapped);
      const name = site.temporary("__name__");
      readNamedMember(py, site.sub("name"), { slot: NONE, cell: wrapped.cell }, site.string("__name__"), name);
      writeMember(py, site.sub("__name__"), wrapper, "__name__", { slot: NONE, cell: name.cell });
      site.copy(wrapper, result());
    }),
    bind: needs(2, (site, [callee, receiver], result) => {
      const target = result();
      site.step(Step.copy, callee.slot, target.slot);
      site.step(Step.store, receiver.slot, target.slot, py.linker.receiverKey);
      site.watch(callee, (code) =>
        site.watch(receiver, (object) =>
          site.add(target, isVague(code) ? UNKNOWN : heap.bound(code, isVague(object) ? UNKNOWN : object)),
        ),
      );
    }),
  };
}

function recordStyle(text = ""): RecordStyle {
  const words = text.split(" ");
  const fields = (["attrs", "specified"] as const).find((word) => words.includes(word)) ?? "dataclass";
  return { fields, keywordOnly: words.includes("keywords") };
}

/** As `getattr`, but the name may have dots. */
function readPath(py: Python, site: Site, base: Ref, path: Ref, result: Ref): void {
  site.watch(path, (object) => {
    const names = stringOf(object)?.split(".");
    const own = site.sub(names?.join(".") ?? "*");
    if (!names) {
      readNamedMember(py, own, base, own.narrow(path, isVague(object) ? UNKNOWN : object), result);
      return;
    }
    own.lookup(path, result);
    let owner = base;
    names.forEach((name, index) => {
      const step = own.sub(`${index}`);
      const part = index === names.length - 1 ? result : step.temporary(name);
      readMember(py, step, owner, name, part);
      owner = part;
    });
  });
}

function importNamed(py: Python, site: Site, name: HeapObject): HeapObject {
  const text = stringOf(name);
  if (text === undefined) return name === WIDENED ? WIDENED : UNKNOWN;
  if (site.unit.language === "python" && text === py.moduleOf(site.unit).name) return py.moduleOf(site.unit);
  const level = text.length - text.replace(/^\.+/, "").length;
  const importer = site.unit.language === "python" ? site.unit : py.unitNearest(site.unit.file);
  const module = importer && py.modules.resolve(importer.file, text.slice(level), level);
  return py.imported(text, module) ?? py.library.lookup(text);
}
