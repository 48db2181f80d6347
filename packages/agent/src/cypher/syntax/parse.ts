/** Reads a query with the parser that is generated from Neo4j's own grammar. It is loaded on first use. */
import { type Dialect, descendants, type Query, quoted, refuse, type Token, type Tree } from "./tree.ts";

/** The parser's time grows with each, and it runs in the caller's process. */
const LONGEST_QUERY = 10_000;
const DEEPEST_NESTING = 12;
/** Tokens that it may read, counting each time that it looks ahead over one. */
const MOST_READS = 10_000;

const OPENING = ["LPAREN", "LBRACKET", "LCURLY", "CASE"];
const CLOSING = ["RPAREN", "RBRACKET", "RCURLY", "END"];
const SEARCHES = ["ALL SHORTEST", "SHORTEST", "TRAIL", "ACYCLIC"];
const AFTER_SEARCH = ["UNSIGNED_DECIMAL_INTEGER", "DOTDOT", "RBRACKET", "LCURLY"];
const HIDDEN_CHANNEL = 1;

// The part of ANTLR's API that is used here.
interface RawToken {
  readonly type: number;
  readonly text: string;
  readonly start: number;
  readonly stop: number;
  channel: number;
}
interface RawNode {
  readonly ruleIndex: number;
  readonly children?: readonly RawNode[] | null;
  readonly symbol?: RawToken;
}
interface TokenStream {
  readonly tokens: readonly RawToken[];
  fill(): void;
  consume(): void;
}
interface Recogniser {
  removeErrorListeners(): void;
  addErrorListener(listener: object): void;
}
interface Grammar {
  readonly CharStreams: { fromString(text: string): object };
  readonly CommonTokenStream: new (lexer: object) => TokenStream;
  readonly CypherLexer: (new (input: object) => Recogniser) & { readonly symbolicNames: readonly (string | null)[] };
  readonly CypherParser: new (
    tokens: object,
  ) => Recogniser & { readonly ruleNames: readonly string[]; statementsOrCommands(): RawNode };
}

const STOP_AT_FIRST_ERROR = {
  syntaxError(_: unknown, token: RawToken | null, line: number, column: number): never {
    const found = !token || token.type < 0 ? "the end" : quoted({ kind: "", text: token.text, spaced: false });
    const advice = "it takes one query that reads, such as MATCH … WHERE … RETURN …";
    return refuse("query", `it cannot be parsed at ${found} (line ${line}, column ${column + 1}); ${advice}`);
  },
  reportAmbiguity() {},
  reportAttemptingFullContext() {},
  reportContextSensitivity() {},
};

export async function parseQuery(text: string, dialect: Dialect): Promise<Query> {
  if (text.length > LONGEST_QUERY)
    refuse("query", `it is longer than ${LONGEST_QUERY} characters; pass long values as parameters`);
  const grammar: Grammar = await import(new URL("./cypher-grammar.js", import.meta.url).href);
  const lexer = strict(new grammar.CypherLexer(grammar.CharStreams.fromString(text)));
  const stream = new grammar.CommonTokenStream(lexer);
  stream.fill();

  const visible = stream.tokens.filter(({ type, channel }) => type >= 0 && channel !== HIDDEN_CHANNEL);
  const tokens = visible.map(({ type, text, start }, at): Token => {
    const spaced = at > 0 && start > visible[at - 1].stop + 1;
    return { kind: grammar.CypherLexer.symbolicNames[type] ?? "", text, spaced };
  });
  checkNesting(tokens);
  const searches = new Map<Token, string>();
  for (const [at, token] of tokens.entries()) {
    const words = searchAt(tokens, at);
    if (!words) continue;
    searches.set(token, words.join(" "));
    for (const word of visible.slice(at + 1, at + 1 + words.length)) word.channel = HIDDEN_CHANNEL;
  }

  const parser = strict(new grammar.CypherParser(rationed(stream)));
  const tokenFor = new Map(visible.map((raw, at) => [raw, tokens[at]]));
  const convert = ({ ruleIndex, children }: RawNode): Tree => ({
    rule: parser.ruleNames[ruleIndex],
    children: (children ?? []).flatMap<Tree | Token>((part) =>
      part.symbol ? (tokenFor.get(part.symbol) ?? []) : convert(part),
    ),
  });
  const query = { tree: convert(parser.statementsOrCommands()), dialect, searches };
  checkSearches(query);
  return query;
}

function strict<T extends Recogniser>(recogniser: T): T {
  recogniser.removeErrorListeners();
  recogniser.addErrorListener(STOP_AT_FIRST_ERROR);
  return recogniser;
}

function rationed(stream: TokenStream): TokenStream {
  const consume = stream.consume.bind(stream);
  let reads = 0;
  stream.consume = () => {
    if (++reads > MOST_READS)
      refuse("query", "it is too involved to parse; split it, and pass long lists as parameters");
    consume();
  };
  return stream;
}

function checkNesting(tokens: readonly Token[]): void {
  let depth = 0;
  for (const { kind } of tokens) {
    depth = Math.max(0, depth + Number(OPENING.includes(kind)) - Number(CLOSING.includes(kind)));
    if (depth > DEEPEST_NESTING) refuse("query", `it nests more than ${DEEPEST_NESTING} deep; split it with WITH`);
  }
}

/** Neo4j's grammar lacks the words in `[:T* SHORTEST 1..5]`, so they are kept from the parser. */
function searchAt(tokens: readonly Token[], at: number): string[] | undefined {
  if (tokens[at].kind !== "TIMES") return undefined;
  return SEARCHES.map((search) => search.split(" ")).find(
    (words) =>
      words.every((word, offset) => tokens[at + 1 + offset]?.text.toUpperCase() === word) &&
      AFTER_SEARCH.includes(tokens[at + 1 + words.length]?.kind),
  );
}

/** The tree must bear out that each such `*` began the length of a path. */
function checkSearches({ tree, dialect, searches }: Query): void {
  const stars = descendants(tree, "pathLength").map(({ children }) => children[0]);
  for (const [star, words] of searches) {
    if (!stars.includes(star)) refuse("query", `'* ${words}' belongs in a relationship, as in [:CALLS* ${words} 1..5]`);
    if (dialect === "neo4j") refuse("query", `Neo4j has no '* ${words}'; write *1..30, or shortestPath((a)-[*]->(b))`);
  }
}
