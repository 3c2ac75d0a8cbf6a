import { type SettingTable, switchSchema, wholeNumberSchema } from '@arcade/service';

export const fleetSettings = {
  guests: { help: 'let visitors play in their browsers', schema: switchSchema.default(true) },
  maxGuests: {
    help: "how many visitors' browser boxes there may be",
    value: 'count',
    schema: wholeNumberSchema(1, 100_000).default(200),
  },
  guestIdleSeconds: {
    help: "how long a visitor's browser box is kept once it has disconnected",
    value: 'seconds',
    schema: wholeNumberSchema(1, 604_800).default(1800),
  },
} satisfies SettingTable;
