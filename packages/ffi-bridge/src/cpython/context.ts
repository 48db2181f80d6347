import {
  type BindingRow,
  type ClassObject,
  type HeapObject,
  type Linker,
  type LinkRules,
  type Location,
  Phase,
  type Site,
} from "@dtg/core/kit";
import { CInterface } from "@dtg/lang-c";
import { type Python, pythonOf } from "@dtg/lang-python";
import type { Crossing } from "./callables.ts";
import { Extensions } from "./extensions.ts";
import { Signatures } from "./signatures.ts";

export { type Native, textOf } from "@dtg/lang-c";

export interface Bound extends BindingRow {
  /** How it is called, if Python calls it with arguments. */
  readonly crossing?: Crossing;
  readonly docstring?: string;
}

/** What the parts of the bridge share while one program is linked. */
export class CPython extends CInterface {
  readonly py: Python;
  readonly extensions: Extensions;
  /** The class that a `PyTypeObject` or a `PyType_Spec` describes, unless it is broken. */
  readonly classes = new Map<HeapObject, ClassObject | undefined>();
  /** By module, the rows of method tables that it has been given. */
  readonly rowsAdded = new Map<HeapObject, Set<HeapObject>>();
  /** Plain memory that `PyObject_Init` has made an object of. An instance of its class stands beside it. */
  readonly initialised = new Set<HeapObject>();
  readonly signatures: Signatures;
  private readonly cRules: LinkRules;
  private readonly pythonRules: LinkRules;

  constructor(linker: Linker) {
    super(linker, "python");
    this.py = pythonOf(linker);
    this.signatures = new Signatures(linker);
    this.cRules = linker.rulesOf("c");
    this.pythonRules = linker.rulesOf("python");
    this.extensions = new Extensions(this.c, this.py);
  }

  inC(site: Site): Site {
    return site.speaking(this.cRules);
  }

  inPython(site: Site): Site {
    return site.speaking(this.pythonRules);
  }

  /** Its signature is known only when its function has been linked. */
  bind({ crossing, docstring, ...row }: Bound): void {
    const { linker, signatures } = this;
    linker.later(Phase.final, () =>
      linker.bindings.push(
        crossing ? { ...row, routine: crossing.routine, signature: signatures.of(crossing, docstring) } : row,
      ),
    );
  }

  report(reason: string, message: string, location: Location | undefined): void {
    const { diagnostics } = this.linker;
    const isKnown = diagnostics.some(
      (other) =>
        other.message === message &&
        other.location.line === location?.line &&
        other.location.column === location.column &&
        other.location.file === location.file,
    );
    if (location && !isKnown) diagnostics.push({ severity: "warning", reason, message, location });
  }
}
