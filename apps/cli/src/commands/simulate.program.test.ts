import { Swarm } from '@arcade/bots';
import { eventually, freePort, spawnArcade, startArcade, until } from '@arcade/testing';

/** The tests wait side by side for real matches to end, each with boxes of its own prefix. */
const MATCH_LIMIT_MS = 120_000;
jest.setTimeout(2 * MATCH_LIMIT_MS);

let arcade;
beforeAll(async () => (arcade = await startArcade()));
afterAll(() => arcade.stop());

const board = (game, query = '') => arcade.get(`/api/leaderboards/${game}?${query}`);
const boxesOf = async (prefix) => (await arcade.get('/api/boxes')).filter(({ id }) => id.startsWith(`${prefix}-`));

async function anyBotsScore() {
  const boards = await Promise.all(['simon', 'senso', 'snake'].map((game) => board(game, 'source=bot')));
  return boards.flatMap(({ entries }) => entries)[0];
}

test.concurrent('bots play all five games with lag; their scores replay, but stay off the boards', async () => {
  const bots = spawnArcade(['simulate', '--boxes', '5', '--delay', '10', '--jitter', '20', '--skill', '0'], arcade.env);
  try {
    await until(() => /online 5\/5 {2}inputs [1-9]/.test(bots.output), MATCH_LIMIT_MS);
    const games = (await boxesOf('bot')).map(({ game }) => game);
    expect(games).toEqual(['simon', 'senso', 'snake', 'pong', 'seega']);
    await until(anyBotsScore, MATCH_LIMIT_MS);
  } finally {
    expect(await bots.stop('SIGINT')).toBe(0);
  }
  expect(await boxesOf('bot')).toEqual([]);

  const { game, box, matchId, score } = await anyBotsScore();
  expect((await board(game, `box=${box}`)).total).toBe(0);
  expect((await arcade.run('replay', matchId)).output).toMatch(new RegExp(`^Verified: .*, score ${score}, `));
});

test.concurrent("a ranked bot's result is on the real board, and a later swarm takes over its box", async () => {
  const request = (method, path, body) => arcade.call(method, path, body);
  const plan = { prefix: 'pro', boxes: 8, games: ['snake'], skill: 0, ranked: true };
  const options = { ...plan, request, mqttUrl: arcade.mqttUrl };
  const swarm = await new Swarm(options).launch();
  try {
    const { box, score } = await until(() => swarm.results[0], MATCH_LIMIT_MS);
    await eventually(async () => {
      expect((await board('snake')).entries).toContainEqual(expect.objectContaining({ box, score }));
    });
  } finally {
    await swarm.close();
  }
  await (await new Swarm(options).launch()).remove();
  expect(await boxesOf('pro')).toEqual([]);
});

test.concurrent('a real box with the id that a bot wants is left alone', async () => {
  await arcade.register({ id: 'desk-2' });
  const { code, output } = await arcade.run('simulate', '--prefix', 'desk');
  expect([code, output]).toEqual([1, expect.stringContaining('Box "desk-2" exists and is not a simulated one')]);
  expect(await boxesOf('desk')).toEqual([expect.objectContaining({ id: 'desk-2' })]);
});

test.concurrent('a wrong broker is named', async () => {
  const broker = `mqtt://127.0.0.1:${await freePort()}`;
  const flags = ['--prefix', 'lost', '--boxes', '1', '--seconds', '1', '--broker', broker];
  const { code, output } = await arcade.run('simulate', ...flags);
  expect([code, output]).toEqual([1, expect.stringContaining('No bot could connect to 127.0.0.1')]);
});
