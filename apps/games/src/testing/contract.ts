import { downTopic, upTopic } from '@arcade/protocol';
import type { BoxInfo, Integration } from '@arcade/protocol/http/boxes';
import { type ArcadeApi, eventually, until } from '@arcade/testing';
import mqtt, { type IClientOptions } from 'mqtt';
import { RawBox, SIMON } from './raw-box';

/** The MQTT contract of docs/protocol.md, as tests that any way of running the arcade must pass. */
export function mqttContract(arcade: () => ArcadeApi): void {
  const open: RawBox[] = [];
  afterAll(() => Promise.all(open.map(({ client }) => client.endAsync(true))));

  /** An outside broker learns of a login a moment after the box is made. */
  async function connect(id: string, token: string, options?: IClientOptions): Promise<RawBox> {
    const box = await eventually(() => RawBox.connect(arcade(), id, token, options));
    open.push(box);
    return box;
  }
  const add = async (id: string, fields = {}, options?: IClientOptions): Promise<RawBox> =>
    connect(id, await arcade().register({ id, game: 'simon', ...fields }), options);
  const becomes = (id: string, online: boolean): Promise<unknown> =>
    until(async () => (await arcade().get<BoxInfo>(`/api/boxes/${id}`)).online === online);
  const scoresOf = async (box: string): Promise<number[]> =>
    (await arcade().get<{ entries: { score: number }[] }>(`/api/leaderboards/simon?box=${box}`)).entries.map(
      ({ score }) => score,
    );
  const will = (id: string, conn: string): IClientOptions => ({
    will: { topic: upTopic(id, 'bye'), payload: JSON.stringify({ conn }) },
  });

  test.concurrent('a login needs the id and its own token', async () => {
    const [{ token }, other] = await Promise.all([add('login-a'), add('login-b')]);
    for (const [id, password] of [
      ['login-a', 'wrong'],
      ['login-a', other.token],
      ['nobody', token],
      ['', ''],
    ] as const) {
      await expect(RawBox.connect(arcade(), id, password)).rejects.toThrow(/refused/i);
    }
  });

  test.concurrent('a box can neither hear, drive nor evict another', async () => {
    const victim = await (await add('victim', {}, { clientId: 'victim' })).greet(SIMON);
    const other = await add('nosy', {}, { clientId: 'victim' });
    for (const filter of [
      '#',
      'arcade/v1/+/down/#',
      downTopic('victim', '#'),
      upTopic('victim', '#'),
      'arcade/internal/#',
      'arcade/events/#',
    ]) {
      await expect(other.client.subscribeAsync(filter)).rejects.toThrow();
    }
    other.client.publish(upTopic('victim', 'button'), '{"name":"blue"}');
    other.client.publish(downTopic('victim', 'lcd'), '{"lines":["forged"]}');
    await other.greet(SIMON);

    victim.say('button', { name: 'blue' });
    await victim.sees('Level 1', 'Watch');
    expect(victim.all('lcd').map(({ lines }) => lines)).not.toContainEqual(['forged']);
    expect(victim.all('led').filter(({ steps }) => steps)).toHaveLength(1);
  });

  test.concurrent('a hello is answered with the whole output, in the kinds that the box has parts for', async () => {
    const box = await (await add('whole', { game: undefined })).greet({ ...SIMON, buzzer: false, later: 'field' });
    await eventually(() =>
      expect(new Set(box.heard.map(({ kind }) => kind).filter((kind) => kind !== 'rollcall'))).toEqual(
        new Set(['echo', 'led', 'lcd']),
      ),
    );
    expect(box.last('lcd')).toEqual({ lines: ['Simon', 'Best: 0'] });
    await becomes('whole', true);
  });

  test.concurrent('a show, its glyphs and the echo go to the box; a result goes to the board', async () => {
    const box = await (await add('french', { options: { language: 'fr' } })).greet(SIMON);
    await box.say('button', { name: 'blue' }).sees('Niveau 1', 'Mémorise');
    const [colour] = box.shown;
    expect(box.last('lcd')?.glyphs).toEqual({ é: [2, 4, 14, 17, 31, 16, 14, 0] });
    expect(box.last('led')).toEqual({ on: 0, steps: [[colour === 'yellow' ? 1 : 2, 1000, 250]] });
    expect(box.last('buzzer')).toEqual({ steps: [[colour === 'yellow' ? 252 : 209, 1000, 250]] });

    await box.sees('Niveau 1', 'Votre tour');
    expect(box.last('echo')).toEqual({ yellow: [1, 252, 0], blue: [2, 209, 0] });
    await box.say('button', { name: colour === 'blue' ? 'yellow' : 'blue' }).sees('Niveau 1', 'Erreur');
    await eventually(async () => expect(await scoresOf('french')).toEqual([0]));
  });

  test.concurrent('a box without echo gets its feedback as led and buzzer', async () => {
    const box = await (await add('plain')).greet({ ...SIMON, echo: false });
    await box.say('button', { name: 'blue' }).sees('Level 1', 'Your turn');
    box.heard.length = 0;
    box.say('button', { name: 'blue', down: true });
    await eventually(() => expect(box.all('led')).toContainEqual({ on: 2 }));
    await eventually(() => expect(box.all<{ steps: number[][] }>('buzzer')[0]?.steps[0]?.[0]).toBe(209));
    expect(box.all('echo')).toEqual([]);
  });

  test.concurrent('a box that speaks without a hello gets a rollcall', async () => {
    const box = await (await add('shy')).greet({ ...SIMON, conn: 'a' });
    box.say('bye', { conn: 'a' });
    await becomes('shy', false);
    box.heard.length = 0;
    box.say('button', { name: 'blue' });
    await eventually(() => expect(box.heard).toEqual([{ kind: 'rollcall', text: '{}' }]));
  });

  test.concurrent(
    'a match waits for its box, whose late last will is ignored; a reboot ends it, and its score counts',
    async () => {
      const first = await (await add('drop', {}, will('drop', 'c1'))).greet({ ...SIMON, boot: 'b1', conn: 'c1' });
      await first.say('button', { name: 'blue' }).sees('Level 1', 'Your turn');
      await becomes('drop', true);
      first.client.stream.destroy();
      await becomes('drop', false);

      const second = await (await connect('drop', first.token)).greet({ ...SIMON, boot: 'b1', conn: 'c2' });
      await second.sees('Level 1', 'Your turn');
      await second.say('bye', { conn: 'c1' }).say('button', { name: first.shown[0] }).sees('Level 1', 'Well done');
      await second.say('hello', { ...SIMON, boot: 'b2', conn: 'c3' }).sees('Simon', 'Best: 0');
      await eventually(async () => expect(await scoresOf('drop')).toEqual([1]));
    },
  );

  test.concurrent('bad input is dropped, and the match goes on', async () => {
    const box = await (await add('noisy')).greet({ ...SIMON, boot: 'b' });
    await box.say('button', { name: 'blue', seq: 5 }).sees('Level 1', 'Your turn');
    const [right] = box.shown;
    const name = right === 'blue' ? 'yellow' : 'blue';
    for (const payload of [
      '',
      '{',
      'null',
      '[]',
      '"blue"',
      '{"name":7}',
      { name: 'green' },
      { name: '__proto__' },
      { name, down: 'yes' },
    ]) {
      box.say('button', payload);
    }
    box.say('button', { name, seq: 5 }).say('button', { name, padding: 'x'.repeat(4096) });
    box
      .say('hello', { leds: Array.from({ length: 31 }, (_, led) => `led${led}`) })
      .say('constructor', {})
      .say('button/more', { name });
    await box.say('button', { name: right, seq: 6, pattern: 'x', data: 'y', id: 'z' }).sees('Level 1', 'Well done');
  });

  test.concurrent('a packet that announces over 64 KiB closes the connection', async () => {
    const { client } = await add('huge');
    client.stream.write(Buffer.from([0x30, 0x80, 0x80, 0x40]));
    await until(() => !client.connected);
  });

  test.concurrent('a deleted box is disconnected and cannot come back', async () => {
    const box = await (await add('gone')).greet(SIMON);
    await arcade().call('DELETE', '/api/boxes/gone');
    await until(() => !box.client.connected);
    await expect(RawBox.connect(arcade(), 'gone', box.token)).rejects.toThrow(/refused/i);
  });

  test.concurrent("the integrators' login hears events, and nothing else", async () => {
    const { username, password } = await arcade().get<Integration>('/api/integration');
    const reader = await eventually(() =>
      mqtt.connectAsync(arcade().mqttUrl, { username, password, reconnectPeriod: 0 }, false),
    );
    const events: unknown[] = [];
    reader.on('message', (_, payload) => events.push(JSON.parse(payload.toString())));
    await reader.subscribeAsync('arcade/events/#');
    await expect(reader.subscribeAsync('arcade/v1/#')).rejects.toThrow();

    await (await add('watched')).greet(SIMON);
    await eventually(() => expect(events).toContainEqual(expect.objectContaining({ box: 'watched', online: true })));
    await reader.endAsync(true);
  });
}
