/** Decorators that generate a class's constructor from its fields. */
import { def, type Entries, each, internal, reexports, thirdParty, type, within } from "./define.ts";

/** The type of what a decorator gives when it is called with options alone. `style` is for `@record`. */
const decoratorOf = (style: string): string => `_Decorator_${style.replaceAll(" ", "_")}`;

const decorators = ["dataclass", "attrs", "specified"]
  .flatMap((style) => [style, `${style} keywords`])
  .map((style) => type(decoratorOf(style), {}, def("__call__(self, cls, /)", `@record(cls, "${style}") -> result`)));

/** Flows for a decorator that is applied bare or called with options. `only` is a further condition. */
function recordFlows(style: string, only = ""): string[] {
  return [
    [style, `not kw_only${only}`],
    [`${style} keywords`, `kw_only${only}`],
  ].flatMap(([variant, condition]) => [
    `${decoratorOf(variant)}: dataclasses.${decoratorOf(variant)}`,
    `@record(cls, "${variant}") -> result if ${condition}`,
    `${decoratorOf(variant)} -> result if not cls and ${condition}`,
  ]);
}

const dataclasses = within(
  "dataclasses",
  def("dataclass(cls, /, *, kw_only, **options)", ...recordFlows("dataclass")),
  internal(...decorators),
  type("Field", {}),
  def(
    "field(*, default, default_factory, metadata, **options) -> dataclasses.Field",
    "default -> result.default",
    "default_factory -> result.default_factory",
    "metadata -> result.metadata",
  ),
  def("replace(obj, /, **changes)", "@replace(obj, changes) -> result"),
  def(
    "asdict(obj, *, dict_factory) -> dict",
    "@deepcopy(obj) -> copied",
    "@vars(copied) -> members",
    "@update(result, members)",
  ),
  def("astuple(obj, *, tuple_factory) -> tuple", "@vars(obj) -> members", "members[*] -> result[*]"),
  def(
    "fields(class_or_instance) -> tuple",
    "field: dataclasses.Field",
    "name: str",
    "name -> field.name",
    "field -> result[*]",
  ),
  def("is_dataclass(obj) -> bool", "obj#itself ~> result"),
  type("FrozenInstanceError", { bases: ["AttributeError"] }),
);

const attrs = within(
  "attr",
  def(each("define mutable frozen dataclass", "cls, /, *, kw_only, **options"), ...recordFlows("attrs")),
  def(
    each("s attrs attributes", "cls, /, *, kw_only, auto_attribs, **options"),
    ...recordFlows("attrs", " and auto_attribs"),
    ...recordFlows("specified", " and not auto_attribs"),
  ),
  def(
    `${each("ib attrib attr field", "default, *more, factory, converter, **options")} -> dataclasses.Field`,
    "default -> result.default",
    "factory -> result.default_factory",
    "converter -> result.converter",
  ),
  def("Factory(factory, takes_self) -> dataclasses.Field", "factory -> result.default_factory"),
);

export const records: Entries = [...dataclasses, ...thirdParty(attrs)];

export const recordAliases = {
  attrs: "attr",
  "attr.evolve": "dataclasses.replace",
  ...reexports("attr", "dataclasses", "asdict astuple"),
  "pydantic.dataclasses.dataclass": "dataclasses.dataclass",
};
