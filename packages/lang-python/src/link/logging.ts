/**
 * What is logged reaches the handlers that the project can read back: its own subclasses, and those that write to one
 * of its streams. Loggers are matched by name, and where there is no such handler a log call leaves no trace.
 */
import { type HeapObject, type Intrinsic, memo, Phase, type Ref, type Site, Sureness } from "@dtg/core/kit";
import { callHooks } from "./hooks.ts";
import { callMethod } from "./members.ts";
import { isNone, type Python, stringOf } from "./python.ts";

/** The name of a logger, or `undefined` if it may be any. The root's is empty. */
type Name = string | undefined;

interface Listener {
  readonly site: Site;
  readonly logger: Ref;
  readonly record: Ref;
}

function hears(listener: Name, logger: Name): boolean {
  return !listener || logger === undefined || `${logger}.`.startsWith(`${listener}.`);
}

export function loggingIntrinsics(py: Python): Record<string, Intrinsic> {
  const { linker } = py;
  const { heap, keys, solver } = linker;
  const listeners: Listener[] = [];
  const audiences = new Map<Name, Listener[]>();

  const namesOf = (logger: Ref): Name[] =>
    solver.objects(logger.cell).flatMap((object): Name[] => {
      const cell = heap.writtenFields(object)?.get(keys.internal("name"));
      const names: readonly HeapObject[] = cell === undefined ? [] : solver.objects(cell);
      return names.length === 0 ? [stringOf(object)] : names.map((name) => (isNone(name) ? "" : stringOf(name)));
    });

  const deliver = (site: Site, logger: Ref, text: Ref): void => {
    const owner = py.library.type("logging.Logger");
    for (const name of new Set(namesOf(logger))) {
      const key = keys.internal(`records of ${name === undefined ? "any logger" : name || "root"}`);
      const audience = memo(audiences, name, () => {
        const found = listeners.filter((one) => namesOf(one.logger).some((other) => hears(other, name)));
        for (const listener of found) listener.site.readShared(owner, key, listener.record, false);
        return found;
      });
      if (audience.length > 0) site.as("log", Sureness.inferred).writeShared(owner, key, text, false);
    }
  };

  /** The text of all that a logger's handlers are given. */
  const recordOf = (site: Site, logger: Ref): Ref => {
    const record = site.temporary("record");
    if (site.first(0)) {
      site.add(record, py.scalar("str"));
      listeners.push({ site: site.as("log", Sureness.inferred), logger, record });
    }
    return record;
  };

  const writeTo = (site: Site, logger: Ref, stream: Ref): void =>
    callMethod(py, site.sub("write"), stream, "write", { positional: [recordOf(site, logger)] }, undefined);

  return {
    log(site, [logger, text]) {
      if (logger && text) linker.later(Phase.final, () => listeners.length > 0 && deliver(site, logger, text));
    },
    transcribe(site, [logger, stream]) {
      if (logger && stream)
        site.watch(
          stream,
          (target) => void (isOwnStream(target) && writeTo(site, logger, site.narrow(stream, target))),
        );
    },
    listen(site, [logger, handler]) {
      if (!logger || !handler) return;
      site.watch(handler, (object) => {
        if (object.kind !== "data") return;
        if (object.type.definition) {
          const values = [recordOf(site, logger)];
          callHooks(py, site, { name: "logging.Handler.handle", receiver: handler, object, values });
        }
        const key = keys.member("stream");
        solver.watch(heap.view(object, key), (target) => {
          if (!isOwnStream(target)) return;
          const stream = site.temporary("stream");
          site.load(handler, key, stream, object);
          writeTo(site, logger, site.narrow(stream, target));
        });
      });
    },
  };
}

/** What goes to `sys.stderr` or to other outside code leaves the program. */
function isOwnStream(object: HeapObject): boolean {
  return object.kind === "data" && (!object.type.outside || object.type.definition !== undefined);
}
