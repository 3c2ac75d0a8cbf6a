import { Screen } from '@arcade/engine';
import { OledDecoder } from '@arcade/protocol';
import { Orders } from './orders';

const json = (message) => Buffer.from(JSON.stringify(message));
function drain(orders) {
  const next = orders.next();
  return next ? [[...next], ...drain(orders)] : [];
}

test('a waiting order gives way to a newer one, and goes ahead of pixels', () => {
  const orders = new Orders({ leds: ['red'], oled: [128, 64] });
  orders.draw(new Screen().bytes);
  orders.obey('led', json({ on: 1 }));
  orders.obey('led', json({ on: 2 ** 29, steps: [[1, 65_535, 250]], repeat: 0 }));
  expect(drain(orders)).toEqual([
    [1, ...[0, 0, 0, 0x20], ...[0, 0], 1, ...[1, 0, 0, 0, 255, 255, 250, 0]],
    [4, 0x80],
  ]);
});

test('a slow line skips to the newest picture', () => {
  const orders = new Orders({ oled: [128, 64] });
  const screen = new Screen();
  for (let x = 0; x < 100; x++) orders.draw(screen.clear().fill(x, 0, 8, 8).bytes);
  const display = new OledDecoder();
  const sent = drain(orders);
  for (const [, ...payload] of sent) display.decode(Uint8Array.from(payload));
  expect([sent.length, display.frame]).toEqual([1, screen.bytes]);
});

test('a newer order does not overtake one that came before it', () => {
  const orders = new Orders({ buttons: ['red'], leds: ['red'] });
  orders.obey('led', json({ on: 1 }));
  orders.obey('echo', json({ red: [1, 0, 0] }));
  orders.obey('led', json({ on: 0 }));
  expect(drain(orders).map(([type]) => type)).toEqual([3, 1]);
});

test('says that a picture is shown once the board has answered after it, and does not wait for a later one', () => {
  const orders = new Orders({ oled: [128, 64] });
  const events = [];
  orders.draw(new Screen().fill(0, 0, 60, 8).bytes);
  orders.whenShown(() => events.push('shown'));
  orders.draw(new Screen().fill(0, 0, 61, 8).bytes);
  for (let message; (message = orders.next());) events.push(message.length > 0 ? 'pixels' : 'empty');
  expect(events).toEqual(['pixels', 'pixels', 'empty', 'shown', 'pixels']);
});
