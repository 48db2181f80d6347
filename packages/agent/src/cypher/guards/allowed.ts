/** All that a query may be made of. Whatever is not listed, in this or a later grammar, is refused. */

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

export const RULES = words(`
  statementsOrCommands statementOrCommand preparsedStatement statement regularQuery union singleQuery clause

  matchClause whereClause withClause unwindClause subqueryClause subqueryScope returnClause returnBody returnItems
  returnItem orderBy orderItem ascToken descToken skip limit

  patternList pattern anonymousPattern patternElement shortestPathPattern selector nonNegativeIntegerSpecification
  pathToken groupToken parenthesizedPath quantifier pathPatternNonEmpty nodePattern relationshipPattern leftArrow
  arrowLine rightArrow pathLength properties labelExpression labelExpression4 labelExpression3 labelExpression2
  labelExpression1

  expression expression11 expression10 expression9 expression8 expression7 comparisonExpression6 expression6 expression5
  expression4 expression3 expression2 expression1 postFix property propertyKeyName parenthesizedExpression literal
  numberLiteral stringLiteral listLiteral map mapProjection mapProjectionElement parameter parameterName caseExpression
  caseAlternative extendedCaseExpression extendedCaseAlternative extendedWhen listComprehension patternComprehension
  reduceExpression listItemsPredicate trimFunction patternExpression shortestPathExpression countStar existsExpression
  countExpression collectExpression functionInvocation functionName functionArgument namespace

  variable symbolicVariableNameString escapedSymbolicVariableNameString unescapedSymbolicVariableNameString
  symbolicNameString escapedSymbolicNameString unescapedSymbolicNameString unescapedSymbolicNameString_ preparserKeyword
`);

const SHARED_FUNCTIONS = `
  count collect min max sum avg coalesce nullif size length nodes relationships labels keys properties id range
  abs ceil floor round sign sqrt log log10 left right ltrim rtrim trim replace reverse substring tolower toupper
  lower upper`;

/** Each computes a value from its arguments alone. In lower case. */
export const FUNCTIONS = {
  embedded: words(`${SHARED_FUNCTIONS}
    label rels is_trail is_acyclic ifnull greatest least cast to_string to_int64 to_double concat contains starts_with
    ends_with string_split split_part regexp_matches regexp_full_match regexp_extract regexp_replace levenshtein
    list_contains list_concat list_distinct list_element list_extract list_position list_reverse list_slice list_sort
    list_sum list_to_string list_unique`),
  neo4j: words(`${SHARED_FUNCTIONS}
    type startnode endnode elementid head last tail isempty exists split tostring tointeger tofloat toboolean stdev
    percentilecont percentiledisc`),
};
