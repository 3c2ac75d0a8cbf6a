import type { Overview } from '@arcade/protocol/http/ops';
import { Influxd } from '@arcade/testing/influxd';
import { type ArcadeApi, findProgram, freePort, INFLUXD } from '@arcade/testing';
import { ArcadeProgram } from './arcade-program';
import { boxIdOf, colyseusDial, mqttDial, tcpDial } from './driver/dials';
import type { Dial } from './driver/wire';
import { benchFile, Server } from './server';

/** A server that is ready for its boxes. */
export interface Stand {
  server: Server;
  dial: Dial;
  /** The 99th percentile of its timers' lateness, over the last five seconds that it has reported. */
  lateness(): Promise<number>;
  stop(): Promise<void>;
}

export type Contender = (boxes: number) => Promise<Stand>;

/** Registers boxes that play Pong `classic`, and returns their tokens. */
export async function registerBoxes(api: ArcadeApi, boxes: number): Promise<string[]> {
  const tokens: string[] = [];
  while (tokens.length < boxes) {
    tokens.push(await api.register({ id: boxIdOf(tokens.length), game: 'pong', options: { rules: 'classic' } }));
  }
  return tokens;
}

/** The program as `npm start` runs it, and writing to InfluxDB if that is installed. */
export async function arcade(boxes: number): Promise<Stand & { restart(): Promise<void> }> {
  const influxd = findProgram(INFLUXD) ? await Influxd.launch() : undefined;
  const program = await ArcadeProgram.start([], { ARCADE_INFLUX_URL: influxd?.url() });
  const { api, mqttPort } = program;
  return {
    get server() {
      return program.server;
    },
    dial: mqttDial(mqttPort, await registerBoxes(api, boxes)),
    lateness: async () => (await api.get<Overview>('/api/ops?range=hour')).now.processes.at(-1)?.tickLatenessMs ?? NaN,
    restart: () => program.restart(),
    stop: async () => {
      await program.server.stop();
      await influxd?.stop();
    },
  };
}

const peer =
  (name: string, dialOf: (port: number) => Dial): Contender =>
  async () => {
    const port = await freePort();
    const server = await Server.start(benchFile(name), [`${port}`], {}, 'listening');
    const lateness = (): Promise<number> =>
      Promise.resolve(Number([...server.output.matchAll(/lateness (\S+)/g)].at(-1)?.[1]));
    return { server, dial: dialOf(port), lateness, stop: () => server.stop() };
  };

export const CONTENDERS: Record<string, Contender> = {
  arcade,
  tcp: peer('tcp', tcpDial),
  colyseus: peer('colyseus', colyseusDial),
  nest: peer('nest', mqttDial),
};
