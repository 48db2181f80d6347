/**
 * The fixtures that run for a test although it takes no value from them: those of `autouse` and of `usefixtures`.
 *
 * A large suite has dozens for every test. One that shares no value with the test can reach it only through globals, for
 * which it is enough that one test of the scope runs it.
 */
import { memo } from "@dtg/core/kit";
import type { Marked } from "./marks.ts";
import type { Scope } from "./scopes.ts";
import { REQUEST, requestedBy } from "./set-up.ts";

export class Unasked {
  private readonly run = new Map<Scope, Set<string>>();
  private readonly closures = new Map<Scope, Map<string, readonly string[]>>();

  /** `asked` are the test's parameters. */
  toRun(scope: Scope, { used, direct, indirect }: Marked, asked: readonly string[]): string[] {
    const run = memo(this.run, scope, () => new Set());
    const names = [...new Set([...scope.automatic, ...used])];
    const shared = new Set([REQUEST, ...direct.keys(), ...indirect.keys()]);
    for (const name of asked) for (const other of this.closure(scope, name)) shared.add(other);
    const hasValue = (name: string) => name === REQUEST || scope.fixtures.has(name) || direct.has(name);
    const isShared = (name: string) => shared.has(name) && hasValue(name);
    for (let size = 0; size !== shared.size; ) {
      size = shared.size;
      for (const closure of names.map((name) => this.closure(scope, name)))
        if (closure.some(isShared)) for (const name of closure) shared.add(name);
    }
    const chosen = names.filter((name) => shared.has(name) || !run.has(name));
    for (const name of chosen) run.add(name);
    return chosen;
  }

  /** A name, with those that its fixtures may ask for in turn. `request` stands for the test's instance too. */
  private closure(scope: Scope, first: string): readonly string[] {
    return memo(
      memo(this.closures, scope, () => new Map()),
      first,
      () => {
        const names = new Set([first]);
        for (const name of names) {
          for (const { callee } of scope.fixtures.get(name) ?? []) {
            if (callee.routine.body.info.receiver) names.add(REQUEST);
            for (const [, parameter] of requestedBy(callee.routine)) names.add(parameter);
          }
        }
        return [...names];
      },
    );
  }
}
