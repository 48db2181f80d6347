import { explaining, followLinks, writeChunks } from "@dtg/export";
import { whileLocked } from "./lock.ts";

/** Replaces a file in one step by the text that `revise` gives. No other reviser of it runs in between, in any process. */
export function reviseFile(file: string, revise: () => Promise<string>): Promise<void> {
  return explaining(file, async () => {
    await whileLocked(await followLinks(file), async () => writeChunks([await revise()], file, { overwrite: true }));
  });
}
