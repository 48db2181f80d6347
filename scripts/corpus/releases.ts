import { fileURLToPath } from "node:url";

export interface Release {
  /** Its name on PyPI, and its folder in the corpus. */
  readonly name: string;
  readonly version: string;
  readonly sha256: string;
}

export const CORPUS_FOLDER = fileURLToPath(new URL("../../.corpus", import.meta.url));

const RELEASES: readonly Release[] = [
  { name: "requests", version: "2.34.2", sha256: "f288924cae4e29463698d6d60bc6a4da69c89185ad1e0bcc4104f584e960b9ed" },
  { name: "urllib3", version: "2.8.0", sha256: "63bf2ead4c879426ebf22ef2a781eeb4aa3b4ae798a0435506f8687fd5bb9b63" },
  { name: "httpx", version: "0.28.1", sha256: "75e98c5f16b0f35b567856f597f06ff2270a374470a5c2392242528e3e3e42fc" },
  { name: "jsonpickle", version: "4.1.4", sha256: "8adf24cca611809b55ff5ed2ace850e1a3e4370dad5d363df71569b8f46c9645" },
  { name: "arrow", version: "1.4.0", sha256: "ed0cc050e98001b8779e84d461b0098c4ac597e88704a655582b21d116e526d7" },
  { name: "flashtext", version: "2.7", sha256: "a1be2b93e09d4f0deee4aad72b91a7127b61fb8b8034ca9a9c78ea745d8b05cf" },
  { name: "qrcode", version: "8.2", sha256: "35c3f2a4172b33136ab9f6b3ef1c00260dd2f66f858f24d88418a015f446506c" },
  { name: "tinydb", version: "4.9.0", sha256: "6928b1fa785186bda7952a0ba05aaeedc883ede565ca9c7d608de44e5e75de70" },
  { name: "poetry", version: "2.5.1", sha256: "19fbd566efced512be58989a756aa1333cdc9b6aabb4fc84fd1ec9d29ee74874" },
  { name: "pillow", version: "12.3.0", sha256: "3b8182a766685eaa002637e28b4ec8d6b18819a0c71f579bf0dbaa5830297cce" },
  { name: "django", version: "6.1.3", sha256: "b5d2d9e35295065d13b1927b3f19a59bd119f737aa6299def14ccca1ae3c8c0d" },
  { name: "sympy", version: "1.14.0", sha256: "d3d3fe8df1e5a0b42f0e7bdf50541697dbe7d23746e894990c030e2b05e72517" },
];

/** The releases with those names, or all of them if there are no names. */
export function releasesNamed(names: readonly string[]): readonly Release[] {
  if (names.length === 0) return RELEASES;
  return names.map((name) => {
    const release = RELEASES.find((candidate) => candidate.name === name.toLowerCase());
    if (!release) throw new Error(`${name} is not in the corpus: ${RELEASES.map((known) => known.name).join(", ")}`);
    return release;
  });
}
