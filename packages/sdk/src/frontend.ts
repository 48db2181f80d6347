/** `dtg-sdk/frontend`: what a language is written against. What is exported here cannot be taken back. */
export {
  defineFrontend,
  type Frontend,
  type FrontendDefinition,
  FunctionBuilder,
  INTERFACE_VERSION,
  type LinkBridge,
  UnitBuilder,
} from "@dtg/core";
