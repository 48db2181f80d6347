/**
 * The query that the database gets. It is written afresh from the tree, so that no engine reads what it might read
 * otherwise than the parser did: it has no comments, no escapes, and nothing but ASCII outside quoted names.
 */
import { isTree, type Query, stringOf, type Token, type Tree, tokensOf } from "./tree.ts";

export type Values = Readonly<Record<string, unknown>>;

export interface Statement {
  readonly text: string;
  readonly parameters: Values;
}

/** The start of the names of the parameters that are added here. */
export const OWN_PARAMETERS = "dtg_";

/** Printable ASCII without `'` and `\`. Any other string travels as a parameter. */
const PLAIN_STRING = /^[ -&(-[\]-~]*$/;
const NAMES = ["variable", "propertyKeyName"];
/** Neo4j's grammar takes any word as a name. These are quoted, since to another engine they begin a clause. */
const CLAUSE_WORDS = new Set(
  `ALTER ATTACH BEGIN CALL CHECKPOINT COMMENT COMMIT COPY CREATE DELETE DETACH DROP EXPLAIN EXPORT FOREACH HINT IMPORT
  INSERT INSTALL LIMIT LOAD MATCH MERGE OPTIONAL PROFILE REMOVE RETURN ROLLBACK SET UNINSTALL UNION UNWIND UPDATE USE
  WITH`.split(/\s+/),
);

export class Draft {
  private readonly replaced = new Map<Tree | Token, string>();
  private readonly appended = new Map<Tree | Token, string>();
  private readonly parameters: Map<string, unknown>;

  constructor(
    private readonly query: Query,
    parameters: Values,
  ) {
    this.parameters = new Map(Object.entries(parameters));
  }

  replace(part: Tree | Token, text: string): void {
    this.replaced.set(part, text);
  }

  append(part: Tree | Token, text: string): void {
    this.appended.set(part, (this.appended.get(part) ?? "") + text);
  }

  /** How the text refers to a value that is passed beside it. */
  parameter(value: unknown): string {
    const name = `${OWN_PARAMETERS}${this.parameters.size}`;
    this.parameters.set(name, value);
    return `$${name}`;
  }

  finish(): Statement {
    const text = this.write(this.query.tree).trim();
    return { text, parameters: Object.fromEntries(this.parameters) };
  }

  private write(part: Tree | Token): string {
    const text = this.replaced.get(part) ?? this.respelled(part);
    const suffix = this.appended.get(part) ?? "";
    if (text !== undefined) return `${tokensOf(part)[0].spaced ? " " : ""}${text}${suffix}`;
    if (isTree(part)) return part.children.map((one) => this.write(one)).join("") + suffix;
    // The embedded engines allow no space before a comma of ORDER BY.
    return `${part.spaced && part.kind !== "COMMA" ? " " : ""}${part.text}${suffix}`;
  }

  private respelled(part: Tree | Token): string | undefined {
    if (!isTree(part)) return part.kind === "SEMICOLON" ? "" : undefined;
    if (part.rule === "stringLiteral") {
      const value = stringOf(tokensOf(part)[0]);
      return PLAIN_STRING.test(value) ? `'${value}'` : ` ${this.parameter(value)} `;
    }
    if (!NAMES.includes(part.rule)) return undefined;
    const [{ text }] = tokensOf(part);
    return CLAUSE_WORDS.has(text.toUpperCase()) ? `\`${text}\`` : undefined;
  }
}
