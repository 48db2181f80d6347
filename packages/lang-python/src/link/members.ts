/**
 * Finds what `base.name` is, for reading it or for calling it at once.
 *
 * Receivers that find the member in the same class are gathered into one cell, so that the work after that point is
 * done once for each definition and not once for each receiver.
 */
import {
  type Arguments,
  applyModel,
  argumentValues,
  type ClassObject,
  type HeapObject,
  inherits,
  isVague,
  LINK_LIMITS,
  Literal,
  NONE,
  NOTHING,
  ownerOf,
  Phase,
  type Ref,
  type Site,
  Step,
  Sureness,
  shortName,
  typeOf,
  UNKNOWN,
  WIDENED,
  withReceiver,
} from "@dtg/core/kit";
import { callObject, callOutsideCode, callValue } from "./calls.ts";
import { fieldOf, isIncomplete } from "./fields.ts";
import { guessMember, reportUnfollowed } from "./guesses.ts";
import { callHooks } from "./hooks.ts";
import { callModuleHook, readModuleName } from "./imports.ts";
import { inheritedNative } from "./inherited.ts";
import { extendsNamed, isNone, type Python } from "./python.ts";
import { fieldPosition } from "./records.ts";
import { readAllMembers } from "./reflection.ts";
import { foldStringMethod } from "./strings.ts";
import { reportLostSpecial } from "./unfollowed.ts";

/** How the member is reached, which decides what a function found in a class binds to. */
const Through = { instance: 0, class: 1 } as const;
type Through = (typeof Through)[keyof typeof Through];

/** Modelled types whose members are whatever was put there, functions included. */
const NAMESPACES = new Set(["types.SimpleNamespace", "argparse.Namespace"]);
const NAME_MEMBERS = new Set(["__name__", "__qualname__"]);

export function readMember(py: Python, site: Site, base: Ref, name: string, result: Ref): void {
  const access = new MemberAccess(py, site, base, name, undefined, result);
  site.watch(base, (object) => access.on(object));
}

export function callMethod(
  py: Python,
  site: Site,
  base: Ref,
  name: string,
  args: Arguments,
  result: Ref | undefined,
): void {
  const access = new MemberAccess(py, site, base, name, args, result);
  site.watch(base, (object) => access.on(object));
}

/** Calls a special method of one object, which only its class can supply. False if it has none. */
export function callSpecial(
  py: Python,
  site: Site,
  base: Ref,
  object: HeapObject,
  name: string,
  args: Arguments,
  result?: Ref,
): boolean {
  if (object === WIDENED) reportLostSpecial(py, site, base, name, args.positional, result);
  const type = typeOf(object) ?? (object.kind === "class" ? object.metaclass : undefined);
  if (!type || !mayDefine(py, object, type, name)) return false;
  new MemberAccess(py, site.sub(name), base, name, args, result).inClass(object, type, Through.instance);
  return true;
}

export function mayDefine(py: Python, object: HeapObject, type: ClassObject, name: string): boolean {
  return ownerOf(type, name) !== undefined || (isInexact(object) && py.linker.overrides.of(type, name).length > 0);
}

/** Whether `__getattr__` may run for a name. A subclass that brings the hook may bring the member as well. */
function fallsBackToHook(py: Python, object: HeapObject, type: ClassObject, name: string): boolean {
  if (ownerOf(type, "__getattr__")) return true;
  const lacks = (other: ClassObject): boolean => !fieldOf(other, name) && !ownerOf(other, name);
  return isInexact(object) && py.linker.overrides.of(type, "__getattr__").some(lacks);
}

/** "T or a subclass" is known to be of the subclass while it is the receiver of that subclass's method. */
function classAt(site: Site, base: Ref, object: HeapObject, type: ClassObject): ClassObject {
  const { body, owners } = site.instance.routine;
  if (!isInexact(object) || body.info.receiver !== "instance" || owners.length !== 1) return type;
  const isReceiver = base.cell === site.instance.firstCell && body.info.parameters[0]?.kind !== "rest";
  return isReceiver && inherits(owners[0], type) ? owners[0] : type;
}

function isInexact(object: HeapObject): boolean {
  return (object.kind === "data" && object.inexact) || object.kind === "someClass";
}

export class MemberAccess {
  constructor(
    readonly py: Python,
    readonly site: Site,
    readonly base: Ref,
    readonly name: string,
    /** Absent when the member is only read. */
    readonly args: Arguments | undefined,
    readonly result: Ref | undefined,
  ) {}

  /** False if the object says nothing of the member. */
  on(object: HeapObject): boolean {
    const { py, site, name } = this;
    if (isVague(object)) return guessMember(this, object);
    if (name === "__class__") {
      addClassOf(py, site, object, this.value());
      return true;
    }
    switch (object.kind) {
      case "constant":
      case "pattern":
      case "data":
        return !isNone(object) && this.onInstance(object, classAt(site, this.base, object, object.type));
      case "class":
      case "someClass":
        return this.onClass(object, object.kind === "class" ? object : object.base);
      case "super":
        return this.onSuper(object.receiver, object.after);
      case "module":
        return this.onModule(object);
      case "outside":
        // Rebinding a variable to its own member in a loop would make names without end.
        site.add(
          this.value(),
          object.name.split(".").length > 6 ? UNKNOWN : py.library.lookup(`${object.name}.${name}`),
        );
        if (!this.args) site.step(Step.load, this.base.slot, this.value().slot, site.linker.keys.loose(this.key));
        return true;
      case "bound":
        if (name !== "__self__") return name === "__func__" ? this.give(object.callee) : this.on(object.callee);
        site.step(Step.load, this.base.slot, this.value().slot, py.linker.receiverKey);
        return this.give(object.receiver);
      case "function":
        if (name === "__call__") site.copy(site.narrow(this.base, object), this.value());
        else if (NAME_MEMBERS.has(name)) this.give(py.string(shortName(object.routine.name)));
        site.readShared(object, this.key, this.value());
        return true;
      case "model":
        return false;
    }
  }

  get key(): number {
    return this.site.linker.keys.member(this.name);
  }

  /** Where the member goes when it is an ordinary value: the result, or a temporary that is then called. */
  value(): Ref {
    const { site, args } = this;
    if (!args) return this.result as Ref;
    const own = site.sub(`.${this.name}`);
    const callee = own.temporary(this.name);
    if (own.first(0)) callValue(this.py, own, callee, args, this.result);
    return callee;
  }

  private give(object: HeapObject): boolean {
    this.site.add(this.value(), object);
    return true;
  }

  private onInstance(object: HeapObject, type: ClassObject): boolean {
    const { py, site, name, args } = this;
    const { census, keys } = site.linker;
    if (args && foldStringMethod(py, site, this.base, object, name, args, this.result)) return true;
    const position = type.shape === "sequence" ? fieldPosition(py, type, name) : -1;
    if (position >= 0) {
      site.load(this.base, keys.position(position), this.value(), object);
      return true;
    }
    if (name === "__dict__") {
      readAllMembers(py, site.sub(name), this.base, this.value());
      return true;
    }
    if (type.definition && census.assignedFromOutside.has(name)) this.watchLateMembers(object, type, Through.instance);
    // The hook most often ends in the ordinary lookup, which is followed as well.
    if (ownerOf(type, "__getattribute__")?.definition && !site.instance.routine.name.endsWith(".__getattribute__")) {
      const hooked = { positional: [site.string(name)] };
      callSpecial(py, site, this.base, object, "__getattribute__", hooked, this.hidingValue());
    }
    const owner = ownerOf(type, name);
    const held = owner?.definition ? site.linker.solver.objects(site.linker.heap.field(owner, this.key)) : [];
    const isProperty = held.some((member) =>
      member.kind === "model" ? member.model.property : member.kind === "data" && member.type === py.types.property,
    );
    const defined = mayDefine(py, object, type, name);
    if (defined && (isProperty || site.forwarded === undefined)) this.inClass(object, type, Through.instance);
    if (owner) {
      // An instance may hide a member of its class, but rarely a method.
      const isCode = !owner.definition || held.some(({ kind }) => kind === "function" || kind === "model");
      if (!isProperty && (!isCode || fieldOf(type, name) || (type.definition && census.assignedFromOutside.has(name))))
        this.ownField(object, type, this.hidingValue());
      return true;
    }
    if (!fieldOf(type, name)) {
      if (fallsBackToHook(py, object, type, name)) {
        const hooked = { positional: [site.string(name)] };
        callSpecial(py, site, this.base, object, "__getattr__", hooked, this.hidingValue());
      } else if (type.order.some(isIncomplete)) return this.foreignMember(object, type);
      if (args && !(type.definition && census.assigned.has(name)))
        return defined || mayDefine(py, object, type, "__getattr__");
    }
    // What only subclasses define is no missing callee just because nothing is stored under its name.
    this.ownField(object, type, defined && !fieldOf(type, name) ? this.hidingValue() : this.value());
    return type.definition !== undefined || type.shape === "object";
  }

  /** Where an instance's own member goes when its class has one too. If there is none, no callee is missing. */
  private hidingValue(): Ref {
    const { py, args, result } = this;
    if (!args) return this.value();
    const own = this.site.sub(`own ${this.name}`);
    const callee = own.temporary(this.name);
    if (own.first(0) && !own.tooDeep(argumentValues(args))) {
      own.watch(callee, (object) => {
        if (object !== NOTHING) callObject(py, own, () => callee, object === UNKNOWN ? NOTHING : object, args, result);
      });
    }
    return callee;
  }

  private ownField(object: HeapObject, type: ClassObject, into = this.value()): void {
    this.site.load(this.base, this.key, into, object);
    const declared = object.kind === "data" && object.standIn ? fieldOf(type, this.name) : undefined;
    if (!declared?.field.type) return;
    for (const one of this.site.rules.declared(declared.field.type, declared.unit)) this.site.add(into, one);
  }

  /** A member that the code outside the project may define. */
  private foreignMember(object: HeapObject, type: ClassObject): boolean {
    const { site } = this;
    if (this.args && NAMESPACES.has(type.name)) this.ownField(object, type, this.hidingValue());
    if (this.args) return this.callOutside(type, object);
    site.load(this.base, type.outside ? site.linker.keys.loose(this.key) : this.key, this.value(), object);
    const enumerated = extendsNamed(type, "enum.Enum");
    if (enumerated) site.derive(this.base, this.value());
    return !(type.outside || enumerated) || this.give(UNKNOWN);
  }

  private callOutside(type: ClassObject, object: HeapObject): boolean {
    const outside = type.order.find((base) => base.outside && !base.definition) ?? type;
    const args = withReceiver(this.args as Arguments, this.site.narrow(this.base, object));
    const { py, site, base, result } = this;
    const name = `${outside.name}.${this.name}`;
    callOutsideCode(py, site.sub(".outside"), name, args, result);
    callHooks(py, site, { name, receiver: base, object, values: argumentValues(args), result });
    return true;
  }

  private onClass(object: HeapObject, type: ClassObject): boolean {
    const { py, site, name } = this;
    if (NAME_MEMBERS.has(name)) return this.give(object === type ? py.string(shortName(type.name)) : py.scalar("str"));
    if (type.definition && site.linker.census.assignedFromOutside.has(name))
      this.watchLateMembers(object, type, Through.class);
    if (mayDefine(py, object, type, name)) this.inClass(object, type, Through.class);
    else if (type.metaclass && ownerOf(type.metaclass, name)) this.inClass(object, type.metaclass, Through.instance);
    else return this.inRoot(object, type, Through.class);
    return true;
  }

  private onSuper(receiver: HeapObject, after: ClassObject): boolean {
    const own = receiver.kind === "class" ? receiver : receiver.kind === "someClass" ? receiver.base : undefined;
    const through = own && inherits(own, after) ? Through.class : Through.instance;
    const found = through === Through.class ? own : (typeOf(receiver) ?? own?.metaclass);
    const type = found && inherits(found, after) ? found : after;
    this.inClass(receiver, type, through, after);
    if (!ownerOf(type, this.name, after)) this.inRoot(receiver, type, through);
    return true;
  }

  /** A member that no class of the hierarchy defines: one that every class has, or one of outside code. */
  private inRoot(object: HeapObject, type: ClassObject, through: Through): boolean {
    const { py, site, name } = this;
    const native = inheritedNative(py, type, name);
    const hidden = type.order.map((base) => py.hiddenMembers.get(base)).find(Boolean);
    if (hidden && (!native || name === "__init__")) hidden(site, this.base, this.value());
    else if (native) this.member(site, () => this.base, native, site.narrow(this.base, object), through);
    else if (!type.outside && type.definition) return site.linker.census.assignedFromOutside.has(name);
    else if (!this.args) this.give(UNKNOWN);
    else if (through === Through.instance) this.callOutside(type, object);
    else callOutsideCode(py, site.sub(".static"), `${type.name}.${name}`, this.args, this.result);
    return true;
  }

  private onModule(module: HeapObject & { kind: "module" }): boolean {
    const { py, site, name } = this;
    if (readModuleName(py, site, module, name, this.value())) return true;
    if (NAME_MEMBERS.has(name)) return this.give(py.string(module.name));
    site.readShared(module, this.key, this.value());
    if (!callModuleHook(py, site, module, name, this.value()) && !site.linker.census.assignedFromOutside.has(name))
      this.give(py.library.lookup(`${module.name}.${name}`));
    return true;
  }

  /** Looks in the class, and for "T or a subclass" in the subclasses that override the member. */
  inClass(receiver: HeapObject, type: ClassObject, through: Through, after?: ClassObject): void {
    const { site, name } = this;
    const { linker } = site;
    const owner = ownerOf(type, name, after);
    const inexact = isInexact(receiver);
    if (owner) this.inOwner(inexact ? site.as("", Sureness.inferred) : site, owner, receiver, through);
    if (!inexact || !site.first(receiver.id, after ? after.id : NONE)) return;
    const overridden = (): void => {
      const owners = linker.overrides.of(type, name, after);
      const affordable = owners.length * linker.census.uses(name) <= LINK_LIMITS.overrideLinksPerName;
      if (owners.length > LINK_LIMITS.overridesPerCall && (!affordable || name.startsWith("__"))) {
        reportUnfollowed(
          this,
          "too-many-overrides",
          `${owners.length} subclasses of ${shortName(type.name)} define ${name}`,
        );
        return;
      }
      for (const other of owners) {
        let narrowed = receiver;
        if (receiver.kind === "someClass") narrowed = linker.heap.someClass(other);
        else if (receiver.kind === "data" && receiver.standIn) narrowed = linker.heap.standIn(other);
        this.inOwner(site.as("", Sureness.inferred), other, narrowed, through);
      }
    };
    if (linker.hierarchyKnown) overridden();
    else linker.later(Phase.hierarchy, overridden);
  }

  private watchLateMembers(receiver: HeapObject, type: ClassObject, through: Through): void {
    const late = this.py.lateMembersNamed(this.name);
    const watcher = (owner: ClassObject): void => {
      if (inherits(type, owner) || (isInexact(receiver) && inherits(owner, type)))
        this.inOwner(this.site, owner, receiver, through);
    };
    late.watchers.push(watcher);
    for (const owner of late.classes) watcher(owner);
  }

  /** Takes a receiver of unknown type for an instance of `owner`. */
  onInstanceOf(site: Site, owner: ClassObject): void {
    this.inOwner(site, owner, UNKNOWN, Through.instance);
  }

  inOwner(site: Site, owner: ClassObject, receiver: HeapObject, through: Through): void {
    const { py, name } = this;
    const { heap, solver } = site.linker;
    const receivers = site.gather(owner.id, through, (cell) => {
      const self = { slot: this.base.slot, cell };
      const model = owner.definition ? undefined : py.library.function(`${owner.name}.${name}`);
      if (model) this.member(site, () => self, model, self, through);
      else {
        const stored = (): Ref => {
          const value = site.temporary(name);
          site.readShared(owner, this.key, value, false);
          return value;
        };
        site.watchCell(heap.field(owner, this.key), (member) => {
          if (this.member(site, stored, member, self, through)) return;
          // An ordinary value. Of an enumeration, it is one of the instances.
          site.readShared(owner, this.key, this.value(), false);
          const enumerated = extendsNamed(owner, "enum.Enum") && !name.startsWith("_");
          this.give(enumerated ? heap.standIn(owner) : member === NOTHING ? UNKNOWN : member);
        });
      }
    });
    solver.add(receivers, receiver);
  }

  /** Applies the descriptor protocol to what a class holds. False if that is an ordinary value. */
  private member(site: Site, stored: () => Ref, member: HeapObject, self: Ref, through: Through): boolean {
    const { py } = this;
    const onInstance = through === Through.instance;
    if (member.kind === "model") {
      if (member.model.property && onInstance)
        applyModel(site.sub("get"), member, { receiver: self, positional: [] }, this.value());
      else this.callable(site, stored, member, onInstance && !member.model.static ? self : undefined);
      return true;
    }
    if (member.kind === "function" || (member.kind === "data" && inherits(member.type, py.types.function))) {
      this.callable(site, stored, member, onInstance && this.name !== "__new__" ? self : undefined);
      return true;
    }
    if (member.kind !== "data") return false;
    const { type } = member;
    const inside = (slot: string, use: (own: Site, value: () => Ref, object: HeapObject) => unknown): boolean => {
      const own = site.sub(slot);
      const key = site.linker.keys.member(slot);
      const value = (): Ref => {
        const loaded = own.temporary(slot);
        own.step(Step.load, stored().slot, loaded.slot, key);
        return loaded;
      };
      site.watchCell(site.linker.heap.view(member, key), (object) => object === NOTHING || use(own, value, object));
      return true;
    };
    if (ownerOf(type, "__get__")?.definition) {
      const owner = site.sub("owner").temporary("owner");
      site.watch(self, (object) => (onInstance ? addClassOf(py, site, object, owner) : site.add(owner, object)));
      const positional = [onInstance ? self : site.literal({ literal: Literal.null, text: "" }), owner];
      return callSpecial(py, site.sub(`get ${through}`), stored(), member, "__get__", { positional }, this.value());
    }
    if (inherits(type, py.types.staticmethod))
      return inside("__func__", (own, value, object) => this.callable(own, value, object, undefined));
    if (inherits(type, py.types.classmethod)) {
      const classes = { slot: NONE, cell: site.linker.solver.newCells() };
      site.watch(
        self,
        (object) =>
          object === NOTHING ||
          (onInstance && typeOf(object) ? addClassOf(py, site, object, classes) : site.add(classes, object)),
      );
      return inside("__func__", (own, value, object) => this.callable(own, value, object, classes));
    }
    if (inherits(type, py.types.property) && onInstance) {
      return inside("fget", (own, value, object) =>
        callObject(py, own, value, object, { receiver: self, positional: [] }, this.value()),
      );
    }
    return type.name === "dataclasses.Field";
  }

  /** Calls a function found in a class, or gives it, bound to `receiver` if there is one. */
  private callable(site: Site, stored: () => Ref, callee: HeapObject, receiver: Ref | undefined): void {
    const { args, result } = this;
    if (args) {
      callObject(
        this.py,
        site,
        stored,
        callee,
        receiver ? withReceiver(args, receiver, args.constructs) : args,
        result,
      );
      return;
    }
    const into = result as Ref;
    const { heap, receiverKey } = site.linker;
    if (callee.kind === "data" || (callee.kind === "function" && callee.routine.closureParameter !== NONE)) {
      site.step(Step.copy, stored().slot, into.slot);
    }
    if (!receiver) site.add(into, callee);
    else {
      if (receiver.slot !== NONE) site.step(Step.store, receiver.slot, into.slot, receiverKey);
      site.watch(receiver, (object) => object === NOTHING || site.add(into, heap.bound(callee, object)));
    }
  }
}

/** `type(object)` */
export function addClassOf(py: Python, site: Site, object: HeapObject, into: Ref): void {
  const type = typeOf(object);
  if (type) site.add(into, isInexact(object) && type.definition ? site.linker.heap.someClass(type) : type);
  else if (object.kind === "class") site.add(into, object.metaclass ?? py.types.type);
  else site.add(into, object.kind === "widened" ? object : UNKNOWN);
}
