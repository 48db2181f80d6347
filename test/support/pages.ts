/** Writing a page, and reading what it shows. */
import { join } from "node:path";
import { type HtmlOptions, writeHtml } from "@dtg/sdk";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { type Files, folderWith } from "./folders.ts";
import { graphOf } from "./graphs.ts";

export async function pageOf(files: Files, options?: HtmlOptions): Promise<string> {
  const file = join(folderWith({}), "page.html");
  await writeHtml(await graphOf(files), file, options);
  return file;
}

/** The page answers from its worker, so what it shows is awaited. */
export const soon = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 30_000 });
export const texts = (page: Page, selector: string) => soon(() => page.locator(selector).allTextContents());
export const states = (page: Page) => texts(page, ".node code");
export const state = (page: Page, name: string) =>
  page.locator(".node [data-item]", { has: page.getByText(name, { exact: true }) }).first();
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const hashOf = (fields: Record<string, string>) => `#${new URLSearchParams(fields)}`;
