import { GenericContainer, type StartedTestContainer, Wait } from 'testcontainers';
import { freePort } from './process';

export interface Started {
  url: string;
  container: StartedTestContainer;
}

/** The host's port is fixed, so that the address outlives a restart of the container. */
async function start(image: GenericContainer, port: number, urlOf: (address: string) => string): Promise<Started> {
  const host = await freePort();
  const container = await image.withExposedPorts({ container: port, host }).start();
  return { container, url: urlOf(`${container.getHost()}:${host}`) };
}

export function startPostgres(): Promise<Started> {
  const image = new GenericContainer(process.env.POSTGRES_IMAGE ?? 'postgres:17')
    .withEnvironment({ POSTGRES_USER: 'arcade', POSTGRES_PASSWORD: 'test', POSTGRES_DB: 'arcade' })
    .withWaitStrategy(Wait.forSuccessfulCommand('pg_isready --host 127.0.0.1'));
  return start(image, 5432, (address) => `postgres://arcade:test@${address}/arcade`);
}

/** A Mosquitto that lets anyone do anything. */
export function startMosquitto(): Promise<Started> {
  const content = 'listener 1883\nallow_anonymous true\nset_tcp_nodelay true\nmax_queued_messages 100000\n';
  const image = new GenericContainer(process.env.MOSQUITTO_IMAGE ?? 'eclipse-mosquitto:2.0.22')
    .withCopyContentToContainer([{ content, target: '/mosquitto/config/mosquitto.conf' }])
    // Not by its log, which after a restart is read from a moment that may be past the line.
    .withWaitStrategy(Wait.forSuccessfulCommand('mosquitto_sub -h 127.0.0.1 -t ready -E'));
  return start(image, 1883, (address) => `mqtt://${address}`);
}
