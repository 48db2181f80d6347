import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { FAULTY, git, shop } from "../../../../test/support/batches.ts";
import { treeOf } from "../../../../test/support/bugs.ts";
import { folderWith } from "../../../../test/support/folders.ts";
import { type CheckoutOptions, checkOut } from "../../src/batch/checkout.ts";

// Whatever else goes wrong, git cannot leave this machine.
beforeEach(() => void vi.stubEnv("GIT_ALLOW_PROTOCOL", "file"));
afterEach(() => void vi.unstubAllEnvs());

function configure(settings: string): void {
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(folderWith({ config: settings }), "config"));
}

async function checkedOut(commit: string, options: CheckoutOptions): Promise<string> {
  const root = join(folderWith({}), "checkout");
  await checkOut({ id: "a", repo: "acme/shop", commit, report: "A fault.", version: "" }, root, options);
  expect(readFileSync(join(root, "shop.py"), "utf8")).toBe(FAULTY);
  return root;
}

test("a checkout has nothing of the later history", async () => {
  const { repos, clone, commit } = shop();
  const root = await checkedOut(commit.slice(0, 10), { repos });
  const objects = git(root, "cat-file", "--batch-all-objects", "--batch-check").split("\n");
  expect(objects.filter((line) => line.includes(" commit "))).toEqual([expect.stringContaining(commit)]);
  expect(objects.join()).not.toContain(git(clone, "rev-parse", "HEAD:shop.py"));
});

test.each(["acme__shop.git", "acme/shop", "shop.git"])("a bare mirror may be named %s", async (name) => {
  const { clone, commit } = shop();
  const repos = folderWith({});
  git(repos, "clone", "--mirror", clone, name);
  await checkedOut(commit, { repos });
});

test("neither the user's line endings nor an outer repository have any part in it", async () => {
  const { repos, clone, commit } = shop();
  const before = treeOf(clone);
  configure("[core]\nautocrlf = true\n");
  vi.stubEnv("GIT_DIR", join(clone, ".git"));
  vi.stubEnv("GIT_WORK_TREE", clone);
  await checkedOut(commit, { repos });
  expect(treeOf(clone)).toEqual(before);
});

test("what is fetched is kept, so the source is needed only once", async () => {
  const { clone, commit } = shop();
  const [host, downloads] = [folderWith({}), folderWith({})];
  git(host, "clone", "--mirror", clone, "acme/shop.git");
  configure(`[url "${host}/"]\ninsteadOf = https://github.com/\n`);
  await checkedOut(commit, {});
  await checkedOut(commit, { downloads });
  rmSync(join(host, "acme"), { recursive: true });
  await checkedOut(commit, { downloads });
  await expect(checkedOut(commit, {})).rejects.toThrow("cannot fetch from https://github.com/acme/shop.git");
});
