import { readdirSync, readFileSync } from 'node:fs';
import { packageFile } from '@arcade/service/package';
import { Linter } from 'eslint';
import { parser } from 'typescript-eslint';
import { lackingInScript } from './bundles';
import { oldestBrowser } from './lint-rule';
import { lackingInStyles } from './styles';

const SAFE_CALLS = [
  // core-js, React and zod look for these before they call them.
  ...['JSON.rawJSON', 'JSON.isRawJSON', 'navigation.navigate', 'URL.canParse'],
  // So does the console.
  'Intl.supportedValuesOf',
  // react-intl calls it only for `formatDuration`, which the pages must not use.
  'Intl.DurationFormat',
  // React and our engine have methods of their own by these names.
  ...['.toArray', '.take'],
];

function builtFiles(ending) {
  const names = readdirSync(packageFile('dist/web/assets')).filter((name) => name.endsWith(ending));
  expect(names).not.toEqual([]);
  return names.map((name) => ({ name, text: readFileSync(packageFile(`dist/web/assets/${name}`), 'utf8') }));
}

describe('the built pages need nothing that Chromium 87 lacks', () => {
  test('in their styles', () => {
    const lacking = builtFiles('.css').flatMap(({ name, text }) =>
      lackingInStyles(text).map((what) => `${name}: ${what}`),
    );
    expect(lacking).toEqual([]);
  });

  test('in their scripts, libraries included', () => {
    const lacking = builtFiles('.js').flatMap(({ name, text }) =>
      lackingInScript(text)
        .filter((what) => !SAFE_CALLS.includes(what))
        .map((what) => `${name}: ${what}`),
    );
    expect(lacking).toEqual([]);
  });
});

describe('the check of styles', () => {
  test.each([
    ['a { color: color-mix(in srgb, var(--a) 5%, red) }', 'color-mix'],
    ['a { --b: color-mix(in srgb, var(--a) 5%, red) }', 'color-mix'],
    ['a:has(b) { top: 0 }', 'selectors.has'],
    ['a:not(b, i) { top: 0 }', 'not.selector_list'],
    ['a { font-size: calc(3cqw + 1px) }', 'container_query_length_units'],
    ['a { height: 100dvh }', 'viewport_percentage_units_dynamic'],
    ['a { aspect-ratio: 1 }', 'aspect-ratio'],
    ['a { overflow: clip }', 'overflow.clip'],
    ['@keyframes a { to { scale: 2 } }', 'properties.scale'],
    ['@media not (min-width: 1px) { a { top: 0 } }', 'media.or_syntax'],
    ['@container (width > 1px) { a { top: 0 } }', 'at-rules.container'],
  ])('refuses %s', (css, feature) => expect(lackingInStyles(css)).toContainEqual(expect.stringContaining(feature)));

  test.each([
    'a:focus-visible:not(.b) { inset: 0; gap: min(1em, 2vw); color: rgb(var(--a) / 5%); transform: scale(2) }',
    '@media not all and (min-width: 1px) { a { top: 0 } }',
    '@supports (height: 1svh) { a { height: 1svh } }',
    'a { -webkit-mask: none; mask: none }',
  ])('takes %s', (css) => expect(lackingInStyles(css)).toEqual([]));
});

test.each([
  ['a.toReversed().at(0); Object.hasOwn(a, b)', []],
  ['Object.groupBy(a, b)', ['Object.groupBy']],
  ['AbortSignal.timeout(1); crypto.randomUUID()', ['AbortSignal.timeout', 'crypto.randomUUID']],
  ['a.isSubsetOf(b)', ['.isSubsetOf']],
  ['RegExp("a", "v")', ['RegExp.unicodeSets']],
  ['class A { static { b() } }', ['syntax']],
])('in a bundle, %s lacks %j', (script, lacking) => expect(lackingInScript(script)).toEqual(lacking));

describe('the lint rule', () => {
  const parserOptions = {
    projectService: { allowDefaultProject: ['sample.tsx'] },
    tsconfigRootDir: packageFile('.'),
    disallowAutomaticSingleRunInference: true,
  };
  const config = {
    files: ['**/*.tsx'],
    languageOptions: { parser, parserOptions },
    plugins: { arcade: { rules: { oldestBrowser } } },
    rules: { 'arcade/oldestBrowser': 'error' },
  };
  const lint = (code) =>
    new Linter({ cwd: packageFile('.') })
      .verify(`import 'react'; ${code}`, config, packageFile('sample.tsx'))
      .map(({ message }) => message);

  test.each([
    ["document.querySelector('a')?.checkVisibility()", 'Element.checkVisibility'],
    ['AbortSignal.timeout(1)', 'AbortSignal.timeout'],
    ['reportError(1)', 'reportError'],
    ['new Highlight()', 'Highlight'],
    ['new Intl.NumberFormat().formatRange(1, 2)', 'NumberFormat.formatRange'],
    ["Intl.supportedValuesOf('timeZone')", 'Intl.supportedValuesOf'],
    ["addEventListener('click', () => 1, { signal: new AbortController().signal })", 'options_signal_parameter'],
    ['<p inert />', 'inert'],
    ['<p style={{ aspectRatio: 1 }} />', 'aspect-ratio'],
  ])('refuses %s', (code, feature) => expect(lint(code)).toEqual([expect.stringContaining(feature)]));

  test.each(['[1].toReversed().at(0)', "'a'.replaceAll('a', 'b')", '({ checkVisibility: 1 }).checkVisibility'])(
    'takes %s',
    (code) => expect(lint(code)).toEqual([]),
  );
});
