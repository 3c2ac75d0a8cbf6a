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
])('%s is allowed', (name) => expect(words.allows(name)).toBe(true));
