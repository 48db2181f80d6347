/** Outlives dtg to end a command that dtg could not. Its input closes when dtg dies, in whatever way. */
import { rmSync } from "node:fs";
import { text } from "node:stream/consumers";
import { endFamily } from "./family.ts";
import type { Orders } from "./reaper-process.ts";

const orders = await text(process.stdin);
if (orders) {
  const { family, scratch }: Orders = JSON.parse(orders);
  await endFamily(family);
  if (scratch) rmSync(scratch, { recursive: true, force: true });
}
