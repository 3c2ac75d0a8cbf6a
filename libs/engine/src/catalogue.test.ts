import { Catalogue } from './catalogue';
import { languageOption, z } from './public';

const gameWith = (options) => ({
  id: 'own',
  name: 'Own',
  version: 1,
  options: z.strictObject(options),
  variants: ['plain'],
  needs: () => ({}),
  variant: () => 'plain',
});
const french = (options) => new Catalogue([gameWith(options)], undefined, 'fr');

test("the arcade's language is the default of a game's, and a chosen one wins", () => {
  const catalogue = french({ language: languageOption });
  expect(catalogue.find('own').options.properties.language.default).toBe('fr');
  expect(catalogue.configure('own', {}).options).toEqual({ language: 'fr' });
  expect(catalogue.configure('own', { language: 'en' }).options).toEqual({ language: 'en' });
  expect(languageOption.parse(undefined)).toBe('en');
});

test("the released option has no language for which a user's game lacks texts", () => {
  expect(z.toJSONSchema(languageOption).enum).toEqual(['en', 'fr']);
});

test.each([
  ['no such option', {}, {}],
  ['no French', { language: z.enum(['en', 'de']).default('en') }, { language: 'en' }],
  ['another default', { language: z.enum(['en', 'fr', 'de']).default('de') }, { language: 'de' }],
])('a game with %s is left as it is', (_, options, expected) => {
  expect(french(options).configure('own', {}).options).toEqual(expected);
});
