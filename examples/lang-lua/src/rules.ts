import {
  BasicType,
  type Call,
  type Constant,
  DefaultRules,
  type HeapObject,
  hasSharedFields,
  type Intrinsic,
  isNull,
  isVague,
  type Linker,
  Literal,
  NameScope,
  NOTHING,
  Op,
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

const OPERATORS =
  "+add -sub *mul /div //idiv %mod ^pow ..concat #len ==eq ~=eq <lt >lt <=le >=le &band |bor ~bxor <<shl >>shr";
const METAMETHODS = new Map([...OPERATORS.matchAll(/([^\w ]+)(\w+)/g)].map(([, sign, name]) => [sign, `__${name}`]));

/** `_G[key] = value` is taken to add globals, and not to replace these. */
const STANDARD =
  "assert coroutine debug error getmetatable io ipairs load math next os package pairs pcall print rawget rawset require select setmetatable string table tonumber tostring type unpack";

/** For `Site.first`, apart from the ids of objects. */
const CALLED = -2;

export class LuaRules extends DefaultRules {
  override readonly stringKeysAreMembers = true;
  override readonly receiverIsArgument = true;

  constructor(linker: Linker, language: string) {
    super(linker, language);
    this.intrinsics.unpack = elementsFrom(0);
    this.intrinsics.select = elementsFrom(-1);
    this.intrinsics.throw = (site, [value]) => value && site.raise(value, { push: [linker.keys.anyThrown] });
    this.intrinsics.meta = (site, [value, name, into], result) =>
      value &&
      this.callMeta(site, value, name?.constant?.text ?? "", {
        args: { positional: [value] },
        result: into ?? result(),
        allResults: true,
      });
    this.intrinsics.resume = (site, [body, rest], result) =>
      body && this.callValue(site, body, { args: { positional: [], rest }, result: result(), allResults: true });
    for (const name of STANDARD.split(" ")) linker.heap.define(this.modules.of(), linker.keys.member(name));
    const channel = linker.keys.internal("coroutines");
    this.intrinsics.send = (site, [value]) => value && site.writeShared(this.modules.of(), channel, value);
    this.intrinsics.receive = (site, _, result) => site.readShared(this.modules.of(), channel, result());
  }

  override moduleName(unit: Unit): string {
    return super.moduleName(unit).replace(/\.init$/, "");
  }

  override typeOfOperation(operator: string): string | undefined {
    return super.typeOfOperation(operator) ?? (operator === ".." ? BasicType.string : BasicType.number);
  }

  /** The globals are the members of `_G`, so any of them may be written without being named. */
  override interpret(site: Site): void {
    super.interpret(site);
    if (site.body.op(site.instruction) !== Op.readName || site.detail !== NameScope.program) return;
    const globals = this.modules.of();
    if (site.text === "_G" || site.text === "_ENV") site.add(site.result, globals);
    else this.readMember(site, site.narrow(site.unknown, globals), site.text, site.result);
  }

  override operate(site: Site, operator: string, operands: readonly Ref[], result: Ref): void {
    super.operate(site, operator, operands, result);
    const name = operands.length === 1 && operator === "-" ? "__unm" : METAMETHODS.get(operator);
    if (name)
      for (const [at, operand] of operands.entries())
        this.callMeta(site.sub(`${at}`), operand, name, { args: { positional: operands }, result });
  }

  /** The slot `#prototype` holds the metatable. Its `__index` is a table, or a function that is asked for the part. */
  override readInherited(site: Site, holder: Ref, metatable: HeapObject, read: PartRead): void {
    const index = this.field(site, holder, metatable, "__index");
    const call = { args: { positional: [read.receiver, read.keyValue] }, result: read.result };
    site.watch(index, (object) => {
      if (object.kind === "function" || object.kind === "model") this.callObject(site, index, object, call);
      else if (object !== NOTHING) super.readInherited(site, index, object, read);
    });
  }

  override writeMember(site: Site, base: Ref, name: string, value: Ref): void {
    super.writeMember(site, base, name, value);
    this.newIndex(site, base, site.string(name), value);
  }

  override writeElement(site: Site, base: Ref, key: Ref, value: Ref): void {
    super.writeElement(site, base, key, value);
    this.newIndex(site, base, key, value);
  }

  override callObject(site: Site, callee: Ref, object: HeapObject, call: Call): boolean {
    if (object.kind === "class") return false;
    if (object.kind !== "data" || object.type.shape === "scalar") return super.callObject(site, callee, object, call);
    if (site.first(CALLED)) this.callMeta(site, callee, "__call", { ...call, args: withReceiver(call.args, callee) });
    return true;
  }

  override showConstant(constant: Constant): string {
    return constant.literal === Literal.null ? "nil" : super.showConstant(constant);
  }

  private newIndex(site: Site, base: Ref, key: Ref, value: Ref): void {
    this.watchMeta(site, base, "__newindex", (own, handler, object) => {
      if (object.kind === "data") super.writeElement(own, handler, key, value);
      else this.callObject(own, handler, object, { args: { positional: [base, key, value] } });
    });
  }

  private callMeta(site: Site, value: Ref, name: string, call: Call): void {
    this.watchMeta(site, value, name, (own, method, object) => this.callObject(own, method, object, call));
  }

  /** Tells of each object that the metatable of a value may have under a name. Most values have none, and take no step. */
  private watchMeta(
    site: Site,
    value: Ref,
    name: string,
    use: (own: Site, held: Ref, object: HeapObject) => void,
  ): void {
    const { heap, keys, solver } = this.linker;
    const own = site.sub(name);
    const follow = (table: HeapObject, metatable: HeapObject, object: HeapObject): void => {
      if (isVague(object) || isNull(object) || own.tooDeep([value])) return;
      const holder = own.temporary("metatable");
      own.load(value, keys.internal("prototype"), holder, table);
      const held = this.field(own, holder, metatable, name);
      if (own.first(object.id)) use(own, held, object);
    };
    site.watch(value, (table) => {
      if (table.kind !== "data" || table.type.shape === "scalar") return;
      solver.watch(heap.view(table, keys.internal("prototype")), (metatable) => {
        if (metatable.kind === "data" || metatable.kind === "module")
          solver.watch(heap.view(metatable, keys.member(name)), (object) => follow(table, metatable, object));
      });
    });
  }

  /** A member that a metatable has itself. */
  private field(site: Site, holder: Ref, metatable: HeapObject, name: string): Ref {
    const [key, value] = [this.linker.keys.member(name), site.temporary(name)];
    if (hasSharedFields(metatable)) site.readShared(metatable, key, value);
    else site.load(holder, key, value, metatable);
    return value;
  }
}
