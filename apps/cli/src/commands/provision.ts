import { setTimeout as sleep } from 'node:timers/promises';
import {
  brokerAt,
  defaultBrokerUrl,
  onlyPort,
  provision,
  type Provisioned,
  readAuthority,
  readProfile,
} from '@arcade/provision';
import { coreSettings } from '@arcade/service/core-settings';
import { otherAddresses } from '@arcade/service/lan';
import { lanAddress } from '@arcade/service/network';
import { packageFile } from '@arcade/service/package';
import { Settings, type SettingTable, switchSchema, urlSchema } from '@arcade/service/settings';
import { Presets, SingleBar } from 'cli-progress';
import type { Command } from 'commander';
import { z } from 'zod';
import { withSettings } from '../flags';
import { OperatorApi, operatorSettings } from '../operator';
import { boxSettings, enrol, languageOf } from './provision-box';

const provisionSettings = {
  port: {
    help: "the board's serial port (default: the only one on USB)",
    value: 'port',
    schema: z.string().optional(),
  },
  wifi: {
    help: 'the name of the 2.4 GHz network that the box joins',
    value: 'name',
    schema: z
      .string('is not set. Name the network that the box is to join, with it or with --wifi')
      .refine((name) => name !== '' && Buffer.byteLength(name) <= 32, 'must be 1 to 32 bytes long'),
  },
  wifiPassword: {
    help: 'its password, or "none" (default: the one that the board has for this network, or none)',
    value: 'password',
    secret: true,
    // "none" is too short to be anybody's password.
    schema: z
      .string()
      .max(64, 'must be at most 64 characters')
      .refine((text) => text === 'none' || text.length >= 8, 'must be at least 8 characters, or "none"')
      .transform((text) => (text === 'none' ? '' : text))
      .optional(),
  },
  profile: {
    help: "the wiring: simon, simon-3, senso, pong, snake or a JSON file (default: the board's own, or simon)",
    value: 'profile',
    schema: z.string().optional(),
  },
  ...boxSettings,
  broker: {
    help: "where the box connects (default: the arcade's address on your network)",
    value: 'url',
    schema: urlSchema(['mqtt', 'mqtts'], 'mqtt://192.168.1.20:1883').optional(),
  },
  ca: { help: 'use TLS, and trust this certificate authority', value: 'file', schema: z.string().optional() },
  wait: { help: 'wait until the box says that it is connected, or why not', schema: switchSchema.default(true) },
} satisfies SettingTable;

const ONLINE_WITHIN_S = 20;

/** What to do about each thing that a board can say instead of "Connected as". */
const MENDS: Record<string, string> = {
  'Wi-Fi not found': 'Check --wifi. An ESP32 sees 2.4 GHz networks only.',
  'Wi-Fi refused': 'Check --wifi-password. A network with a sign-in page or user names will not do.',
  'No server at': 'Start the arcade with --lan, and let its MQTT port through the firewall, or give --broker.',
  'Token refused': 'Check that --broker is the broker of the arcade at --url.',
  'TLS failed': "Check that --ca signed the broker's certificate, and that --broker names the host in it.",
};

export function addProvision(program: Command): void {
  const command = program.command('provision').description('make a box of an ESP32 that runs MicroPython');
  withSettings(command, { ...provisionSettings, ...operatorSettings }).action((flags: Record<string, unknown>) =>
    provisionBoard(new Settings(flags)),
  );
}

async function provisionBoard(settings: Settings): Promise<void> {
  const { port, wifi, wifiPassword, profile, id, site, game, broker, ca, wait } = settings.read(provisionSettings);
  const api = new OperatorApi(settings);
  const firmwareFolder = packageFile('dist/firmware/esp32');
  const brokerUrl = brokerUrlOf(settings, api.url);
  const plan = {
    firmwareFolder,
    profile: profile === undefined ? undefined : readProfile(profile, firmwareFolder),
    authority: ca === undefined ? undefined : readAuthority(ca),
    wifi: { name: wifi, password: wifiPassword },
    broker: brokerAt(brokerUrl),
  };
  if (broker === undefined) sayOtherAddresses(plan.broker.host);
  // A missing arcade or a wrong token shows before the board is touched.
  await api.request('GET', '/api/boxes');

  const bar = new SingleBar({ format: 'Installing {bar} {percentage}%', noTTYOutput: true }, Presets.shades_classic);
  const board = await provision({
    ...plan,
    port: port ?? (await onlyPort()),
    id,
    wait,
    enrol: (box) => {
      bar.stop();
      console.log(`Starting ${box}, to join "${wifi}" and ${brokerUrl}`);
      return enrol(api, box, { site, game });
    },
    languageOf: (box) => languageOf(api, box),
    onProgress: (sent, total) => (bar.isActive ? bar.update(sent) : bar.start(total, sent)),
  }).finally(() => bar.stop());

  if (wifiPassword === undefined) console.log(passwordNote(board.wifi));
  if (board.keptMain) console.log("The board's earlier main.py is now main.py.bak.");
  if (wait && !(board.status ? board.status === 'Connected as' : await comesOnline(api, board.id))) {
    const mend = MENDS[board.status ?? ''];
    const trouble = mend
      ? `it says "${board.status}". ${mend}`
      : 'it has not said that it is connected. See its display.';
    throw new Error(`${board.id} is installed, but ${trouble}`);
  }
  console.log(`${board.id} is ${wait ? 'online' : 'installed'}. For another board, plug it in and run this again.`);
}

function sayOtherAddresses(host: string): void {
  const others = otherAddresses(host);
  if (others)
    console.log(`The box will look for this computer at ${host}. It is also ${others}: give --broker to use another.`);
}

function passwordNote({ name, password }: Provisioned['wifi']): string {
  return password
    ? `The board keeps its password for "${name}".`
    : `The board has no password for "${name}". If the network needs one, give --wifi-password.`;
}

/** A board whose processor is its own USB port drops off the port as it restarts, so the arcade is asked instead. */
async function comesOnline(api: OperatorApi, id: string): Promise<boolean> {
  for (let second = 0; second < ONLINE_WITHIN_S; second++) {
    await sleep(1000);
    if ((await api.request<{ online: boolean }>('GET', `/api/boxes/${id}`)).online) return true;
  }
  return false;
}

function brokerUrlOf(settings: Settings, arcadeUrl: string): string {
  const { broker, ca } = settings.read(provisionSettings);
  if (broker?.startsWith('mqtts:') && !ca)
    throw new Error("A board trusts no certificate of its own accord. Give --ca the one that signed your broker's.");
  if (broker?.startsWith('mqtt:') && ca) throw new Error('--ca is for TLS, so --broker must begin with mqtts://.');
  if (broker) return broker;

  const { mqttPort, mqttTlsPort } = settings.read(coreSettings);
  const port = ca ? mqttTlsPort : mqttPort;
  if (port === 'off') throw new Error('ARCADE_MQTT_PORT is off. Name the broker that the box is to use with --broker.');
  return defaultBrokerUrl(arcadeUrl, lanAddress(), ca !== undefined, port);
}
