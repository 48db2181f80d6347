export type { Frontend, Program, ProgramFile, SourceFile } from "./frontend.ts";
export { Body } from "./ir/body.ts";
export * from "./ir/unit.ts";
export type { FunctionModel, ModelSet, TypeModel } from "./models/model.ts";
