import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '@arcade/service/package';
import { IntlMessageFormat } from 'intl-messageformat';

const [FOLDER, SOURCE] = [packageFile('apps/web/languages'), packageFile('apps/web/src')];
const textsOf = (file) => JSON.parse(readFileSync(join(FOLDER, file), 'utf8'));
const english = textsOf('en.json');

/** The values and tags that a text asks for. */
function namesIn(parts) {
  return parts.flatMap(({ type, value, options = {}, children = [] }) => [
    ...(type === 0 || value === undefined ? [] : [value]),
    ...namesIn([...children, ...Object.values(options).flatMap((option) => option.value)]),
  ]);
}
const shapeOf = (texts) =>
  Object.fromEntries(
    Object.entries(texts).map(([id, text]) => [id, [...new Set(namesIn(new IntlMessageFormat(text).getAst()))].sort()]),
  );

test.each(readdirSync(FOLDER))('%s has every text and no other, each with the same values', (file) => {
  expect(shapeOf(textsOf(file))).toEqual(shapeOf(english));
  expect(Object.entries(textsOf(file)).filter(([, text]) => text.trim() === '')).toEqual([]);
});

function sourceIn(...folders) {
  const files = folders.flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)));
  return files.flatMap((file) => (/(?<!\.test)\.tsx?$/.test(file) ? readFileSync(file, 'utf8') : [])).join('\n');
}

test('every text is used', () => {
  const pages = sourceIn(SOURCE);
  const words = new Set(
    (pages + sourceIn(packageFile('libs/protocol/src'), packageFile('libs/rules/src'))).match(/[\w-]+/g),
  );
  /** The beginnings of ids that the pages finish with a value, as in `period.${period}`. */
  const families = [...pages.matchAll(/`([\w.-]+\.)\$\{/g)].map(([, start]) => start);
  const isUsed = (id) =>
    pages.includes(`'${id}'`) ||
    pages.includes(`"${id}"`) ||
    families.some(
      (start) =>
        id.startsWith(start) &&
        id
          .slice(start.length)
          .split('.')
          .every((word) => words.has(word)),
    );
  // problems.test.ts holds those against the servers' code.
  expect(Object.keys(english).filter((id) => !id.startsWith('problem.') && !isUsed(id))).toEqual([]);
});
