/** Takes in what a file holds, in any order, and makes a graph of it. */
import { checkReferences, Graph } from "@dtg/core";
import { numbers } from "../document/codecs.ts";
import { ColumnPieces, type ColumnRecord } from "../document/columns.ts";
import { fingerprint } from "../document/fingerprint.ts";
import { damaged, Flaw, foreign, quoted, Truncation, truncated } from "../document/flaw.ts";
import { OVERLAY_VERSION, SCHEMA_VERSION, tablesFrom } from "../document/layout.ts";
import {
  type Header,
  READABLE_SECTIONS,
  REGION_PRINTS,
  REGIONS,
  SECTIONS,
  type Section,
  TABLES,
  TESTS,
} from "../document/sections.ts";
import type { Validator } from "./validator.ts";

const MEMBERS = ["schemaVersion", "format", "planes", "recordCount"];
const EXPORT_AGAIN = "export the project again";

export class Contents {
  private readonly members = new Map<string, unknown>();
  private readonly columns = new ColumnPieces();
  /** A fingerprint for each record. */
  private readonly records = new Map(SECTIONS.map((section) => [section, [] as number[]]));
  /** Kept until the version is known, which may be last: a newer file is not a damaged one. */
  private flaw?: Flaw;
  private startsAsOurs?: boolean;

  constructor(private readonly validate: Validator) {}

  /** A field of the header, the count at the end, or a line of NDJSON. */
  addMember(key: string, value: unknown): void {
    const section = SECTIONS.find(({ record }) => record === key);
    this.startsAsOurs ??= MEMBERS.includes(key) || section !== undefined;
    if (section) this.addRecord(section, value);
    else if (!MEMBERS.includes(key)) this.flaw ??= damaged(`${quoted(key)} is unknown, or is not a list`);
    else if (this.members.has(key)) this.flaw ??= damaged(`it has ${key} twice, as two exports end to end would`);
    else this.members.set(key, value);
  }

  /** Gives what takes the section's records. */
  beginSection(key: string): (record: unknown) => void {
    const section = SECTIONS.find(({ name }) => name === key);
    this.startsAsOurs ??= section !== undefined;
    if (section) return (record) => this.addRecord(section, record);
    this.flaw ??= new Flaw(`it has a section that this release does not know, ${quoted(key)}; upgrade dtg`);
    return () => {};
  }

  /** The best account of a file whose reading stopped at `flaw`. */
  explain(flaw: Flaw): Flaw {
    const mayBeOurs = this.startsAsOurs ?? flaw instanceof Truncation;
    const isForeign = !mayBeOurs && !this.members.has("schemaVersion");
    return isForeign ? foreign("it has no schemaVersion") : (this.newerVersion() ?? flaw);
  }

  /** Once the whole file has been read. */
  graph(): Graph {
    const { schemaVersion, planes } = this.header();
    const columns = this.columns.joined();
    const regions = schemaVersion >= OVERLAY_VERSION ? numbers.read(columns, REGION_PRINTS) : [];
    const tables = tablesFrom(columns, schemaVersion);
    const [breach] = checkReferences(tables);
    if (breach) throw damaged(`in its tables, ${breach}`);
    const graph = new Graph(tables);
    for (const section of [...READABLE_SECTIONS, TESTS]) this.compare(section, section.of(graph, planes));
    this.compare(REGIONS, regions);
    return graph;
  }

  private addRecord(section: Section, record: unknown): void {
    if (this.flaw) return;
    const known = this.records.get(section) as number[];
    const problem = this.validate(`definitions/${section.record}`, record);
    if (problem) this.flaw = damaged(`${section.name}[${known.length}]${problem}`);
    else if (section === TABLES) this.columns.add(record as ColumnRecord);
    known.push(problem || section === TABLES ? 0 : fingerprint(record));
  }

  private newerVersion(): Flaw | undefined {
    const version = this.members.get("schemaVersion");
    if (!this.namesOurFormat() || typeof version !== "number" || version <= SCHEMA_VERSION) return undefined;
    return new Flaw(`it has version ${version}, and this release reads up to version ${SCHEMA_VERSION}; upgrade dtg`);
  }

  private namesOurFormat(): boolean {
    const format = this.members.get("format");
    return typeof format === "string" && format.startsWith("dtg-");
  }

  private header(): Header {
    const { members } = this;
    const count = [...this.records.values()].reduce((sum, { length }) => sum + length, 0);
    if (!this.namesOurFormat()) {
      if (count === 0 || this.flaw) throw foreign("it does not name one of dtg's formats");
      throw new Flaw(`it has dtg's records, but not the header that loading needs; ${EXPORT_AGAIN}`);
    }
    const flaw = this.newerVersion() ?? this.flaw;
    if (flaw) throw flaw;
    if (!members.has("recordCount")) throw truncated(`it ends after ${count} records, with no recordCount`);
    for (const key of MEMBERS) {
      const problem = members.has(key) ? this.validate(`properties/${key}`, members.get(key)) : " is missing";
      if (problem) throw damaged(key + problem);
    }
    const expected = members.get("recordCount");
    if (count !== expected) throw damaged(`it holds ${count} records, but was written with ${expected}`);
    return Object.fromEntries(members) as unknown as Header;
  }

  /** A record may be given by its fingerprint. */
  private compare(section: Section, records: Iterable<object | number>): void {
    const listed = this.records.get(section) as number[];
    let index = 0;
    for (const record of records) {
      if (listed[index] !== (typeof record === "number" ? record : fingerprint(record))) {
        const id = typeof record === "object" && "id" in record ? ` (${quoted(String(record.id))})` : "";
        const fault = index < listed.length ? "does not agree with the file's tables" : "is missing";
        throw new Flaw(`it has been edited: ${section.name}[${index}]${id} ${fault}; ${EXPORT_AGAIN}`);
      }
      index++;
    }
    if (index < listed.length)
      throw new Flaw(`it has been edited: ${section.name}[${index}] is not in the file's tables; ${EXPORT_AGAIN}`);
  }
}
