import type { Folder, Place } from "./folders.ts";
import type { Layout } from "./layout.ts";
import { canBeShadowed, isStandard } from "./standard-library.ts";

/** Stands in for `sys.path`: the folders in which a file's absolute import is looked up, nearest first. */
export class SearchPath {
  /** For each top-level name, the project's source roots that offer it to the whole tree. */
  private readonly offers = new Map<string, Folder[]>();

  constructor(private readonly layout: Layout) {
    for (const root of layout.top.descendants()) {
      const isSourceFolder = layout.isSourceFolder(root) || (root.name === "src" && root.parent === layout.top);
      if (layout.isPackage(root) && !isSourceFolder) continue;
      const packages = [...root.folders.values()].filter((folder) => layout.isPackage(folder)).map(({ name }) => name);
      // Loose modules elsewhere are scripts, which only their siblings import.
      const modules = isSourceFolder || root.files.has("setup") ? root.files.keys() : [];
      for (const name of new Set([...packages, ...modules])) {
        this.offers.set(name, [...(this.offers.get(name) ?? []), root]);
      }
    }
  }

  rootsFor(importer: Place, name: string): Folder[] {
    const { layout } = this;
    const inProject = layout.top.contains(importer.folder);
    if (isStandard(name)) {
      const home = layout.sourceRootOf(importer.folder);
      const shadows = inProject && canBeShadowed(name) && home.defines(name);
      return shadows && home.files.get(name) !== importer.unit.file ? [home] : [];
    }

    const ancestry = inProject ? [...importer.folder.ancestry()] : [layout.top];
    const enclosing = ancestry.filter((folder) => !layout.isPackage(folder));
    const roots = new Set([
      ...enclosing.flatMap((folder) => [folder, ...folder.sourceFolders().filter((inner) => inner.init === undefined)]),
      ...this.otherRoots(ancestry, name),
      ...ancestry.filter((folder) => this.mayRunFrom(folder, importer)),
      ...layout.libraries.flatMap((library) => [library, ...library.sourceFolders()]),
    ]);
    // A wrapper that is named after what it wraps does not mean itself.
    return [...roots].filter((root) => root.files.get(name) !== importer.unit.file);
  }

  /** Those that share the longest path with the importer come first, then the shallowest. */
  private otherRoots(ancestry: readonly Folder[], name: string): Folder[] {
    const distance = (root: Folder) => ancestry.findIndex((folder) => folder.contains(root));
    return (this.offers.get(name) ?? [])
      .filter((root) => this.layout.isOffered(root, ancestry[0]))
      .sort((a, b) => distance(a) - distance(b) || a.depth - b.depth);
  }

  /** Whether a folder that counts as a package may yet be on the path, because the importer is run from there. */
  private mayRunFrom(folder: Folder, importer: Place): boolean {
    const isNamespaceOfSources = this.layout.isSourceFolder(this.layout.sourceRootOf(folder));
    if (folder.init === undefined && !isNamespaceOfSources) return true;
    if (folder !== importer.folder) return false;
    return !this.layout.isImported(folder) || importer.unit.strings.includes("__main__");
  }
}
