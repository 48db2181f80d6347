/** The selectors that can name a value in a running program. */
import { DtgError } from "@dtg/core";

const NAME = String.raw`[\p{ID_Start}_]\p{ID_Continue}*`;
const FUNCTION = String.raw`(?<function>${NAME}(?:\.${NAME})*)`;
const IN_FILE = String.raw`(?:@(?<file>[^\0:]+))?`;
const FORMS = {
  parameter: new RegExp(String.raw`^param:${FUNCTION}\.(?<name>${NAME})${IN_FILE}$`, "u"),
  result: new RegExp(`^ret:${FUNCTION}$`, "u"),
  variable: new RegExp(String.raw`^(?<file>[^\0]+):(?<line>[1-9]\d*):(?<name>${NAME})$`, "u"),
};

/** As `follow.py` reads them. */
export function followSettings(selector: string): Record<string, string> {
  for (const [kind, form] of Object.entries(FORMS)) {
    const parts = form.exec(selector)?.groups;
    if (!parts) continue;
    const { function: owner = "", name = "", file = "", line = "0" } = parts;
    return { follow: kind, function: owner, name, file: file.replace(/^\.\//, ""), line };
  }
  throw new DtgError(
    "bad-selector",
    `cannot follow ${JSON.stringify(selector)}: name one value, as param:function.name, ret:function or file:line:name`,
  );
}
