export { type HtmlOptions, type Sources, writeHtml } from "./write.ts";
