import { getSystemErrorMap } from "node:util";

type SystemError = Error & { errno: number; code: string };

export function isSystemError(error: unknown): error is SystemError {
  return error instanceof Error && "errno" in error && typeof error.errno === "number";
}

/** The system's words for it, without the call and the path that Node adds. */
export function systemReason({ errno, code }: SystemError): string {
  return getSystemErrorMap().get(errno)?.[1] ?? code;
}
