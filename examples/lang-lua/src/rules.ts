import {
  BasicType,
  type Call,
  type Constant,
  DefaultRules,
  type HeapObject,
  type Intrinsic,
  type Linker,
  Literal,
  type PartRead,
  type Ref,
  type Site,
  setLength,
  type Unit,
  withReceiver,
} from "dtg-sdk/frontend";

/** `@name(source, first, target)` puts the elements of `source`, from position `first + shift` on, into `target`. */
function elementsFrom(shift: number): Intrinsic {
  return (site, [source, first, target]) => {
    if (!source || !target) return;
    const { keys } = site.linker;
    const start = first?.constant?.literal === Literal.integer ? Number(first.constant.text) + shift : -1;
    if (start >= 0) site.move(source, target, { window: keys.range(start), offset: -start });
    // `select("#", ...)` only counts.
    else if (first?.constant?.text !== "#") {
      const element = site.temporary("element");
      site.load(source, keys.anyElement, element);
      site.store(target, keys.anyElement, element);
    }
    setLength(site, target, "unknown");
  };
}

export class LuaRules extends DefaultRules {
  override readonly stringKeysAreMembers = true;
  override readonly receiverIsArgument = true;

  constructor(linker: Linker, language: string) {
    super(linker, language);
    this.intrinsics.unpack = elementsFrom(0);
    this.intrinsics.select = elementsFrom(-1);
  }

  override moduleName(unit: Unit): string {
    return super.moduleName(unit).replace(/\.init$/, "");
  }

  override typeOfOperation(operator: string): string | undefined {
    return super.typeOfOperation(operator) ?? (operator === ".." ? BasicType.string : BasicType.number);
  }

  /** `__index` may be a function, which is asked for what the table lacks. */
  override readInherited(site: Site, holder: Ref, prototype: HeapObject, read: PartRead): void {
    if (prototype.kind !== "function") super.readInherited(site, holder, prototype, read);
    else
      this.callObject(site, holder, prototype, {
        args: { positional: [read.receiver, read.keyValue] },
        result: read.result,
      });
  }

  /** A table is called through the `__call` of its metatable. */
  override callObject(site: Site, callee: Ref, object: HeapObject, call: Call): boolean {
    const isTable = object.kind === "data" && object.type.shape !== "scalar";
    if (object.kind === "class") return false;
    if (!isTable) return super.callObject(site, callee, object, call);
    const own = site.sub("__call");
    const [metatable, method] = [own.temporary("metatable"), own.temporary("__call")];
    own.load(callee, this.linker.keys.internal("metatable"), metatable, object);
    if (own.first(0)) {
      this.readMember(own, metatable, "__call", method);
      this.callValue(own, method, { ...call, args: withReceiver(call.args, callee) });
    }
    return true;
  }

  override showConstant(constant: Constant): string {
    return constant.literal === Literal.null ? "nil" : super.showConstant(constant);
  }
}
