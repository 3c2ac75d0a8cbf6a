// An ESLint rule against what the oldest browser lacks. It asks TypeScript what each name is, and MDN since when.
import { ESLintUtils } from '@typescript-eslint/utils';

import { isLacking, OLDEST_CHROMIUM, pathsUnder } from './support.js';

/** @import ts from 'typescript' */
/** @typedef {import('@typescript-eslint/utils').TSESTree.Node} Node */

/** Where MDN would have an interface of TypeScript's library. */
function homesOf(/** @type {string} */ name) {
  const plain = name.replace(/^Readonly|Constructor$|Object$(?<=IteratorObject)/g, '');
  const typedArray = /\d(Clamped)?Array$/.test(plain) ? ['javascript.builtins.TypedArray'] : [];
  return [`api.${plain}`, `javascript.builtins.${plain}`, `javascript.builtins.Intl.${plain}`, ...typedArray];
}

/** @returns {string[]} the names of a type and of all that it extends */
function lineageOf(/** @type {ts.Type} */ type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(lineageOf);
  // `Set<string>` extends nothing by itself, but its target `Set<T>` may.
  const { target = type } = /** @type {{ target?: ts.Type }} */ (type);
  const bases = target.getBaseTypes() ?? [];
  return [type.getSymbol()?.name ?? '', ...bases.flatMap(lineageOf)];
}

const keysOf = (/** @type {Node | undefined | null} */ node) =>
  node?.type === 'ObjectExpression'
    ? node.properties.flatMap((one) => (one.type === 'Property' && one.key.type === 'Identifier' ? one.key.name : []))
    : [];

export const oldestBrowser = ESLintUtils.RuleCreator.withoutDocs({
  meta: {
    type: 'problem',
    schema: [],
    messages: { lacking: `Chromium ${OLDEST_CHROMIUM} lacks {{ feature }}. See docs/browsers.md.` },
  },
  create(context) {
    const services = ESLintUtils.getParserServices(context);
    const checker = services.program.getTypeChecker();

    const check = (/** @type {Node} */ node, /** @type {string[]} */ features) => {
      const feature = features.find(isLacking);
      if (feature) context.report({ node, messageId: 'lacking', data: { feature } });
    };
    const isBuiltIn = (/** @type {Node} */ node) =>
      services
        .getSymbolAtLocation(node)
        ?.declarations?.some((one) => services.program.isSourceFileDefaultLibrary(one.getSourceFile()));

    /** @returns {string[]} where MDN would have what a name or a member stands for */
    function featuresOf(/** @type {Node} */ node) {
      if (node.type === 'Identifier' && isBuiltIn(node)) return [...homesOf(node.name), `api.Window.${node.name}`];
      if (node.type !== 'MemberExpression' || node.property.type !== 'Identifier' || !isBuiltIn(node.property))
        return [];
      const { name } = node.property;
      const type = checker.getApparentType(services.getTypeAtLocation(node.object).getNonNullableType());
      const members = lineageOf(type)
        .flatMap(homesOf)
        .map((home) => `${home}.${name}`);
      return node.object.type === 'Identifier' ? [...members, `api.${node.object.name}.${name}_static`] : members;
    }

    function checkOptions(/** @type {Node & { callee: Node, arguments: Node[] }} */ node) {
      const options = node.arguments.flatMap(keysOf).map((key) => `.options_${key}_parameter`);
      if (options.length === 0) return;
      const inherited = node.callee.type === 'Identifier' ? [`api.EventTarget.${node.callee.name}`] : [];
      const details = [...featuresOf(node.callee), ...inherited].flatMap(pathsUnder);
      check(
        node,
        details.filter((path) => options.some((option) => path.endsWith(option))),
      );
    }

    return {
      MemberExpression: (node) => check(node.property, featuresOf(node)),
      CallExpression: checkOptions,
      NewExpression: checkOptions,
      Program(program) {
        const scope = context.sourceCode.getScope(program);
        const globals = [...scope.through, ...scope.variables.flatMap(({ references }) => references)];
        for (const { identifier, isValueReference } of globals)
          if (isValueReference) check(identifier, featuresOf(identifier));
      },
      JSXOpeningElement({ name: tag, attributes }) {
        if (tag.type !== 'JSXIdentifier' || !/^[a-z]/.test(tag.name)) return;
        check(tag, [`html.elements.${tag.name}`]);
        for (const attribute of attributes) {
          if (attribute.type !== 'JSXAttribute' || attribute.name.type !== 'JSXIdentifier') continue;
          const name = attribute.name.name.toLowerCase();
          check(attribute, [`html.global_attributes.${name}`, `html.elements.${tag.name}.${name}`]);
        }
      },
      ObjectExpression(node) {
        const type = checker.getContextualType(services.esTreeNodeToTSNodeMap.get(node));
        if (!type || !lineageOf(type).includes('CSSProperties')) return;
        check(
          node,
          keysOf(node).map((key) => `css.properties.${key.replace(/[A-Z]/g, '-$&').toLowerCase()}`),
        );
      },
    };
  },
});
