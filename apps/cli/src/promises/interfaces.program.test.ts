// What earlier releases offered must still be there. CONTRIBUTING.md says how a release adds its own promises.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '@arcade/service/package';
import { runArcade, startArcade } from '@arcade/testing';
import { documentFacts, exportFacts, helpFacts } from '../testing/facts';

const FIXTURES = join(__dirname, 'fixtures');

let arcade;
beforeAll(async () => (arcade = await startArcade()));
afterAll(() => arcade.stop());

async function commandFacts(path = []) {
  const { stdout } = await runArcade([...path, '--help']);
  const below = [...(stdout.split('Commands:')[1] ?? '').split('\n\n')[0].matchAll(/^ {2}(?!help)([\w-]+)/gm)];
  const name = ['arcade', ...path].join(' ');
  const facts = [name, ...helpFacts(name, stdout)];
  for (const [, command] of below) facts.push(...(await commandFacts([...path, command])));
  return facts;
}

const SURFACES = {
  http: async () => documentFacts(await arcade.get('/api/openapi.json')),
  mqtt: async () => documentFacts(await arcade.get('/api/asyncapi.json')),
  engine: () => exportFacts('libs/engine/src/public.ts'),
  'engine-testing': () => exportFacts('libs/engine/src/testing/index.ts'),
  command: commandFacts,
};

test.each(Object.keys(SURFACES))(
  'nothing that a release promised of the %s interface is gone',
  async (surface) => {
    const facts = new Set(await SURFACES[surface]());
    if (process.env.RECORD_PROMISES) {
      mkdirSync(join(FIXTURES, version), { recursive: true });
      writeFileSync(join(FIXTURES, version, `${surface}.txt`), `${[...facts].sort().join('\n')}\n`, { flag: 'wx' });
    }
    const promised = readdirSync(FIXTURES).flatMap((release) =>
      readFileSync(join(FIXTURES, release, `${surface}.txt`), 'utf8')
        .trim()
        .split('\n'),
    );
    expect(promised.length).toBeGreaterThan(10);
    expect(promised.filter((fact) => !facts.has(fact))).toEqual([]);
  },
  120_000,
);

test('a field that is removed is missed, and a description that is reworded is not', () => {
  const document = (properties) => documentFacts({ schema: { description: String(Math.random()), properties } });
  const before = document({ id: { type: 'string' }, description: { enum: ['a', 'b'] } });
  const after = document({ id: { type: 'string' }, description: { enum: ['b'] }, more: {} });
  expect(before.filter((fact) => !after.includes(fact))).toEqual(['schema properties description enum a']);
});
