import { generate, parse, walk } from 'css-tree';
import { isLacking, pathsUnder } from './support.js';

/** A browser that ignores these shows a page that is a little plainer, and no less usable. */
const HARMLESS = ['accent-color', 'contain-intrinsic-height', 'scrollbar-width', 'text-wrap'];

/** MDN has one entry for each of these families of units. */
const UNIT_FAMILIES = Object.entries({
  container_query_length_units: /^cq/,
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_large: /^lv/,
  viewport_percentage_units_small: /^sv/,
});
const TYPES = pathsUnder('css.types');

/**
 * @param {import('css-tree').CssNode} node
 * @param {string | undefined} property The one whose value the node is in.
 * @returns {string | undefined} where MDN would have the feature that the node uses
 */
function featureOf(node, property) {
  switch (node.type) {
    case 'Atrule':
      return `css.at-rules.${node.name}`;
    case 'Feature':
      return `css.at-rules.media.${node.name}`;
    case 'FeatureRange':
      return 'css.at-rules.media.range_syntax';
    case 'Condition':
      // MDN has no entry for a `not` with no media type, which came with `or`.
      return node.children.some((word) => word.type === 'Identifier' && ['not', 'or'].includes(word.name))
        ? 'css.at-rules.media.or_syntax'
        : undefined;
    case 'NestingSelector':
      return 'css.selectors.nesting';
    case 'Nth':
      return node.selector ? 'css.selectors.nth-child.of_syntax' : undefined;
    case 'PseudoClassSelector':
      return isComplexNot(node) ? 'css.selectors.not.selector_list' : `css.selectors.${node.name}`;
    case 'PseudoElementSelector':
      return `css.selectors.${node.name}`;
    case 'Declaration':
      return `css.properties.${node.property}`;
    case 'Identifier':
      return `css.properties.${property}.${node.name}`;
    case 'Dimension':
      return `css.types.length.${UNIT_FAMILIES.find(([, units]) => units.test(node.unit))?.[0] ?? node.unit}`;
    case 'Function': {
      const namesakes = TYPES.filter((path) => path.endsWith(`.${node.name}`));
      return namesakes.every(isLacking) ? namesakes[0] : undefined;
    }
    default:
      return undefined;
  }
}

/** At first `:not()` took only one simple selector. */
function isComplexNot(/** @type {import('css-tree').PseudoClassSelector} */ { name, children }) {
  const list = children?.first;
  if (name !== 'not' || list?.type !== 'SelectorList') return false;
  return list.children.size > 1 || list.children.some((one) => one.type === 'Selector' && one.children.size > 1);
}

/** @returns {string[]} a line for each thing in a style sheet, outside `@supports`, that the oldest browser lacks */
export function lackingInStyles(/** @type {string} */ css) {
  /** @type {Set<string>} */
  const found = new Set();
  walk(parse(css, { parseCustomProperty: true }), function (node) {
    if (node.type === 'Atrule' && node.name === 'supports') return walk.skip;
    if (node.type === 'Declaration') {
      const hasPrefixedTwin = this.block?.children.some(
        (other) => other.type === 'Declaration' && other.property === `-webkit-${node.property}`,
      );
      if (hasPrefixedTwin || HARMLESS.includes(node.property)) return walk.skip;
    }
    const feature = featureOf(node, this.declaration?.property);
    const place = [this.atrule?.prelude, this.rule?.prelude].flatMap((prelude) => (prelude ? generate(prelude) : []));
    if (feature && isLacking(feature)) found.add(`${feature} in ${place.join(' ')}`);
    return undefined;
  });
  return [...found];
}
