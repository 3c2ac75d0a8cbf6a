// Nest's stock MQTT transport on aedes in one process, at its best: no Nagle, no envelope and no logger.
import 'reflect-metadata';
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { downTopic, upTopic } from '@arcade/protocol';
import { Controller, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ClientMqtt, Ctx, EventPattern, type MqttContext, Payload, Transport } from '@nestjs/microservices';
import { Aedes } from 'aedes';
import type { MqttClient } from 'mqtt';
import { announce, PongBox, port } from './pong';

const aedes = await Aedes.createBroker({ concurrency: 0 });
const broker = createServer({ noDelay: true }, (socket) => aedes.handle(socket));
await once(broker.listen({ host: '127.0.0.1', port, backlog: 4096 }), 'listening');

const url = `mqtt://127.0.0.1:${port}`;
const client = new ClientMqtt({ url, serializer: { serialize: ({ data }: { data: Buffer }) => data } });
const boxes = new Map<string, PongBox>();
const idOf = (context: MqttContext): string => context.getTopic().split('/')[2] ?? '';

@Controller()
class PongController {
  @EventPattern<string>(upTopic('+', 'button'))
  button(@Payload() message: Parameters<PongBox['button']>[0], @Ctx() context: MqttContext): void {
    boxes.get(idOf(context))?.button(message);
  }

  @EventPattern<string>(upTopic('+', 'hello'))
  hello(@Ctx() context: MqttContext): void {
    const topic = downTopic(idOf(context), 'oled');
    boxes.set(idOf(context), new PongBox((frame) => client.emit(topic, Buffer.from(frame))));
  }
}

@Module({ controllers: [PongController] })
class PongModule {}

const app = await NestFactory.createMicroservice(PongModule, {
  transport: Transport.MQTT,
  options: { url },
  logger: false,
});
await Promise.all([app.listen(), client.connect()]);
for (const { stream } of [app.unwrap<MqttClient>(), client.unwrap<MqttClient>()]) (stream as Socket).setNoDelay(true);
announce();
