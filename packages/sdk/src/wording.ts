/** For the command line alone: the published package has no such entry. */
export { lineRanges, observedText } from "@dtg/core";
export { userFolder } from "./cache/settings.ts";
