// A stream makes a buffer for every read, a request for every write and a callback for each. This goes round them
// through a socket's handle. That is not public, so wherever it is missing the stream is used after all.
import { writeSync } from 'node:fs';
import { Socket, type SocketConstructorOpts } from 'node:net';
import type { Duplex } from 'node:stream';

interface WithHandle {
  _handle?: { fd?: number; useUserBuffer?: unknown } | null;
}

/** Reading is synchronous, so one buffer serves every socket. */
const inbox = Buffer.alloc(16 * 1024);

/** Takes a socket that has not been read yet, and gives one whose `data` is good only until its listeners return. */
export function lendingChunks(accepted: Socket): Socket {
  const handle = (accepted as WithHandle)._handle;
  if (!handle?.useUserBuffer) return accepted.resume();
  (accepted as WithHandle)._handle = null;
  accepted.destroy();
  const callback = (length: number): boolean => {
    socket.emit('data', inbox.subarray(0, length));
    return true;
  };
  const socket: Socket = new Socket({ handle, onread: { buffer: inbox, callback } } as SocketConstructorOpts);
  return socket;
}

/** Under TLS the descriptor carries other bytes, and on Windows there is none. */
export function descriptorOf(socket: Duplex): number | undefined {
  const fd = socket instanceof Socket && !('encrypted' in socket) ? (socket as WithHandle)._handle?.fd : undefined;
  return fd !== undefined && fd >= 0 ? fd : undefined;
}

/** Hands bytes straight to the system. What that will not take at once goes through the stream, which queues it. */
export function writeNow(socket: Duplex, fd: number | undefined, bytes: Uint8Array): void {
  // A socket is unwritable before its descriptor is closed, and so before that can be another socket's.
  if (!socket.writable) return;
  let written = 0;
  try {
    if (fd !== undefined && socket.writableLength === 0) written = writeSync(fd, bytes);
  } catch {
    // It is full or broken, and the stream knows what to do about either.
  }
  if (written < bytes.length) socket.write(bytes.subarray(written));
}
