// Each public surface as a list of small facts. A later release may add to a list, and may take nothing from it.
import { packageFile } from '@arcade/service/package';
import ts from 'typescript';

/** Wording and bounds may change. Bounds are guarded by the tests of each route instead. */
const NOT_PROMISED =
  /^(info|servers|tags|summary|description|operationId|examples?|pattern|\$schema|(min|max)(imum|Length|Items))$/;

/** A line for each leaf of an OpenAPI or AsyncAPI document, such as `paths /api/boxes get responses 200 …`. */
export function documentFacts(node: unknown, path: string[] = []): string[] {
  if (typeof node !== 'object' || node === null) return [[...path, String(node)].join(' ')];
  if (Array.isArray(node)) {
    // Order carries no meaning, but for the items of a tuple.
    const nameOf = (item: unknown, index: number): string[] =>
      path.at(-1) === 'items' ? [String(index)] : [(item as { name?: string })?.name ?? []].flat();
    return node.flatMap((item, index) => documentFacts(item, [...path, ...nameOf(item, index)]));
  }
  const entries = Object.entries(node).filter(([key]) => path.at(-1) === 'properties' || !NOT_PROMISED.test(key));
  return entries.length > 0
    ? entries.flatMap(([key, value]) => documentFacts(value, [...path, key]))
    : [path.join(' ')];
}

/** A line for each export of a module, and for each member of it or of what a union holds. */
export function exportFacts(entry: string): string[] {
  const file = packageFile(entry);
  const program = ts.createProgram([file], {
    strict: true,
    module: ts.ModuleKind.Preserve,
    target: ts.ScriptTarget.ES2023,
    types: [],
  });
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(file);
  const module = source && checker.getSymbolAtLocation(source);
  const isOurs = (symbol: ts.Symbol): boolean =>
    !symbol.declarations?.some((node) => node.getSourceFile().fileName.includes('/typescript/lib/'));
  const isPublic = ({ valueDeclaration }: ts.Symbol): boolean =>
    !valueDeclaration || !(ts.getCombinedModifierFlags(valueDeclaration) & ts.ModifierFlags.Private);

  return (module ? checker.getExportsOfModule(module) : []).flatMap((exported) => {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    if (!(symbol.flags & ts.SymbolFlags.Type)) return exported.name;
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    const members = (type.isUnion() ? type.types : [type]).flatMap((part) => {
      if (part.isLiteral()) return [[JSON.stringify(part.value)]];
      return checker
        .getPropertiesOfType(part)
        .filter((member) => isOurs(member) && isPublic(member))
        .map((member) => {
          const memberType = checker.getTypeOfSymbol(member);
          const literals = (memberType.isUnion() ? memberType.types : [memberType]).filter((value) =>
            value.isStringLiteral(),
          );
          return [member.name, ...literals.map(({ value }) => `${member.name} ${JSON.stringify(value)}`)];
        });
    });
    return [exported.name, ...members.flat().map((member) => `${exported.name} ${member}`)];
  });
}

/** A line for each flag and variable in a command's help. */
export function helpFacts(command: string, help: string): string[] {
  return [...help.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)|\[(ARCADE_\w+)\]/gm)].map(
    ([, flag, variable]) => `${command} ${flag ?? variable}`,
  );
}
