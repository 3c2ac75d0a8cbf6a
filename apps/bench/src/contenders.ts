import type { Overview } from '@arcade/protocol/http/ops';
import { packageFile } from '@arcade/service/package';
import { Influxd } from '@arcade/testing/influxd';
import { ArcadeApi, findProgram, freePort, INFLUXD, scratchFolder } from '@arcade/testing';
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

const TOKEN = 'bench';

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
  const [http, mqtt] = [await freePort(), await freePort()];
  const influxd = findProgram(INFLUXD) ? await Influxd.launch() : undefined;
  const env = { ARCADE_DATA: scratchFolder(), ARCADE_ADMIN_TOKEN: TOKEN, ARCADE_INFLUX_URL: influxd?.url() };
  const start = (): Promise<Server> =>
    Server.start(packageFile('bin/arcade.js'), ['--http-port', `${http}`, '--mqtt-port', `${mqtt}`], env, 'Sign in');
  const api = new ArcadeApi(`http://127.0.0.1:${http}`, '', TOKEN);

  const stand = {
    server: await start(),
    dial: mqttDial(mqtt, await registerBoxes(api, boxes)),
    lateness: async () => (await api.get<Overview>('/api/ops?range=hour')).now.processes.at(-1)?.tickLatenessMs ?? NaN,
    restart: async () => {
      await stand.server.stop('SIGKILL');
      stand.server = await start();
    },
    stop: async () => {
      await stand.server.stop();
      await influxd?.stop();
    },
  };
  return stand;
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
