import { type Arcade, CHROMIUM, describeWith, eventually, startArcade, until } from '@arcade/testing';
import { DESKTOP, launchBrowser, PHONE } from '@arcade/testing/browser';
import { BUILDS } from '@arcade/virtual';
import { PAD } from '../box/bindings';
import { Visitor } from '../testing/visitor';

const PLAYER_PADDLE_X = 20;
const RIVAL_PADDLE_X = 105;

describeWith([CHROMIUM], 'playing in the browser', () => {
  let arcade: Arcade;
  let browser;
  const visitors: Visitor[] = [];

  async function visit(path, device = DESKTOP) {
    const visitor = await Visitor.at(
      await browser.newPage({ ...device, reducedMotion: 'reduce' }),
      new URL(path, arcade.url).href,
    );
    visitors.push(visitor);
    return visitor;
  }

  beforeAll(async () => {
    [arcade, browser] = await Promise.all([
      startArcade({}, ['--add-game', 'examples/whack-a-mole.ts']),
      launchBrowser(),
    ]);
  });
  afterEach(async () => {
    const gone = visitors.splice(0);
    await Promise.all([arcade.closeBoxes(), ...gone.map(({ page }) => page.close())]);
    expect(gone.flatMap(({ errors }) => errors)).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), arcade?.stop()]));

  describe('Simon', () => {
    const name = '<b>Zoé</b>';

    test('is played by keyboard, and a named score reaches the other visitors live', async () => {
      const [onlooker, player] = [await visit('/'), await visit('/')];
      const { page } = player;
      await onlooker.sees('No scores yet');
      await player.reads('Simon', 'Best: 0');

      await page.keyboard.press('1');
      await player.reads('Level 1', 'Your turn');
      const [first] = await player.flashes();
      expect(await player.tones()).toContain({ yellow: 252, blue: 209 }[first]);
      await page.keyboard.down(first[0]);
      await page.keyboard.up(first[0]);
      await player.reads('Level 2', 'Your turn');
      await page.keyboard.press(first === 'blue' ? 'y' : 'b');

      await page.getByLabel('Your name').pressSequentially(name);
      await page.keyboard.press('Enter');
      await player.sees(`Saved as ${name}`);
      await onlooker.sees(name);
      const { entries } = await arcade.get('/api/leaderboards/simon');
      expect(entries).toMatchObject([{ score: 1, player: name, source: 'browser' }]);
    });

    test('an entry opens as a replay that pauses, seeks and speeds up', async () => {
      const viewer = await visit('/');
      await viewer.page.getByRole('link', { name }).click();
      await viewer.sees(`${name}, score 1`);
      const position = viewer.page.getByLabel('Position');
      await position.press('End');
      await viewer.reads('Level 2', 'Wrong');
      await viewer.button('Play').click();
      await viewer.button('Pause').click();
      await position.press('Home');
      await viewer.reads('Simon', 'Best: 0');
      await viewer.button('8×').click();
      await viewer.button('Play').click();
      await viewer.reads('Level 2', 'Wrong');

      await viewer.page.route('**/api/matches/*', async (route) =>
        route.fulfill({ json: { ...(await (await route.fetch()).json()), version: 0 } }),
      );
      await viewer.page.reload();
      await viewer.sees('played by other rules of Simon');
    });

    test('is played by touch, in French with three colours, across a reload and a crash of the server', async () => {
      const player = await visit('/', PHONE);
      const { page } = player;
      await page.getByText('Options').tap();
      await player.button('Français').tap();
      await player.button('3').tap();
      await player.reads('Simon le jeu', 'Meilleur: 0');
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);

      await player.button('red').tap();
      await player.reads('Niveau 1', 'Votre tour');
      const [first] = await player.flashes();
      await page.reload();
      await player.reads('Niveau 1', 'Votre tour');

      await arcade.process.stop();
      await page.locator('.box.off').waitFor();
      await arcade.restart();
      await player.isConnected();
      await eventually(async () => {
        await player.button(first === 'red' ? 'blue' : 'red').tap();
        await page.getByLabel('Your name').waitFor({ timeout: 1000 });
      });
      expect((await arcade.get('/api/leaderboards/simon?variant=3')).entries).toMatchObject([{ score: 0 }]);
    });
  });

  test('Senso is played by gamepad', async () => {
    const player = await visit('/play/senso');
    await until(async () => (await player.flashes()).length > 0);
    await player.tapPad(PAD.a, 'green');
    // The game shows one colour, and takes no press until it has. A wrong one then ends the match.
    const [shown] = await until(async () => {
      const flashes = await player.flashes();
      return flashes.length > 0 && flashes;
    });
    await until(async () => {
      await (shown === 'red' ? player.tapPad(PAD.x, 'blue') : player.tapPad(PAD.b, 'red'));
      return player.page.getByLabel('Your name').isVisible();
    });
    expect((await arcade.get('/api/leaderboards/senso')).total).toBe(1);
  });

  test('Snake is steered by the arrow keys, after a change of game', async () => {
    const player = await visit('/');
    await player.isConnected();
    await player.page.getByRole('link', { name: 'Snake' }).click();
    await until(async () => (await player.oledColumn(64)).length > 0);
    const hasCrashed = async () => {
      await player.page.keyboard.press('ArrowUp');
      return player.page.getByLabel('Your name').isVisible();
    };
    // Snake starts by itself, so on a slow machine the first one may be dead before the first key.
    await until(hasCrashed, 8000).catch(async () => {
      await player.page.keyboard.press('r');
      await until(hasCrashed);
    });
    const [{ matchId }] = (await arcade.get('/api/leaderboards/snake')).entries;
    expect((await arcade.get(`/api/matches/${matchId}`)).inputs).toMatchObject([{ type: 'press', button: 'up' }]);
  });

  test("Pong seats an invited phone against its host, and a spectator sees the phone's paddle move", async () => {
    const host = await visit('/play/pong');
    await host.button('Invite an opponent').click();
    await host.page.getByRole('img', { name: 'QR code of the invite link' }).waitFor();
    const [inviteLink, watchLink] = await Promise.all(
      ['Invite link', 'Spectator link'].map((label) => host.page.getByLabel(label, { exact: true }).inputValue()),
    );
    const player = await visit(inviteLink, PHONE);
    await player.isConnected();
    const spectator = await visit(inviteLink);
    await spectator.sees('already taken this seat');
    await spectator.page.goto(watchLink);
    await host.sees('Your opponent has joined');

    await until(async () => {
      await player.button('up').click({ delay: 300 });
      const paddles = await Promise.all([player.oledColumn(PLAYER_PADDLE_X), spectator.oledColumn(RIVAL_PADDLE_X)]);
      return paddles.every((rows) => rows.includes(0) && rows.includes(15));
    });

    await host.button('Play the computer instead').click();
    await player.sees('Your host has moved on');
  });

  test('Seega is played against a board by tap, key and drag; a captured piece is lifted for the visitor', async () => {
    const board = await arcade.addBox({ id: 'seega-1', game: 'seega' }, BUILDS.seega);
    const link = `/join/${(await arcade.call('POST', '/api/boxes/seega-1/invites')).invite}`;
    await until(() => board.panel.scene);
    const player = await visit(link);
    const { page } = player;
    const cell = (index, state) =>
      player.button(new RegExp(`^${'ABCDE'[index % 5]}${Math.floor(index / 5) + 1}, ${state}`));
    const boardPlays = async (ply, ...cells) => {
      const { grid } = await until(() => board.panel.scene.ply === ply && board.panel.scene);
      board.sense(
        'grid',
        cells.reduce((bits, index) => bits ^ (1 << index), grid),
      );
    };

    // White will step from 7 to the centre. Black then steps from 2 to 7, and traps 6 against 5.
    const white = [7, 6, 0, 1, 3, 4, 8, 9, 10, 11, 14, 15];
    const black = [2, 5, 13, 16, 17, 18, 19, 20, 21, 22, 23, 24];
    for (let at = 0; at < 12; at += 2) {
      await cell(white[at], 'empty, legal').click();
      await cell(white[at + 1], 'empty, legal').press('Enter');
      await boardPlays(at * 2 + 2, black[at], black[at + 1]);
    }

    await cell(7, 'white, can move').waitFor();
    await page.reload();
    await player.reads('Your turn', 'Move a piece');
    await cell(7, 'white, can move').dragTo(cell(12, 'empty'));
    await boardPlays(25, 2, 7);
    await cell(6, 'empty').waitFor();
    await player.reads('Your turn', 'Move a piece');

    await cell(1, 'white, can move').click();
    await cell(2, 'empty, legal').click();
    await until(() => board.panel.scene.cells[2] === 'white');
  });

  test('a game that a user added gets a box, a leaderboard and replays', async () => {
    const player = await visit('/play/whack-a-mole');
    await player.reads('Whack-a-mole', 'Press a button');
    await player.button('green').click();
    await player.page.getByRole('link', { name: 'Replay', exact: true }).click();
    await player.page.getByLabel('Position').press('End');
    await player.reads('Score 0', 'Game over');
  });

  test('a visitor is told when guests are off, waits when they are full, and gets a new box when theirs has gone', async () => {
    const first = await visit('/');
    await first.isConnected();
    arcade.env.ARCADE_GUESTS = 'off';
    await arcade.restart();
    await first.sees('Play in the browser is turned off');

    Object.assign(arcade.env, { ARCADE_GUESTS: 'on', ARCADE_MAX_GUESTS: '1' });
    await arcade.restart();
    const taken = await arcade.call('POST', '/api/guests', {});
    await first.button('Try again').click();
    await first.sees('Every box is taken');
    await arcade.request('DELETE', `/api/guests/${taken.id}`, undefined, taken.token);
    await first.isConnected();
    await first.page.keyboard.press('b');
    await first.reads('Level 1', 'Your turn');
  });
});
