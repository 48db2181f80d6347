import { DtgError, writeProtobuf } from "@dtg/sdk";
import { fileFormat } from "./format.ts";

const asFile = fileFormat(writeProtobuf);

export const protobufFormat: typeof asFile = {
  ...asFile,
  async check(request) {
    const { output = "/dev/stdout" } = request;
    const stream = output === "/dev/stdout" ? process.stdout : output === "/dev/stderr" ? process.stderr : undefined;
    if (stream?.isTTY || output === "/dev/tty")
      throw new DtgError("usage", "protobuf is binary, and is not written to a terminal: give -o FILE, or redirect it");
    await asFile.check(request);
  },
};
