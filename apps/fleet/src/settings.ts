import { type SettingTable, switchSchema, urlSchema, wholeNumberSchema } from '@arcade/service';

export const fleetSettings = {
  guests: { help: 'let visitors play in their browsers', schema: switchSchema.default(true) },
  maxGuests: {
    help: "how many visitors' browser boxes there may be",
    value: 'count',
    schema: wholeNumberSchema(1, 100_000).default(200),
  },
  guestsPerAddress: {
    help: 'how many of those one address may have, once half of them are in use',
    value: 'count',
    schema: wholeNumberSchema(1, 100_000).default(75),
  },
  guestMakeWaySeconds: {
    help: "how long a visitor's browser box may go unplayed before it makes way for another, when there is no room",
    value: 'seconds',
    schema: wholeNumberSchema(1, 604_800).default(300),
  },
  guestIdleSeconds: {
    help: "how long a visitor's browser box is kept once it has disconnected",
    value: 'seconds',
    schema: wholeNumberSchema(1, 604_800).default(1800),
  },
  roomIdleSeconds: {
    help: 'how long a room lasts in which the host does nothing, nobody joins and nobody scores',
    value: 'seconds',
    schema: wholeNumberSchema(1, 604_800).default(1800),
  },
  alertAfterSeconds: {
    help: 'how long a box may be offline or a button down, and how long alerts keep quiet after a start or an opening',
    value: 'seconds',
    schema: wholeNumberSchema(1, 86_400).default(120),
  },
  auditDays: {
    help: 'how long an entry of the audit log is kept',
    value: 'days',
    schema: wholeNumberSchema(1, 1500).default(400),
  },
  alertWebhook: {
    help: 'where to post each alert as it opens and closes',
    value: 'url',
    secret: true,
    schema: urlSchema(['http', 'https'], 'https://chat.example.org/hooks/abc').optional(),
  },
} satisfies SettingTable;
