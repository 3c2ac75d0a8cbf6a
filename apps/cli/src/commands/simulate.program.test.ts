import { Swarm } from '@arcade/bots';
import { eventually, freePort, spawnArcade, startArcade, until } from '@arcade/testing';

let arcade;
beforeAll(async () => (arcade = await startArcade()));
afterAll(() => arcade.stop());

const board = (game, query = '') => arcade.get(`/api/leaderboards/${game}?${query}`);

async function anyBotsScore() {
  const boards = await Promise.all(['simon', 'senso', 'snake'].map((game) => board(game, 'source=bot')));
  return boards.flatMap(({ entries }) => entries)[0];
}

test('bots take all five games over a slow network, and leave scores that replay but stay off the boards', async () => {
  const bots = spawnArcade(['simulate', '--boxes', '5', '--delay', '10', '--jitter', '20', '--skill', '0'], arcade.env);
  try {
    await until(() => /online 5\/5 {2}inputs [1-9]/.test(bots.output));
    const games = (await arcade.get('/api/boxes')).map(({ game }) => game);
    expect(games).toEqual(['simon', 'senso', 'snake', 'pong', 'seega']);
    await until(anyBotsScore, 45_000);
  } finally {
    expect(await bots.stop('SIGINT')).toBe(0);
  }
  expect(await arcade.get('/api/boxes')).toEqual([]);

  const { game, matchId, score } = await anyBotsScore();
  expect((await board(game)).total).toBe(0);
  expect((await arcade.run('replay', matchId)).output).toMatch(new RegExp(`^Verified: .*, score ${score}, `));
});

test('a result that a ranked bot saw is on the real board, and a later swarm takes over its box', async () => {
  const request = (method, path, body) => arcade.call(method, path, body);
  const options = { request, mqttUrl: arcade.mqttUrl, boxes: 8, games: ['snake'], skill: 0, ranked: true };
  const swarm = await new Swarm(options).launch();
  try {
    const { box, score } = await until(() => swarm.results[0], 50_000);
    await eventually(async () => {
      expect((await board('snake')).entries).toContainEqual(expect.objectContaining({ box, score }));
    });
  } finally {
    await swarm.close();
  }
  await (await new Swarm(options).launch()).remove();
  expect(await arcade.get('/api/boxes')).toEqual([]);
});

test('a real box with the id that a bot wants is left alone', async () => {
  await arcade.register({ id: 'desk-2' });
  const { code, output } = await arcade.run('simulate', '--prefix', 'desk');
  expect([code, output]).toEqual([1, expect.stringContaining('Box "desk-2" exists and is not a simulated one')]);
  expect(await arcade.get('/api/boxes')).toEqual([expect.objectContaining({ id: 'desk-2' })]);
});

test('a wrong broker is named', async () => {
  const broker = `mqtt://127.0.0.1:${await freePort()}`;
  const { code, output } = await arcade.run('simulate', '--boxes', '1', '--seconds', '1', '--broker', broker);
  expect([code, output]).toEqual([1, expect.stringContaining('No bot could connect to 127.0.0.1')]);
});
