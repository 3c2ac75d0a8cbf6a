import { allLocales } from '@faker-js/faker';
import { WordFilter } from './word-filter';

const words = new WordFilter(['Mr Smith', ' ']);

test.each([
  'fuck',
  'F U C K',
  'f.u.c.k',
  'sh1t',
  'fu\u200bck',
  'ｆｕｃｋ',
  'ASS',
  'KKK',
  'Enculé',
  'merde2',
  'mr. smith!',
  'AdolfHitler',
  'connards',
  'filsdepute',
  'branleur',
  'ta gueule',
  'bigdick',
  'xX_AssLicker_Xx',
  'shiiiit',
  'sh it',
  'sh1t99',
  '$alope',
  'd\u0456ck',
  'blowjobs',
  'Cuntzilla',
])('%s is refused', (name) => expect(words.allows(name)).toBe(false));

test.each([
  'Zoé',
  'Cassandra',
  'Scunthorpe',
  'Dominique',
  'Smith',
  'J R R T',
  '李明',
  '🎮',
  'Class 4B',
  'Assia',
  'Dickson',
  'Analise',
  'Cummings',
  'Fanny',
  'Kshitij',
  'Yamashita',
  'Fukuda',
  'Hancock',
  'Anass',
  'Titus',
  'Sexton',
  'Assane',
  'Nigel',
  'Ana L',
  'Penelope',
  'Annalena',
  'Annalise',
  'Anushka',
  'Arsène',
  'Analía',
  'Dickerson',
  'Fagan',
  'Harshit',
  'Shital',
  'Pissarro',
  'Siriporn',
  'Ana Luisa',
  'Player 455',
])('%s is allowed', (name) => expect(words.allows(name)).toBe(true));

test('an allowed word passes as itself, and hides no other', () => {
  const lenient = new WordFilter([], ['Dick', ' de Cock']);
  expect(['dick', 'Dick Smith', 'Jan De Cock'].filter((name) => !lenient.allows(name))).toEqual([]);
  expect(['Dickhead', 'Dick shit', 'Cock', 'big dick', 'suck my Dick'].filter((name) => lenient.allows(name))).toEqual(
    [],
  );
});

test("at most 1 in 1,000 of the world's given names and surnames is refused", () => {
  const lists = Object.values(allLocales).flatMap(({ person }) => [person?.first_name, person?.last_name]);
  const names = [...new Set(lists.flatMap((byGender) => Object.values(byGender ?? {}).flat()))];
  expect(names.length).toBeGreaterThan(30_000);
  expect(names.filter((name) => !words.allows(name)).length).toBeLessThanOrEqual(names.length / 1000);
});
