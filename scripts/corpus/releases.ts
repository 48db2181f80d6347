import { fileURLToPath } from "node:url";

export interface Release {
  /** Its folder in the corpus, and its name on PyPI unless it comes from Debian. */
  readonly name: string;
  readonly version: string;
  /** That of the archive. */
  readonly sha256: string;
  readonly debian?: DebianSource;
}

/** The upstream archive of a source package of Debian 12. */
export interface DebianSource {
  readonly package: string;
  readonly archive: string;
  /** The part of the archive to unpack: all of a folder, or the files named in it. */
  readonly folder: string;
  readonly files?: readonly string[];
}

export const CORPUS_FOLDER = fileURLToPath(new URL("../../.corpus", import.meta.url));

/** SQLite's own source package has to be built to give the amalgamation. Fossil, by the same authors, ships it and zlib. */
const FOSSIL = { package: "fossil", archive: "fossil_2.21.orig.tar.xz" };
const FOSSIL_SHA256 = "be63439cc08bec72aeb8ed8c240ef9b3e7ce7916e786ef6c55491d86daf02c5b";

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
  { name: "simplejson", version: "4.3.0", sha256: "ffe34ab51a0d37e6d1c661a5672df00d2d5e18804e38eac07abffb83fa5ec3d7" },
  { name: "ujson", version: "6.1.0", sha256: "aef7ea4cd9e2e9f8a35c4538a9780d58c80d76c5da66a8dad269b4cc6d930c29" },
  { name: "bitarray", version: "3.13.0", sha256: "b022a531f1010e01f9d7336760243429684f05e2499d5c4c2ce29edb08f30e53" },
  { name: "psutil", version: "7.2.2", sha256: "0746f5f8d406af344fd547f1c8daa5f5c33dbc293bb8d6a16d80b4bb88f59372" },
  { name: "markupsafe", version: "3.0.4", sha256: "2e9ad7dd851bf45fab9f75cbff4cb493fee9979e8d8c7c9c3ee119022518edd6" },
  {
    name: "lua",
    version: "5.4.4",
    sha256: "164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61",
    debian: { package: "lua5.4", archive: "lua5.4_5.4.4.orig.tar.gz", folder: "lua-5.4.4" },
  },
  {
    name: "zlib",
    version: "1.2.13",
    sha256: FOSSIL_SHA256,
    debian: { ...FOSSIL, folder: "fossil-src-2.21/compat/zlib" },
  },
  {
    name: "sqlite",
    version: "3.41.0",
    sha256: FOSSIL_SHA256,
    debian: { ...FOSSIL, folder: "fossil-src-2.21/extsrc", files: ["sqlite3.c", "sqlite3.h", "shell.c"] },
  },
  {
    name: "cpython",
    version: "3.11.2",
    sha256: "2411c74bda5bbcfcddaf4531f66d1adc73f247f529aee981b029513aefdbf849",
    debian: {
      package: "python3.11",
      archive: "python3.11_3.11.2.orig.tar.gz",
      folder: "Python-3.11.2/Modules",
      files: ["_bisectmodule.c", "_struct.c", "arraymodule.c"].flatMap((file) => [file, `clinic/${file}.h`]),
    },
  },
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
