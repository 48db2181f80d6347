/**
 * What pytest gives the parameters of a test.
 *
 * A test is linked as if it began by setting up its own fixtures. In
 *
 *     def test_find(client, db): ...
 *
 * where `client` asks for `db` too, the last parameter's instruction runs `db`, runs `client` with the result, and copies
 * both into the parameters. So names are looked up from the test, as pytest does it, and what one test writes into a
 * fixture's value reaches no other. The links are `handed`, since it is pytest that calls. A fixture's `scope` plays no part.
 */
import { type ClassObject, type Instance, ownerOf, type Routine, shortName, type Unit } from "@dtg/core/kit";
import type { Python } from "../python.ts";
import { Declarations } from "./declarations.ts";
import { Marks, UNMARKED } from "./marks.ts";
import { Patches } from "./patches.ts";
import { Requests } from "./requests.ts";
import { type Scope, Scopes } from "./scopes.ts";
import { requestedBy, SetUp } from "./set-up.ts";
import { Unasked } from "./unasked.ts";

/** A test that more classes than this inherit is not set up, and its parameters stay unknown. */
const MOST_HEIRS = 32;

const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/;

export class Pytest {
  private readonly declarations: Declarations;
  private readonly scopes: Scopes;
  private readonly marks: Marks;
  private readonly requests: Requests;
  private readonly patches: Patches;
  private readonly unasked = new Unasked();

  constructor(private readonly py: Python) {
    this.declarations = new Declarations(py);
    this.scopes = new Scopes(py, this.declarations);
    this.marks = new Marks(py, this.declarations);
    this.requests = new Requests(py, this.marks);
    this.patches = new Patches(py.linker);
  }

  /** True for a test, and false for a fixture, which is opened only if no test asks for it. */
  isEntry(routine: Routine): boolean | undefined {
    return this.declarations.fixtures.has(routine) ? false : this.collecting(routine).length > 0 || undefined;
  }

  /** Sets up a test, or a fixture that no test asks for. Gives the parameters that are known by that. */
  supply(instance: Instance): ReadonlySet<number> | undefined {
    const { routine } = instance;
    const { info, unit } = routine.body;
    const fixture = this.declarations.fixtures.get(routine);
    const scopes = fixture ? [this.scopes.of(unit, routine.owners[0])] : this.collecting(routine);
    if (scopes.length === 0 || info.parameters.length === 0) return undefined;
    const entry = this.py.linker.siteAt(instance, info.parameters.length - 1);
    const parameter = (position: number) => ({ slot: position, cell: instance.firstCell + position });
    const requested = requestedBy(routine).slice(this.patches.mocksFor(routine));
    const supplied = new Set(requested.map(([position]) => position));
    scopes.forEach((scope, index) => {
      const site = entry.sub(`scope ${index}`).as("pytest");
      const marked = fixture ? UNMARKED : this.marks.on(routine, scope);
      const self = scope.type && info.receiver === "instance" ? this.py.linker.heap.standIn(scope.type) : undefined;
      const setUp = new SetUp(this.requests, site, scope, marked, self && site.narrow(parameter(0), self));
      const names = requested.map(([, name]) => name);
      if (!fixture) for (const name of this.unasked.toRun(scope, marked, names)) setUp.value(name);
      for (const [position, name] of requested) {
        const value = setUp.value(name, fixture);
        if (value) site.copy(value, parameter(position));
        else supplied.delete(position);
      }
    });
    return supplied;
  }

  /** The scopes in which a function is collected as a test. */
  private collecting(routine: Routine): Scope[] {
    const { info, unit } = routine.body;
    const name = shortName(routine.name);
    if (this.declarations.isEmpty || info.parent !== 0 || !name.startsWith("test")) return [];
    if (info.owner < 0) return holdsTests(unit) ? [this.scopes.of(unit)] : [];
    const heirs = routine.owners.flatMap((owner) =>
      [owner, ...owner.descendants].filter((type) => isTestClass(type) && ownerOf(type, name) === owner),
    );
    return heirs.length > MOST_HEIRS ? [] : heirs.map((type) => this.scopes.of(type.definition?.unit ?? unit, type));
  }
}

/** A project may choose other names for its test files, so one that imports pytest counts too. */
function holdsTests({ file, imports }: Unit): boolean {
  return TEST_FILE.test(file) || imports.some(({ module }) => module === "pytest");
}

function isTestClass({ definition, name, order }: ClassObject): boolean {
  const isCollected = shortName(name).startsWith("Test") || order.some((base) => base.name.endsWith("TestCase"));
  return definition !== undefined && isCollected && holdsTests(definition.unit);
}
