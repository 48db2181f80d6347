import type { RepairEvent } from "@dtg/repair";

/** What goes on after an event, for the progress line. */
export function activityAfter(event: RepairEvent): string | undefined {
  switch (event.event) {
    case "start":
      return "running the tests in a copy";
    case "baseline":
      return "locating the fault";
    case "suspects":
    case "referral":
    case "attempt":
      return "searching the graph";
    case "prompt":
      return event.role === "maintainer" ? "waiting for a plan" : "waiting for edits";
    case "trial":
      return `testing patch ${event.attempt}`;
    default:
      return undefined;
  }
}
