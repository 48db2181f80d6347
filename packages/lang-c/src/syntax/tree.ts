/** C's syntax after preprocessing, with declarators turned inside out and all that says nothing of data left out. */
import type { Token } from "../preprocess/token.ts";

export interface Node {
  readonly first: Token;
  readonly last: Token;
}

// Types

export type TypeSyntax =
  /** A typedef name, known or not, or the keywords of a basic type: `unsigned long`, `void`. */
  | { readonly kind: "named"; readonly name: string; readonly isConst: boolean }
  | RecordSyntax
  | EnumSyntax
  | { readonly kind: "pointer"; readonly target: TypeSyntax }
  | { readonly kind: "array"; readonly element: TypeSyntax; readonly size?: Expression }
  | FunctionSyntax
  | { readonly kind: "typeof"; readonly of: Expression }
  /** `auto` and `__auto_type`: that of the initialiser. */
  | { readonly kind: "inferred" };

/** All the declarators of one declaration share this object. */
export interface RecordSyntax extends Node {
  readonly kind: "record";
  readonly isUnion: boolean;
  readonly tag?: string;
  /** Absent unless this is the definition. Unnamed bit-fields are left out. */
  readonly members?: readonly Member[];
  readonly isConst: boolean;
}

export interface Member extends Node {
  /** Absent for an anonymous struct or union. */
  readonly name?: string;
  readonly type: TypeSyntax;
  readonly bits?: Expression;
}

export interface EnumSyntax extends Node {
  readonly kind: "enum";
  readonly tag?: string;
  readonly enumerators?: readonly { readonly name: string; readonly value?: Expression }[];
  readonly isConst: boolean;
}

export interface FunctionSyntax {
  readonly kind: "function";
  readonly result: TypeSyntax;
  /** Empty for `()` and `(void)`. Those of an old-style definition have the types declared for them, or `int`. */
  readonly parameters: readonly Parameter[];
  readonly variadic: boolean;
}

export interface Parameter extends Node {
  readonly name?: Token;
  readonly type: TypeSyntax;
}

// Declarations

export type Storage = "typedef" | "extern" | "static";

export interface Declaration extends Node {
  readonly kind: "declaration";
  readonly storage?: Storage;
  /** The type before any declarator, which may define a record or an enumeration. */
  readonly base: TypeSyntax;
  readonly declarators: readonly Declarator[];
}

export interface Declarator extends Node {
  readonly name: Token;
  readonly type: TypeSyntax;
  readonly initialiser?: Initialiser;
}

export type Initialiser = Expression | InitialiserList;

export interface InitialiserList extends Node {
  readonly kind: "list";
  readonly items: readonly { readonly designators: readonly Designator[]; readonly value: Initialiser }[];
}

export type Designator =
  | { readonly kind: "member"; readonly name: string }
  | { readonly kind: "index"; readonly index: Expression; readonly lastIndex?: Expression };

export interface FunctionDefinition extends Node {
  readonly kind: "definition";
  readonly storage?: Storage;
  readonly isInline: boolean;
  readonly name: Token;
  readonly type: FunctionSyntax;
  readonly body: Block;
  /** Something in it is `unreadable`. */
  readonly damaged: boolean;
}

export type TopLevel = Declaration | FunctionDefinition;

// Statements

export interface Block extends Node {
  readonly kind: "block";
  readonly statements: readonly Statement[];
}

/** Code that could not be parsed, or inline assembly, with the identifiers in it. */
export interface Unreadable extends Node {
  readonly kind: "unreadable";
  readonly names: readonly Token[];
  readonly isAssembly: boolean;
}

/**
 * A label is a statement of its own, before the one that it labels. Where only one statement may stand, the two are put
 * in a block. An empty statement is an empty block.
 */
export type Statement =
  | Block
  | Declaration
  | Unreadable
  | (Node &
      (
        | { readonly kind: "expression"; readonly expression: Expression }
        /** `else if` is a further branch, so that a long chain is not deep. */
        | { readonly kind: "if"; readonly branches: readonly Branch[]; readonly otherwise?: Statement }
        | { readonly kind: "while" | "do"; readonly test: Expression; readonly body: Statement }
        | {
            readonly kind: "for";
            readonly start?: Declaration | Expression;
            readonly test?: Expression;
            readonly step?: Expression;
            readonly body: Statement;
          }
        | { readonly kind: "switch"; readonly subject: Expression; readonly body: Statement }
        /** With no value, `default`. */
        | { readonly kind: "case"; readonly value?: Expression; readonly lastValue?: Expression }
        | { readonly kind: "label" | "goto"; readonly label: string }
        | { readonly kind: "computedGoto"; readonly target: Expression }
        | { readonly kind: "break" | "continue" }
        | { readonly kind: "return"; readonly value?: Expression }
        /** MSVC's `__try`. `__leave` is a `break`. */
        | { readonly kind: "try"; readonly body: Block; readonly handler: Block; readonly isFinally: boolean }
      ));

export interface Branch {
  readonly test: Expression;
  readonly body: Statement;
}

// Expressions. Parentheses leave no node.

export type Expression =
  | Unreadable
  | (Node &
      (
        | { readonly kind: "name"; readonly name: string }
        /** As written, suffix and all. */
        | { readonly kind: "number"; readonly text: string }
        | { readonly kind: "character"; readonly code: number }
        /** Decoded, with adjacent literals joined. An unknown macro among them adds nothing. */
        | { readonly kind: "string"; readonly value: string }
        | { readonly kind: "unary"; readonly operator: "-" | "+" | "!" | "~" | "*" | "&"; readonly operand: Expression }
        | {
            readonly kind: "update";
            readonly operator: "++" | "--";
            readonly prefix: boolean;
            readonly operand: Expression;
          }
        /** Also `&&`, `||` and the comma. A chain leans left, and may be very long. */
        | { readonly kind: "binary"; readonly operator: string; readonly left: Expression; readonly right: Expression }
        /** `=`, `+=` and so on. */
        | { readonly kind: "assign"; readonly operator: string; readonly left: Expression; readonly right: Expression }
        /** `whenTrue` is absent in `a ?: b`. */
        | {
            readonly kind: "conditional";
            readonly test: Expression;
            readonly whenTrue?: Expression;
            readonly whenFalse: Expression;
          }
        /** An argument that is a type, as in `va_arg(rest, char *)` or `offsetof(struct s, f)`, is a `type`. */
        | { readonly kind: "call"; readonly callee: Expression; readonly args: readonly Expression[] }
        | { readonly kind: "type"; readonly type: TypeSyntax }
        | { readonly kind: "member"; readonly base: Expression; readonly name: string; readonly arrow: boolean }
        | { readonly kind: "index"; readonly base: Expression; readonly index: Expression }
        | { readonly kind: "cast"; readonly type: TypeSyntax; readonly operand: Expression }
        | { readonly kind: "compound"; readonly type: TypeSyntax; readonly list: InitialiserList }
        /** Also `alignof`. */
        | { readonly kind: "sizeof"; readonly of: Expression }
        | { readonly kind: "statements"; readonly block: Block }
        /** An association with no type is the default. */
        | {
            readonly kind: "generic";
            readonly subject: Expression;
            readonly options: readonly { readonly type?: TypeSyntax; readonly value: Expression }[];
          }
        | { readonly kind: "labelAddress"; readonly label: string }
      ));
