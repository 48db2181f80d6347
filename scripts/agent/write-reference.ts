/** `npm run docs:capabilities`: writes docs/capabilities.md from the catalogue. */
import { writeFileSync } from "node:fs";
import { REFERENCE_PAGE, referenceText } from "./reference.ts";

writeFileSync(REFERENCE_PAGE, referenceText());
