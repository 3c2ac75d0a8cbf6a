// What the oldest browser that the pages must work on can do, by MDN's data and our polyfills.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

export const OLDEST_CHROMIUM = 87;

/** @typedef {import('@mdn/browser-compat-data').Identifier} Feature */

/** @type {Feature} */
const FEATURES = createRequire(import.meta.url)('@mdn/browser-compat-data');
const POLYFILLS = readFileSync(new URL('../../apps/web/src/old-browsers/polyfills.ts', import.meta.url), 'utf8');

/** core-js and MDN spell one name as `es.typed-array.find-last` and `javascript.builtins.TypedArray.findLast`. */
const plain = (/** @type {string} */ name) =>
  name.replace(/^(es|web|api|javascript\.builtins)\.|-alternative$|_static$|-/g, '').toLowerCase();

const POLYFILLED = new Set([...POLYFILLS.matchAll(/core-js\/modules\/([\w.-]+)/g)].map(([, name = '']) => plain(name)));

/** @returns {Feature | undefined} the entry at a path such as `css.selectors.has` */
export function featureAt(/** @type {string} */ path) {
  /** @type {Feature | undefined} */
  let feature = FEATURES;
  for (const key of path.split('.')) feature = feature && Object.hasOwn(feature, key) ? feature[key] : undefined;
  return feature;
}

/** @returns {string[]} the paths of all entries under one, however deep */
export function pathsUnder(/** @type {string} */ path) {
  const keys = Object.keys(featureAt(path) ?? {}).filter((key) => key !== '__compat');
  return keys.flatMap((key) => [`${path}.${key}`, ...pathsUnder(`${path}.${key}`)]);
}

/** False for what MDN does not know. */
export function isLacking(/** @type {string} */ path) {
  const support = featureAt(path)?.['__compat']?.support.chrome;
  if (!support || POLYFILLED.has(plain(path))) return false;
  const isOld = (/** @type {unknown} */ version) => parseFloat(String(version).replace('≤', '')) <= OLDEST_CHROMIUM;
  return ![support]
    .flat()
    .some(
      (since) =>
        isOld(since.version_added) &&
        !isOld(since.version_removed) &&
        !since.flags &&
        !since.prefix &&
        !since.alternative_name,
    );
}
