/** The `request` that a fixture or a test is given. A fixture is analysed apart for each request that it can tell apart. */
import {
  type Arguments,
  type ClassObject,
  type DataObject,
  type Instance,
  makeClass,
  memo,
  Op,
  type Ref,
  type Routine,
  type Site,
  shortName,
  UNKNOWN,
} from "@dtg/core/kit";
import { type Python, stringOf } from "../python.ts";
import { argument } from "./declarations.ts";
import { type Marks, UNMARKED } from "./marks.ts";
import type { Column } from "./rows.ts";
import type { Scope } from "./scopes.ts";
import { SetUp } from "./set-up.ts";

const LOOK_UP = "getfixturevalue";
/** The members that differ from one class or module of tests to the next. */
const OF_THE_TEST = new Set(["cls", "instance", "module", LOOK_UP]);
const OPAQUE = ["config", "fixturename", "fixturenames", "function", "keywords", "node", "path", "scope", "session"];

interface Request {
  readonly object: DataObject;
  /** Absent where the function's shared instance serves. */
  readonly instance?: Instance;
  /** The function reads some member that tells of the test. */
  readonly usesTest: boolean;
}

export class Requests {
  private readonly type: ClassObject;
  private readonly made = new Map<Routine, Map<Scope | undefined, Map<Column | undefined, Request>>>();
  private readonly origins = new Map<DataObject, { readonly setUp: SetUp; readonly asker: Routine }>();
  private readonly usingTest = new Map<Routine, boolean>();

  constructor(
    private readonly py: Python,
    readonly marks: Marks,
  ) {
    const { heap, keys, solver } = py.linker;
    const name = "pytest.FixtureRequest";
    this.type = makeClass({ id: heap.newId(), name, bases: [], members: new Set([LOOK_UP]) });
    const lookUp = py.library.native(`${name}.${LOOK_UP}`, (site, args, result) => this.lookUp(site, args, result));
    solver.add(heap.field(this.type, keys.member(LOOK_UP)), lookUp);
  }

  get(setUp: SetUp, asker: Routine, column: Column | undefined): Request {
    const { linker } = this.py;
    const usesTest = memo(this.usingTest, asker, () => readsTest(asker));
    const byScope = memo(this.made, asker, () => new Map<Scope | undefined, Map<Column | undefined, Request>>());
    const byColumn = memo(byScope, usesTest ? setUp.scope : undefined, () => new Map<Column | undefined, Request>());
    return memo(byColumn, column, () => {
      const object = this.allocate(usesTest ? setUp.scope : undefined, column);
      this.origins.set(object, { setUp, asker });
      const instance = asker.open ? undefined : linker.ownInstance(asker, usesTest && setUp.scope.type !== undefined);
      return { object, usesTest, instance };
    });
  }

  private allocate(scope: Scope | undefined, column: Column | undefined): DataObject {
    const { heap, keys, solver } = this.py.linker;
    const object = heap.allocate(this.type);
    const field = (name: string) => heap.field(object, keys.member(name));
    for (const name of OPAQUE) solver.add(field(name), UNKNOWN);
    solver.add(field("module"), scope?.module ?? UNKNOWN);
    solver.add(field("cls"), scope?.type ?? UNKNOWN);
    solver.add(field("instance"), scope?.type ? heap.standIn(scope.type) : UNKNOWN);
    if (!column) solver.add(field("param"), UNKNOWN);
    return object;
  }

  /** `request.getfixturevalue(name)` */
  private lookUp(site: Site, args: Arguments, result: Ref | undefined): void {
    const wanted = argument(args, "argname", 0);
    if (!args.receiver || !wanted) return;
    site.watch(args.receiver, (request) => {
      const origin = request.kind === "data" ? this.origins.get(request) : undefined;
      if (!origin) return;
      const { scope, marked } = origin.setUp;
      const own = site.sub(`in ${(scope.type ?? scope.module).id}`);
      // The request of a fixture serves many tests, each with marks of its own.
      const setUp = new SetUp(this, own, scope, origin.asker.open ? marked : UNMARKED);
      site.watch(wanted, (object) => {
        const name = stringOf(object);
        const asker = scope.fixtures.get(name ?? "")?.find(({ callee }) => callee.routine === origin.asker);
        const value = name === undefined ? undefined : setUp.value(name, asker);
        if (result) own.copy(value ?? own.unknown, result);
      });
    });
  }
}

function readsTest(routine: Routine): boolean {
  const { body } = routine;
  for (let value = 0; value < body.size; value++) {
    const op = body.op(value);
    if ((op === Op.load || op === Op.call) && OF_THE_TEST.has(shortName(body.text(value)))) return true;
    // A request that is captured or passed on may be asked anything.
    if (op !== Op.function && op !== Op.call) continue;
    for (let position = op === Op.call ? 1 : 0; position < body.operandCount(value); position++)
      if (body.variable(body.origin(body.operand(value, position)))?.name === "request") return true;
  }
  return false;
}
