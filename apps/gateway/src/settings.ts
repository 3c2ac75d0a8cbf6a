import { type Setting, type SettingTable, urlSchema, wholeNumberSchema } from '@arcade/service';

const serviceUrl = (service: string): Setting<string | undefined> => ({
  help: `where a lone gateway finds the ${service} service`,
  value: 'url',
  schema: urlSchema(['http', 'https'], `http://${service}:8080`).optional(),
});

export const gatewaySettings = {
  maxSockets: {
    help: 'WebSockets open at once, for browser boxes and live pages; one address gets a quarter',
    value: 'count',
    schema: wholeNumberSchema(4, 1_000_000).default(10_000),
  },
  scoreboardUrl: serviceUrl('scoreboard'),
  fleetUrl: serviceUrl('fleet'),
  telemetryUrl: serviceUrl('telemetry'),
  contestsUrl: serviceUrl('contests'),
} satisfies SettingTable;
