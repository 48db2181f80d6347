const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Lets `work` clean up, then dies of the signal that came, which is how a shell knows to stop a loop. */
export async function interruptibly(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  let received: NodeJS.Signals | undefined;
  const interrupt = (name: NodeJS.Signals) => {
    received = name;
    controller.abort();
  };
  for (const name of INTERRUPTS) process.once(name, interrupt);
  try {
    await work(controller.signal);
  } finally {
    for (const name of INTERRUPTS) process.off(name, interrupt);
    if (received) process.kill(process.pid, received);
  }
}
