import { writeSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Duplex } from 'node:stream';

/** Node has no public way to a socket's descriptor. Under TLS it carries other bytes, and on Windows there is none. */
function descriptorOf(socket: Duplex): number | undefined {
  if (!(socket instanceof Socket) || 'encrypted' in socket) return undefined;
  const fd = (socket as { _handle?: { fd?: number } | null })._handle?.fd ?? -1;
  return fd >= 0 ? fd : undefined;
}

/**
 * Writes to a socket. Where it can, it hands the bytes straight to the system, since a stream makes a request object
 * and a callback for every write. What the system will not take at once goes through the stream, which queues it.
 */
export class Outlet {
  private readonly fd: number | undefined;

  constructor(private readonly socket: Duplex) {
    this.fd = descriptorOf(socket);
  }

  write(bytes: Uint8Array): void {
    const { socket, fd } = this;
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
}
