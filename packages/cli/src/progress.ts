import type { Progress } from "@dtg/sdk";
import { numeral } from "./terminal.ts";

const REDRAW_MILLISECONDS = 100;
const CLEAR_LINE = "\r\u001b[K";

type Screen = Pick<NodeJS.WriteStream, "isTTY"> & { write(text: string): unknown };

function describe({ stage, done, total }: Progress): string {
  switch (stage) {
    case "discover":
      return "finding files";
    case "lower":
      return `reading files ${numeral(done)}/${numeral(total)}`;
    case "link":
      return "linking";
    case "graph":
      return "building the graph";
  }
}

/** One line that rewrites itself on a terminal, and is silent anywhere else. */
export class ProgressLine {
  private readonly enabled: boolean;
  private stage?: Progress["stage"];
  private drawnAt = 0;
  private visible = false;

  constructor(private readonly screen: Screen) {
    this.enabled = screen.isTTY === true && process.env.TERM !== "dumb";
  }

  update(progress: Progress): void {
    if (progress.stage === this.stage && Date.now() - this.drawnAt < REDRAW_MILLISECONDS) return;
    this.stage = progress.stage;
    this.show(describe(progress));
  }

  show(activity: string): void {
    if (!this.enabled) return;
    this.screen.write(`${CLEAR_LINE}dtg: ${activity}…`);
    this.drawnAt = Date.now();
    this.visible = true;
  }

  clear(): void {
    if (this.visible) this.screen.write(CLEAR_LINE);
    this.visible = false;
  }

  during<T>(activity: string, work: () => T): T {
    this.show(activity);
    try {
      return work();
    } finally {
      this.clear();
    }
  }
}
