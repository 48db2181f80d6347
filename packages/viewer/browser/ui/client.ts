/** The page's side of the talk with its worker. */
import { useEffect, useState } from "preact/hooks";
import type { Reply, Request, Service } from "../protocol.ts";

/** Put in by the build, since a page opened from a file can load no second script. */
declare const WORKER_SOURCE: string;

type Answer<Method extends keyof Service> = Awaited<ReturnType<Service[Method]>>;

const worker = new Worker(URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })));
const waiting = new Map<number, (reply: Reply) => void>();
let requests = 0;

worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
  waiting.get(data.id)?.(data);
  waiting.delete(data.id);
});
worker.addEventListener("error", ({ message }) => {
  for (const [id, settle] of waiting)
    settle({ id, error: message || "The browser would not start the page's worker." });
  waiting.clear();
});

export function ask<Method extends keyof Service>(
  method: Method,
  argument: Parameters<Service[Method]>[0],
): Promise<Answer<Method>> {
  const request: Request = { id: requests++, method, argument };
  worker.postMessage(request);
  return new Promise((resolve, reject) => {
    waiting.set(request.id, (reply) =>
      "error" in reply ? reject(new Error(reply.error)) : resolve(reply.result as Answer<Method>),
    );
  });
}

export interface Outcome<Argument, Value> {
  /** What `value` or `error` answers. While busy, that is an earlier argument. */
  readonly asked?: Argument;
  readonly value?: Value;
  readonly error?: string;
  readonly isBusy: boolean;
}

/** The worker's latest answer. The one before stays until it comes, so that nothing flickers. */
export function useAnswer<Method extends keyof Service>(
  method: Method,
  argument: Parameters<Service[Method]>[0] | undefined,
) {
  type Settled = Omit<Outcome<typeof argument, Answer<Method>>, "isBusy">;
  const [settled, setSettled] = useState<Settled>({});
  const key = JSON.stringify(argument);
  useEffect(() => {
    let isWanted = true;
    const settle = (outcome: Settled) => isWanted && setSettled({ ...outcome, asked: argument });
    if (argument === undefined) settle({});
    else
      ask(method, argument).then(
        (value) => settle({ value }),
        ({ message }: Error) => settle({ error: message }),
      );
    return () => {
      isWanted = false;
    };
  }, [method, key]);
  return { ...settled, isBusy: JSON.stringify(settled.asked) !== key };
}
