import { execFileSync } from "node:child_process";
import { chmodSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { type Files, folderWith } from "../../../test/support/folders.ts";
import { discover } from "../src/discover/discover.ts";
import { settingsWith } from "../src/options.ts";

const empty = (...paths: string[]): Files => Object.fromEntries(paths.map((path) => [path, ""]));

function found(root: string, options: Partial<Parameters<typeof settingsWith>[0]> = {}) {
  const { sources, diagnostics } = discover(settingsWith({ root, ...options }));
  return {
    paths: sources.map(({ path }) => path),
    skipped: diagnostics.map(({ reason, location }) => `${location.file} ${reason}`),
  };
}

test("sources are sorted, whatever their folders are called", () => {
  const paths = ["B.py", "[id]/x.py", "a b/(c)*/{d,e}.py", "a.py", "a/z.py", "é.pyi"];
  const root = folderWith(empty(...paths.toReversed().map((path) => `[root]/${path}`), "[root]/notes.txt"));
  expect(found(join(root, "[root]"))).toEqual({ paths, skipped: [] });
});

test("a root that is a file is the only source, even if it is ignored", () => {
  const root = folderWith({ ".gitignore": "a.py", ...empty("a.py", "b.py") });
  expect(found(join(root, "a.py")).paths).toEqual(["a.py"]);
});

test("a stub is left out if its code is there", () => {
  const root = folderWith(empty("p/a.py", "p/a.pyi", "p/b.pyi", "p-stubs/a.pyi", "p-stubs/c.pyi"));
  expect(found(root).paths).toEqual(["p-stubs/c.pyi", "p/a.py", "p/b.pyi"]);
});

test("include and exclude", () => {
  const root = folderWith(empty("main.py", "src/a.py", "src/a_test.py", "src/gen/b.py"));
  expect(found(root, { include: ["./src"], exclude: ["*_test.py"] }).paths).toEqual(["src/a.py", "src/gen/b.py"]);
  expect(found(root, { include: ["src/**/*.py"], exclude: ["gen"] }).paths).toEqual(["src/a.py", "src/a_test.py"]);
});

describe(".gitignore", () => {
  test("inner files override outer ones", () => {
    const root = folderWith({
      ".gitignore": "*_pb2.py\r\n/local.py\r\ngen/\r\n",
      "[api]/.gitignore": "!keep_pb2.py\n!gen/\nsecret.py\n",
      ...empty("local.py", "secret.py", "gen/a.py", "[api]/local.py", "[api]/secret.py", "[api]/a_pb2.py"),
      ...empty("[api]/keep_pb2.py", "[api]/gen/a.py", "[api]/gen/a_pb2.py"),
    });
    expect(found(root).paths).toEqual(["[api]/gen/a.py", "[api]/keep_pb2.py", "[api]/local.py", "secret.py"]);
  });

  test("that of the enclosing repository applies", () => {
    const root = folderWith({ ".gitignore": "/app/old.py", ...empty(".git/HEAD", "app/old.py", "app/new.py") });
    expect(found(join(root, "app")).paths).toEqual(["new.py"]);
  });

  test.each(["vendor/", "vendor/*", "vendor/lib/*", "*"])("but %s does not hide the root", (pattern) => {
    const root = folderWith({ ".gitignore": pattern, ...empty(".git/HEAD", "vendor/lib/a.py") });
    expect(found(join(root, "vendor/lib")).paths).toEqual(["a.py"]);
  });

  test("one outside any repository does not apply", () => {
    const root = folderWith({ ".gitignore": "a.py", ...empty("app/a.py", "app/b.py") });
    expect(found(join(root, "app")).paths).toEqual(["a.py", "b.py"]);
  });
});

describe("folders that hold no sources", () => {
  test("environments, tools' folders and build output are skipped", () => {
    const root = folderWith({
      ...empty("main.py", "any/pyvenv.cfg", "any/bin/a.py", "conda/conda-meta/history", "conda/a.py"),
      ...empty("x/site-packages/a.py", ".git/hooks/a.py", "node_modules/a.py", ".tox/a.py", "build/lib/p/__init__.py"),
    });
    expect(found(root)).toEqual({ paths: ["main.py"], skipped: ["build build-output"] });
  });

  test("real packages of the same names are kept", () => {
    const paths = ["build/__init__.py", "env/settings.py", "p/__init__.py", "p/dist/a.py", "src/ns/build/a.py"];
    expect(found(folderWith(empty(...paths))).paths).toEqual(paths);
  });

  test("a library inside the root is not read as part of the project", () => {
    const root = folderWith(empty("main.py", "vendor/a.py"));
    expect(found(root, { libraries: [join(root, "vendor")] }).paths).toEqual(["main.py"]);
  });
});

describe("files that cannot be used", () => {
  test("links are followed unless they loop or repeat", () => {
    const folder = folderWith(empty("root/p/a.py", "shared/b.py"));
    symlinkSync("..", join(folder, "root/p/up"));
    symlinkSync("p", join(folder, "root/alias"));
    symlinkSync("../shared", join(folder, "root/shared"));
    symlinkSync("self.py", join(folder, "root/self.py"));
    symlinkSync("ping", join(folder, "root/pong"));
    symlinkSync("pong", join(folder, "root/ping"));
    symlinkSync("nowhere.py", join(folder, "root/stale.py"));
    expect(found(join(folder, "root"))).toEqual({
      paths: ["p/a.py", "shared/b.py"],
      skipped: [
        "alias symlink-duplicate",
        "p/up symlink-loop",
        "ping symlink-loop",
        "pong symlink-loop",
        "self.py symlink-loop",
        "stale.py unreadable-file",
      ],
    });
  });

  test("a file or folder without permission gets a diagnostic", () => {
    const root = folderWith(empty("good.py", "locked.c", "vault/a.py"));
    chmodSync(root, 0o755);
    for (const name of ["locked.c", "vault"]) chmodSync(join(root, name), 0);
    // Permissions do not bind the superuser.
    const isSuperuser = process.geteuid?.() === 0;
    if (isSuperuser) process.seteuid?.(65534);
    try {
      expect(found(root)).toEqual({
        paths: ["good.py"],
        skipped: ["vault unreadable-file", "locked.c unreadable-file"],
      });
    } finally {
      if (isSuperuser) process.seteuid?.(0);
      chmodSync(join(root, "vault"), 0o755);
    }
  });

  test("binary, huge and special files get diagnostics", () => {
    const root = folderWith({ "binary.py": new Uint8Array([1, 0, 2]), ...empty("good.py", "huge.py") });
    truncateSync(join(root, "huge.py"), 32 * 2 ** 20 + 1);
    execFileSync("mkfifo", [join(root, "pipe.py")]);
    expect(found(root)).toEqual({
      paths: ["good.py"],
      skipped: ["binary.py binary-file", "huge.py file-too-large", "pipe.py unreadable-file"],
    });
  });
});
