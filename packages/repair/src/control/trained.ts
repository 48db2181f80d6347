import { type ActionValues, UNTRAINED } from "./values.ts";

export const TRAINED: ActionValues = UNTRAINED;
