import { Person } from './person';

test.each([
  ['Zoé', 'ZOE\u0301', true],
  ['D’Arcy', "d'arcy", true],
  ['Anne-Marie  Li', ' anne–marie li', true],
  ['Zoé', 'Zoe', false],
  ['Léa', 'Léa Martin', false],
])('%s is the player %s: %s', (name, player, isSame) => {
  expect(new Person(name).is(player)).toBe(isSame);
});

test.each([
  ['Zoé', 'Zoé’s desk', true],
  ['Zoé', 'Table de ZOÉ (2)', true],
  ['太郎', '太郎の箱', true],
  ['a.b (c)', 'Desk of A.B (C)', true],
  ['a.b', 'Desk of axb', false],
  ['Wilhelmina', 'Wilhelminas Tisch', true],
  ['Al', 'Hall', false],
  ['1', 'Desk 12', false],
])('%s is in the name %s: %s', (name, text, isIn) => {
  expect(new Person(name).isIn(text)).toBe(isIn);
});
