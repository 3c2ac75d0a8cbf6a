// The floor: a line of JSON up, and a length byte and a frame down.
import { createServer } from 'node:net';
import { announce, PongBox, port } from './pong';

createServer({ noDelay: true }, (socket) => {
  const box = new PongBox((frame) => {
    const message = Buffer.allocUnsafe(frame.length + 1);
    message[0] = frame.length;
    message.set(frame, 1);
    socket.write(message);
  });
  let rest = '';
  socket.on('data', (chunk) => {
    const lines = (rest + chunk.toString()).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) box.button(JSON.parse(line) as Parameters<PongBox['button']>[0]);
  });
  socket.on('close', () => box.stop()).on('error', () => undefined);
}).listen({ host: '127.0.0.1', port, backlog: 4096 }, announce);
