import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import ignore, { type Ignore } from "ignore";

const matcher = () => ignore({ ignorecase: false, allowRelativePaths: true });

/** Tests paths from the root against patterns written as in a `.gitignore` there. A folder's path ends in a slash. */
export function matcherOf(patterns: readonly string[]): (path: string) => boolean {
  const rules = matcher().add(patterns.map((pattern) => pattern.normalize().replace(/^(!?)\.\//, "$1/")));
  // An accent may be one character in the pattern and two in the name, as macOS often has it.
  return (path) => rules.ignores(path.normalize());
}

interface Layer {
  readonly rules: Ignore;
  /** From the folder of the `.gitignore` to the current one; empty or ending in a slash. */
  readonly prefix: string;
}

/** The `.gitignore` files that apply within one folder, innermost first. */
export class IgnoreRules {
  static readonly NONE = new IgnoreRules([]);

  private constructor(private readonly layers: readonly Layer[]) {}

  /** What the repository around `root` says of its contents: nothing, if it hides the folder that the user named. */
  static enclosing(root: string): IgnoreRules {
    const names: string[] = [];
    let folder = root;
    while (!existsSync(join(folder, ".git"))) {
      if (dirname(folder) === folder) return IgnoreRules.NONE;
      names.unshift(basename(folder));
      folder = dirname(folder);
    }
    let rules = IgnoreRules.NONE;
    for (const name of names) {
      rules = rules.withFileOf(folder);
      if (rules.ignores(`${name}/`)) return IgnoreRules.NONE;
      rules = rules.within(name);
      folder = join(folder, name);
    }
    return rules;
  }

  /** With the folder's own `.gitignore`. Like git, it passes over one that it cannot read. */
  withFileOf(folder: string): IgnoreRules {
    const file = join(folder, ".gitignore");
    try {
      if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return this;
      return new IgnoreRules([{ rules: matcher().add(readFileSync(file, "utf8")), prefix: "" }, ...this.layers]);
    } catch {
      return this;
    }
  }

  /** `entry` is a name in the current folder, with a slash after it if it is a folder. */
  ignores(entry: string): boolean {
    for (const { rules, prefix } of this.layers) {
      const { ignored, unignored } = rules.test(prefix + entry);
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** The rules inside a subfolder that is not ignored. */
  within(name: string): IgnoreRules {
    return new IgnoreRules(
      this.layers.map(({ rules, prefix }) => {
        const inner = `${prefix}${name}/`;
        if (!rules.ignores(inner)) return { rules, prefix: inner };
        // An inner file took the folder back, so this one must not hide its contents on the folder's account.
        const literal = inner.replace(/[\\*?[\]]/g, "\\$&");
        return { rules: matcher().add(rules).add(`!/${literal}`), prefix: inner };
      }),
    );
  }
}
