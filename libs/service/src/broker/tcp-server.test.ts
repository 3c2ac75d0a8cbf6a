import { connect } from 'node:net';
import { until } from '@arcade/testing';
import { listen } from '../network';
import { createTcpServer } from './tcp-server';

/** Dials all at once while each turn of the event loop is slow. Gives how many were in when each was served. */
async function dialBusyServer(count, onAccept = () => undefined) {
  let accepted = 0;
  const acceptedWhenServed = [];
  const server = createTcpServer((socket) => (acceptedWhenServed.push(accepted), socket.destroy()));
  server.on('connection', () => onAccept(++accepted));
  const port = await listen(server, '127.0.0.1', 0, 'mqttPort');
  const sockets = Array.from({ length: count }, () => connect(port, '127.0.0.1').on('error', () => undefined));
  (function work() {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    if (acceptedWhenServed.length < count) setImmediate(work);
  })();
  await until(() => acceptedWhenServed.length === count);
  for (const socket of sockets) socket.destroy();
  server.close();
  return acceptedWhenServed;
}

afterEach(() => jest.restoreAllMocks());

test('a busy server lets the whole crowd in before it serves the first', async () => {
  jest.spyOn(performance, 'now').mockReturnValue(0);
  expect(await dialBusyServer(20)).toEqual(Array(20).fill(20));
});

test('a crowd that goes on coming holds nobody up for long', async () => {
  const now = jest.spyOn(performance, 'now').mockReturnValue(0);
  const [first] = await dialBusyServer(20, (accepted) => now.mockReturnValue(accepted * 1000));
  expect(first).toBeLessThan(8);
});
