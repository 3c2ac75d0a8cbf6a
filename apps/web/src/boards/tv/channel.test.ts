import { carries, channelOf, idOf, slidesOf } from './channel';

const channel = (query) => channelOf(new URLSearchParams(query));

test('a TV cycles through the boards that have entries, each game from its shortest period', () => {
  const played = ['simon/2/all', 'simon/2/day', 'simon/2/month', 'snake/classic/all'].map((id) => {
    const [game, variant, period] = id.split('/');
    return { game, variant, period };
  });
  const slides = (query) => slidesOf(channel(query), played).map(idOf);
  expect(slides('')).toEqual(['simon/2/day', 'simon/2/all', 'snake/classic/all']);
  expect(slides('periods=month,day')).toEqual(['simon/2/day', 'simon/2/month']);
  expect(slides('games=Snake, pong')).toEqual(['snake/classic/all']);
});

test.each([
  ['', { source: 'browser' }, true],
  ['', { source: 'bot' }, false],
  ['source=box', { source: 'browser' }, false],
  ['site=Hall', { site: 'Attic' }, false],
  ['site=Hall&games=simon', {}, true],
])('whether "%s" carries %j is %s', (query, match, carried) => {
  expect(carries(channel(query), { game: 'simon', site: 'Hall', source: 'box', ...match })).toBe(carried);
});

test.each(['', '0', 'soon'])('seconds=%s gives the usual pace', (seconds) => {
  expect(channel(`seconds=${seconds}`).slideMs).toBe(12_000);
});
