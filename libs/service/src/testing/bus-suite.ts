import type { Bus, Payload } from '../bus/bus';

/** Resolves with the first `count` messages that match a filter. */
async function collect(bus: Bus, filter: string, count: number): Promise<{ all: Promise<[string, Buffer][]> }> {
  const messages: [string, Buffer][] = [];
  let finish: (messages: [string, Buffer][]) => void;
  const all = new Promise<[string, Buffer][]>((resolve) => (finish = resolve));
  const listener = (topic: string, payload: Payload): unknown =>
    messages.push([topic, Buffer.from(payload)]) === count && finish(messages);
  await bus.subscribe(filter, listener).ready;
  return { all };
}

/** What every bus must do. @param open Gives two connected ends of one bus. */
export function busSuite(open: () => Promise<[Bus, Bus]>): void {
  let sender: Bus;
  let receiver: Bus;
  beforeEach(async () => {
    [sender, receiver] = await open();
  });
  afterEach(() => Promise.all([sender.close(), receiver.close()]));

  test('5,000 messages on several topics all arrive, in order', async () => {
    const sent = Array.from({ length: 5000 }, (_, n): [string, string] => [`order/${n % 7}`, String(n)]);
    const { all } = await collect(receiver, 'order/+', sent.length);
    for (const [topic, payload] of sent) sender.publish(topic, payload);
    expect((await all).map(([topic, payload]) => [topic, payload.toString()])).toEqual(sent);
  });

  test('bytes, accents and empty payloads arrive as they were sent', async () => {
    const payloads = [
      Uint8Array.from({ length: 256 }, (_, byte) => byte),
      'Mémorise',
      '',
      '{"pattern":1,"data":2,"id":3}',
    ];
    const { all } = await collect(receiver, 'bytes', payloads.length);
    for (const payload of payloads) sender.publish('bytes', payload);
    expect((await all).map(([, payload]) => payload)).toEqual(payloads.map((payload) => Buffer.from(payload)));
  });

  test('every matching filter hears a message once, and no other does', async () => {
    const [exact, level, rest] = await Promise.all([
      collect(receiver, 'a/b/c', 1),
      collect(receiver, 'a/+/c', 2),
      collect(receiver, 'a/#', 4),
    ]);
    for (const topic of ['b/b/c', 'a/b', 'a/b/c/d', 'a/x/c', 'a/b/c']) sender.publish(topic, '');
    const topics = await Promise.all([exact, level, rest].map(async ({ all }) => (await all).map(([topic]) => topic)));
    expect(topics).toEqual([['a/b/c'], ['a/x/c', 'a/b/c'], ['a/b', 'a/b/c/d', 'a/x/c', 'a/b/c']]);
  });

  test('a listener that has ended, or that throws, costs the others nothing', async () => {
    const ended = jest.fn();
    const subscription = receiver.subscribe('shared', ended);
    receiver.subscribe('shared', () => JSON.parse('{') as void);
    const { all } = await collect(receiver, 'shared', 2);
    subscription.end();
    sender.publish('shared', '1');
    sender.publish('shared', '2');
    expect([(await all).length, ended.mock.calls.length, receiver.dropped]).toEqual([2, 0, 2]);
  });
}
