export { isRedundantStub } from "./folders.ts";
export { libraryImports } from "./library-imports.ts";
export { ModuleMap, type PythonModule } from "./module-map.ts";
export { isStandard } from "./standard-library.ts";
