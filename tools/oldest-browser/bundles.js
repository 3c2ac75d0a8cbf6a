// A bundle has no types, so this goes by names alone. It is for our libraries: the lint rule knows more of our own code.
import { transformSync } from 'esbuild';
import ts from 'typescript';
import { featureAt, isLacking, OLDEST_CHROMIUM, pathsUnder } from './support.js';

const lastOf = (/** @type {string} */ path) => path.slice(path.lastIndexOf('.') + 1);
const MEMBERS = [...pathsUnder('javascript.builtins'), ...pathsUnder('api')];
const OLD_NAMES = new Set(MEMBERS.filter((path) => !isLacking(path)).map(lastOf));
/** The methods of the language's own types whose names nothing older has. */
const NEW_METHODS = new Set(
  MEMBERS.filter((path) => /^javascript\.builtins\.(Array|String|Set|Map|Iterator|Uint8Array)\.\w+$/.test(path))
    .map(lastOf)
    .filter((name) => !OLD_NAMES.has(name)),
);
const REGEXP_FLAGS = { d: 'hasIndices', v: 'unicodeSets' };

const isLackingGlobal = (/** @type {string} */ name) =>
  [`javascript.builtins.${name}`, `api.${name}`, `api.${name}_static`, `api.Window.${name}`].some(isLacking);

/** @returns {string | undefined} the name of what a call or a `new` uses, if the oldest browser lacks it */
function lackingIn(/** @type {ts.CallExpression | ts.NewExpression} */ { expression: callee, arguments: args }) {
  if (ts.isIdentifier(callee)) {
    // The build turns a regular expression that is too new into a call, which fails only when it is run.
    const flags = callee.text === 'RegExp' && args?.[1] && ts.isStringLiteralLike(args[1]) ? args[1].text : '';
    const flag = Object.entries(REGEXP_FLAGS).find(([letter]) => flags.includes(letter));
    if (flag) return `RegExp.${flag[1]}`;
    return isLackingGlobal(callee.text) ? callee.text : undefined;
  }
  if (!ts.isPropertyAccessExpression(callee)) return undefined;
  const [owner, member] = [ts.isIdentifier(callee.expression) ? callee.expression.text : '', callee.name.text];
  // Such as `crypto`, whose interface is `Crypto`.
  const isInstance = featureAt(`api.Window.${owner}`) ?? featureAt(`api.${owner}`);
  const type = isInstance ? owner.replace(/^./, (first) => first.toUpperCase()) : owner;
  if (isLackingGlobal(`${type}.${member}`)) return `${owner}.${member}`;
  return NEW_METHODS.has(member) ? `.${member}` : undefined;
}

/** @returns {string[]} what a script calls that the oldest browser lacks, and "syntax" if it could not even read it */
export function lackingInScript(/** @type {string} */ script) {
  /** @type {Set<string>} */
  const found = new Set();
  // esbuild would rewrite these for every browser that lacks the very newest Unicode.
  const supported = { 'regexp-unicode-property-escapes': true };
  const loweredTo = (/** @type {string} */ target) => transformSync(script, { target, supported }).code;
  if (loweredTo(`chrome${OLDEST_CHROMIUM}`) !== loweredTo('esnext')) found.add('syntax');

  (function visit(/** @type {ts.Node} */ node) {
    const name = (ts.isCallExpression(node) || ts.isNewExpression(node)) && lackingIn(node);
    if (name) found.add(name);
    ts.forEachChild(node, visit);
  })(ts.createSourceFile('bundle.js', script, ts.ScriptTarget.Latest));
  return [...found];
}
