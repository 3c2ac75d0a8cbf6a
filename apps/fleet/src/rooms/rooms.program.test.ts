import { Swarm } from '@arcade/bots';
import { packageFile } from '@arcade/service/package';
import { eventually, startArcade, until } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';

let arcade;
beforeAll(async () => {
  arcade = await startArcade({
    ARCADE_ADD_GAME: packageFile('examples/drum-roll.ts'),
    ARCADE_TRUST_PROXY: '1',
    ARCADE_MAX_GUESTS: '2',
  });
});
afterAll(() => arcade.stop());

const sees = (box, ...lines) => eventually(() => expect(box.panel.lcd).toEqual(lines));
const asVisitor = (method, path, body) => arcade.request(method, path, body, null);
const roomOf = async (id) => (await asVisitor('GET', `/api/rooms/${id}`)).body;
const roomOnce = (id, holds) => until(async () => [await roomOf(id)].find(holds), 90_000);
const host = (id, action, body) => arcade.call('POST', `/api/rooms/${id}/${action}`, body);

async function addKnown(id, parts, fields = {}) {
  const box = await arcade.addBox({ id, ...fields }, parts);
  await until(async () => (await arcade.get(`/api/boxes/${id}`)).parts);
  return box;
}

async function from(address, method, path, body) {
  const headers = { 'x-forwarded-for': address, ...(body && { 'content-type': 'application/json' }) };
  const response = await fetch(arcade.url + path, { method, headers, body: JSON.stringify(body) });
  return { status: response.status, body: await response.json() };
}

test.concurrent(
  'bots of every build play one game after another in the same room, and then their own again',
  async () => {
    const request = (...call) => arcade.call(...call);
    const games = ['simon', 'senso', 'pong', 'snake'];
    const swarm = await new Swarm({ request, mqttUrl: arcade.mqttUrl, boxes: 4, games, skill: 1 }).launch();
    try {
      const boxes = swarm.bots.map(({ box }) => box.id);
      const { id } = await arcade.call('POST', '/api/rooms', {
        game: 'reflex',
        options: { rounds: 1, language: 'fr' },
      });
      for (const box of boxes) await host(id, 'seats', { box, now: true });
      await roomOnce(id, ({ seats }) => seats.every(({ online }) => online));
      expect(await host(id, 'start')).toMatchObject({ state: 'playing', matchId: expect.any(String) });
      const { seats, matchId } = await roomOnce(id, ({ state }) => state === 'finished');
      expect(seats.filter(({ score }) => score > 0 && score <= 900)).toHaveLength(4);
      await eventually(async () =>
        expect((await arcade.get(`/api/matches/${matchId}`)).results).toMatchObject(
          seats.map(({ box, score, place }) => ({ box, score, place, variant: 'room' })),
        ),
      );

      expect(await arcade.call('PATCH', `/api/rooms/${id}`, { game: 'quiz' })).toMatchObject({
        state: 'lobby',
        quiz: { id: 'sample-fr' },
      });
      await host(id, 'start');
      const { play } = await roomOnce(id, ({ play }) => play?.stage?.standings);
      expect(play.stage.choices.reduce((sum, { count }) => sum + count, 0)).toBe(4);
      await host(id, 'stop');
      await roomOnce(id, ({ hasResult }) => hasResult);

      await arcade.call('DELETE', `/api/rooms/${id}`);
      await until(() => /^(Simon|Level)/.test(swarm.bots[0].box.panel.lcd[0]));
    } finally {
      await swarm.close();
    }
  },
);

test.concurrent("a user's own game has many seats and a stage", async () => {
  const boxes = await Promise.all([1, 2, 3].map((n) => addKnown(`drum-${n}`, BUILDS.simon)));
  const { id } = await arcade.call('POST', '/api/rooms', { game: 'drum-roll', boxes: boxes.map((box) => box.id) });
  await host(id, 'start');
  await Promise.all(boxes.map((box) => sees(box, 'Drum!', '0 beats')));
  for (const n of [0, 2, 2]) boxes[n].tap('blue');
  await roomOnce(id, ({ play }) => play?.stage?.title === '3 beats!');
  await arcade.call('DELETE', `/api/rooms/${id}/seats/drum-3`);
  await sees(boxes[2], 'Simon', 'Best: 0');
  expect((await roomOnce(id, ({ hasResult }) => hasResult)).seats).toMatchObject([
    { score: 1, place: 1 },
    { score: 0, place: 2 },
  ]);
  await sees(boxes[0], 'Place 1/3', 'Score 1');
  expect((await host(id, 'start')).seats).toMatchObject([{ inMatch: true }, { inMatch: true }]);
});

test.concurrent(
  'a room that cannot be is refused with the box and the cause, and a box in mid-match is waited for',
  async () => {
    const [two, busy] = await Promise.all([
      addKnown('two', BUILDS.pong, { name: 'By the door' }),
      addKnown('busy', BUILDS.simon),
    ]);
    busy.tap('blue');
    await sees(busy, 'Level 1', 'Your turn');
    const { id } = await arcade.call('POST', '/api/rooms', { game: 'reflex', boxes: ['busy'] });
    const three = { questions: [{ question: 'q', answers: ['a', 'b', 'c'], right: 0 }] };
    for (const [body, status, cause] of [
      [{ game: 'chess' }, 400, 'no game "chess"'],
      [{ game: 'reflex', options: { rounds: 0 } }, 400, 'rounds'],
      [{ game: 'reflex', boxes: ['nobody'] }, 400, 'no box "nobody"'],
      [{ game: 'reflex', boxes: ['two', 'busy'] }, 409, `"busy" is in "${id}" already`],
      [{ game: 'survivor', boxes: ['two'] }, 409, '"two" cannot play survivor: it has no LED'],
      [{ game: 'quiz', options: three, boxes: ['two'] }, 409, '"two" cannot play quiz: it has no third button'],
      [{ game: 'quiz', quiz: 'gone' }, 404, 'no quiz "gone"'],
    ])
      expect(await arcade.request('POST', '/api/rooms', body)).toMatchObject({
        status,
        body: { message: expect.stringContaining(cause) },
      });
    expect((await arcade.request('PATCH', '/api/boxes/two', { game: 'quiz' })).body.message).toContain(
      'only in a room',
    );

    await roomOnce(id, ({ seats }) => seats[0].hindrance === 'busy');
    expect((await arcade.request('POST', `/api/rooms/${id}/start`)).body.problem.code).toBe('room.nobody');
    await host(id, 'seats', { box: two.id });
    expect((await host(id, 'start')).seats).toMatchObject([
      { box: 'two', inMatch: true },
      { box: 'busy', inMatch: false },
    ]);
    expect([(await arcade.request('POST', `/api/rooms/${id}/start`)).status, busy.panel.lcd[1]]).toEqual([
      409,
      'Your turn',
    ]);
    await host(id, 'seats', { box: 'busy', now: true });
    await sees(busy, 'busy', 'Wait for start');
    expect((await host(id, 'seats', { box: 'busy' })).seats).toHaveLength(2);
    expect(await arcade.get('/api/seatings')).toEqual([]);
  },
);

test.concurrent('a class behind one router all get in, even while one of them guesses codes', async () => {
  const { id, code, longCode } = await arcade.call('POST', '/api/rooms', { game: 'quiz', open: true });
  const join = (typed, player) =>
    from('10.0.0.1', 'POST', `/api/room-codes/${encodeURIComponent(typed)}/phones`, { player });
  const typed = `${code.slice(0, 4)} ${code.slice(4)}`.toLowerCase();
  const answers = await Promise.all(
    Array.from({ length: 30 }, async (_, n) => [
      (await join('BBBBBBBB', 'x')).status,
      (await join(typed, `Pupil ${n}`)).status,
    ]),
  );
  expect(answers).toEqual(Array(30).fill([404, 201]));
  expect([(await join(code, 'pupil  1')).body.problem.code, (await join(code, 'sh1t')).body.problem.code]).toEqual([
    'room.name-taken',
    'name-refused',
  ]);

  for (let count = 0; count < 60; count++) await join('CCCCCCCC', 'x');
  expect([(await join(code, 'Typed')).status, (await join(longCode, 'Scanned')).status]).toEqual([429, 201]);
  expect((await from('10.0.0.2', 'GET', `/api/room-codes/${code}`)).body.id).toBe(id);
  expect(JSON.stringify(await roomOf(id))).not.toContain(code);

  await arcade.call('PATCH', `/api/rooms/${id}`, { open: false });
  expect([(await join(longCode, 'Late')).status, (await roomOf(id)).seats.length]).toEqual([403, 31]);
  expect((await asVisitor('POST', '/api/guests', {})).status).toBe(201);
});

test.concurrent(
  'a quiz is previewed, kept and played; no visitor can read its answers, and they export as text',
  async () => {
    const csv = 'Question;A;B;Correct\n=1+1;@sum;-SECRET;B\nNever asked?;Yes;No;A\n';
    const refused = await arcade.request('POST', '/api/quizzes?name=Sums', `${csv}Oops;a;b;C`);
    expect(refused).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining('Row 4: "C" is not one of its answers') },
    });
    expect(await arcade.call('POST', '/api/quizzes?dryRun=true', csv)).toMatchObject({
      questionCount: 2,
      questions: [{ right: 1 }, { right: 0 }],
    });
    expect((await arcade.get('/api/quizzes')).map(({ id }) => id)).toEqual(['sample', 'sample-fr']);
    const quiz = await arcade.call('POST', '/api/quizzes?name=Sums', csv);
    expect(
      await arcade.call('POST', '/api/quizzes?dryRun=true', await arcade.get(`/api/quizzes/${quiz.id}/questions.csv`)),
    ).toMatchObject({ questions: quiz.questions });

    const { id, code } = await arcade.call('POST', '/api/rooms', { game: 'quiz', quiz: quiz.id, open: true });
    await arcade.call('DELETE', `/api/quizzes/${quiz.id}`);
    const login = await arcade.call('POST', `/api/room-codes/${code}/phones`, { player: '=cmd' });
    const adapt = ({ parts }) => ({ buttons: parts.buttons, lcd: [16, 2], scene: true, adapts: true });
    const phone = await arcade.connect({ ...login, parts: { adapts: true }, adapt });
    let heard = '';
    phone.client.on('message', (_topic, payload) => (heard += payload));
    await sees(phone, '=cmd', 'Wait for start');
    const { matchId } = await host(id, 'start');
    await roomOnce(id, ({ play }) => play.stage);
    const read = await Promise.all(
      [`rooms/${id}`, `room-codes/${code}`, 'games', 'quizzes/sample', `matches/${matchId}`].map((path) =>
        asVisitor('GET', `/api/${path}`),
      ),
    );
    const own = await arcade.request('GET', `/api/guests/${login.id}`, undefined, login.token);
    expect(JSON.stringify([read, own]) + heard).not.toMatch(/"(right":\d|isRight)|Never asked/);

    await sees(phone, 'Question 1/2', 'Choose an answer');
    phone.tap('blue');
    await sees(phone, 'Right! +1000', 'Score 1000');
    await arcade.call('DELETE', `/api/rooms/${id}`);
    const sheet = await eventually(() => arcade.get(`/api/matches/${matchId}/sheet.csv`));
    expect(sheet.replace(/,\d+\r\n$/, '').split('\r\n')).toEqual([
      'player,box,place,number,question,answer,right answer,right,points,time (ms)',
      `'=cmd,${login.id},1,1,'=1+1,'-SECRET,'-SECRET,1,1000`,
    ]);
    expect((await asVisitor('GET', `/api/matches/${matchId}`)).status).toBe(403);
    expect(await arcade.get('/api/room-matches')).toContainEqual(
      expect.objectContaining({ matchId, quiz: 'Sums', seats: 1 }),
    );
  },
);

test.concurrent(
  "a game that is chosen from a box's menu is the box's, and each comes back with its options",
  async () => {
    const options = { colours: 3, language: 'fr' };
    const box = await addKnown('chooser', BUILDS.simon, { game: 'simon', options });
    await arcade.run('boxes', 'set', 'chooser', '--setting', 'menu=simon, reflex');
    async function chooseNext(present) {
      box.press('red');
      await sees(box, present, 'jaune:+ bleu:OK');
      box.release('red');
      for (const button of ['yellow', 'blue']) box.tap(button);
    }
    await chooseNext('Simon');
    await until(() => box.panel.lcd.join().startsWith('Reflex,Appu'));
    await chooseNext('Reflex');
    await sees(box, 'Simon le jeu', 'Meilleur: 0');
    expect(await arcade.get('/api/boxes/chooser')).toMatchObject({ game: 'simon', options });
    expect((await arcade.get('/api/scores/export?box=chooser')).trim().split('\n')).toHaveLength(1);
    expect(
      (await arcade.request('PATCH', '/api/boxes/chooser', { settings: { menu: ['chess'] } })).body.message,
    ).toContain('no game "chess"');
  },
);
