import { MAX_PACKET_BYTES } from '@arcade/protocol';
import { BoxBroker } from '@arcade/service';
import { Injectable } from '@nestjs/common';
import { createWebSocketStream, type ServerOptions } from 'ws';
import { Sockets } from './sockets';

const options: ServerOptions = {
  // Room for the largest packet with others beside it. The broker checks each packet by itself.
  maxPayload: 2 * MAX_PACKET_BYTES,
  // Empty frames never reach the broker's own limits, so play gets a turn between any two.
  allowSynchronousEvents: false,
  handleProtocols: (offered) => ['mqtt', 'mqttv3.1'].find((name) => offered.has(name)) ?? false,
};

/** MQTT over WebSocket. It ends in this process, so a visitor needs no login on an outside broker. */
@Injectable()
export class BrowserBoxes {
  constructor(sockets: Sockets, broker: BoxBroker) {
    sockets.route(/^\/mqtt\/?$/, options, ({ socket }) => broker.handle(createWebSocketStream(socket)));
  }
}
