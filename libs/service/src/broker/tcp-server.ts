import { createServer, type Server, type Socket } from 'node:net';

const QUIET_MS = 5;
const LONGEST_WAIT_MS = 3000;

/**
 * A TCP server that lets a crowd in before it serves anyone. Node accepts one connection for each turn of its event loop,
 * so when a whole fleet comes back, the first boxes to be served would slow those turns and keep the last ones out.
 */
export function createTcpServer(serve: (socket: Socket) => void): Server {
  const waiting: Socket[] = [];
  let firstCameAt = 0;
  let hasAnotherCome = false;
  const serveAll = (): void => {
    if (hasAnotherCome) return;
    for (const socket of waiting.splice(0)) if (!socket.destroyed) serve(socket);
  };
  // One slow turn looks like a lull too. So Node first gets another chance to accept.
  const lull = setTimeout(() => {
    hasAnotherCome = false;
    setImmediate(serveAll);
  }, QUIET_MS).unref();

  return createServer({ noDelay: true, pauseOnConnect: true }, (socket) => {
    if (waiting.push(socket.on('error', () => socket.destroy())) === 1) firstCameAt = performance.now();
    if (performance.now() - firstCameAt >= LONGEST_WAIT_MS) return;
    hasAnotherCome = true;
    lull.refresh();
  });
}
