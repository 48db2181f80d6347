/** The members of enumerations. In the graph a member is the value that it was defined with. */
import { type ClassObject, type Ref, type Site, UNKNOWN, type WrittenArgument } from "@dtg/core/kit";
import { extendsNamed, stringOf } from "./python.ts";

/** One shared field has them all, so that a lookup costs the same however many there are. */
const ALL_MEMBERS = "members";

export function isEnumeration(type: ClassObject): boolean {
  return extendsNamed(type, "enum.Enum");
}

export function declareEnumMembers(site: Site, type: ClassObject, body: readonly WrittenArgument[]): void {
  const fields = new Set(type.definition?.info.fields.map(({ name }) => `.${name}`));
  for (const { label, value } of body) {
    if (fields.has(label) && !label.startsWith("._"))
      site.writeShared(type, site.linker.keys.internal(ALL_MEMBERS), value, false);
  }
}

/** The member of that name, or any member. */
export function readEnumMember(site: Site, type: ClassObject, result: Ref, name?: string): void {
  const { heap, keys } = site.linker;
  site.readShared(type, name === undefined ? keys.internal(ALL_MEMBERS) : keys.member(name), result, false);
  site.add(result, heap.standIn(type));
}

/** `classes[name]`, or with no name an element of `classes`. */
export function lookUpEnumMember(site: Site, classes: Ref, name: Ref | undefined, result: Ref): void {
  if (name) site.lookup(name, result);
  site.watch(classes, (type) => {
    if (type.kind !== "class") site.add(result, UNKNOWN);
    else if (!name) readEnumMember(site, type, result);
    else site.watch(name, (text) => readEnumMember(site, type, result, stringOf(text)));
  });
}
