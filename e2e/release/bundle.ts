import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'acorn';
import { analyze } from 'eslint-scope';
import { lastAtOrBefore } from '../../src/general/sorted.ts';

/** One minified module of the Control UI, as top-level declarations and what each of them uses. */
export class Bundle {
  declarations = [];
  declared = new Map();
  imports = new Map();
  exports = new Map();
  /** Newer bundles fill their variables in functions that run once and overwrite their own name. */
  initializerOf = new Map();

  constructor(file) {
    this.file = file;
    const text = fs.readFileSync(file, 'utf8');
    const tree = parse(text, { ecmaVersion: 'latest', sourceType: 'module', ranges: true });
    for (const node of tree.body) this.#add(node, text);
    for (const variable of analyze(tree, { ecmaVersion: 2025, sourceType: 'module' }).globalScope.childScopes[0].variables)
      this.#link(variable);
    for (const { name, writes } of this.declarations)
      if (writes.has(name)) for (const written of writes) this.initializerOf.set(written, name);
  }

  isInitializer(name) {
    return name !== undefined && this.initializerOf.get(name) === name;
  }

  #add(node, text) {
    const declare = ({ start, end }, source, name) =>
      this.declarations.push({ start, end, source, name, uses: new Set(), writes: new Set() });
    if (node.type === 'ImportDeclaration') {
      const file = path.resolve(path.dirname(this.file), node.source.value);
      for (const { local, imported } of node.specifiers)
        this.imports.set(local.name, { file, name: imported?.name ?? 'default' });
    } else if (node.type === 'ExportNamedDeclaration') {
      for (const { local, exported } of node.specifiers) this.exports.set(exported.name, local.name);
    } else if (node.type === 'VariableDeclaration') {
      for (const part of node.declarations) declare(part, `${node.kind} ${text.slice(part.start, part.end)};`);
    } else if (node.id)
      declare(node, text.slice(node.start, node.end), node.type === 'FunctionDeclaration' ? node.id.name : undefined);
  }

  #declarationAt(position) {
    const found = this.declarations[lastAtOrBefore(this.declarations, position, ({ start }) => start)];
    return position < found?.end ? found : undefined;
  }

  #link({ name, identifiers, references }) {
    const home = this.#declarationAt(identifiers[0]?.start ?? -1);
    if (home) this.declared.set(name, home);
    for (const reference of references) {
      const user = this.#declarationAt(reference.identifier.start);
      user?.uses.add(name);
      if (reference.isWrite()) user?.writes.add(name);
    }
  }
}
