import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describeIssues, MAX_BUTTONS, MAX_LEDS } from '@arcade/protocol';
import { decode } from '@arcade/protocol/decode';
import { z } from 'zod';

export const HIGHEST_PIN = 48;
const PIN = `must be a GPIO number from 0 to ${HIGHEST_PIN}`;
const pin = z.int(PIN).min(0, PIN).max(HIGHEST_PIN, PIN);
const pins = (most: number) =>
  z
    .record(z.string().regex(/^[a-z0-9-]{1,32}$/), pin, {
      error: ({ code }) => (code === 'invalid_key' ? 'must be a name of a-z, 0-9 and "-"' : undefined),
    })
    .refine((parts) => Object.keys(parts).length <= most, `must name ${most} at most`);
const ADDRESS = 'must be an I2C address in decimal, such as 39 for 0x27';
const address = z.int(ADDRESS).min(8, ADDRESS).max(119, ADDRESS).optional();

const profileSchema = z.strictObject({
  buttons: pins(MAX_BUTTONS).optional(),
  pressedHigh: z.boolean().optional(),
  leds: pins(MAX_LEDS).optional(),
  buzzer: pin.optional(),
  i2c: z.strictObject({ sda: pin, scl: pin }).optional(),
  lcd: z
    .strictObject({ address, size: z.tuple([z.int().min(8).max(40), z.int().min(1).max(4)]).optional() })
    .optional(),
  oled: z.strictObject({ address, upsideDown: z.boolean().optional() }).optional(),
});

/** How an ESP32 box is wired. */
export type Profile = z.infer<typeof profileSchema>;

/** Reads a profile that comes with the firmware, by its name, or any other by its path. */
export function readProfile(nameOrPath: string, firmwareFolder: string): Profile {
  const folder = join(firmwareFolder, 'profiles');
  const names = readdirSync(folder).map((file) => basename(file, '.json'));
  const path = names.includes(nameOrPath) ? join(folder, `${nameOrPath}.json`) : nameOrPath;
  if (!existsSync(path))
    throw new Error(`There is no profile "${nameOrPath}". Give a file, or one of: ${names.join(', ')}.`);

  const refuse = (fault: string): never => {
    throw new Error(`Cannot use the profile ${nameOrPath}: ${fault}.`);
  };
  let json: unknown;
  try {
    json = JSON.parse(decode(readFileSync(path)));
  } catch (error) {
    refuse(`it is not JSON (${(error as Error).message.replace(/\s+/g, ' ')})`);
  }
  const { data: profile, error } = profileSchema.safeParse(json);
  if (!profile) return refuse(describeIssues(error.issues));
  if ((profile.lcd ?? profile.oled) && !profile.i2c)
    refuse('a display needs its pins, as "i2c": {"sda": 21, "scl": 22}');

  const wiring = wiringOf(profile);
  if (wiring.length === 0) refuse('it names no part');
  for (const [part, number] of wiring) {
    const [first] = wiring.find(([, other]) => other === number) ?? [];
    if (first !== part) refuse(`${first} and ${part} are both on pin ${number}`);
  }
  return profile;
}

export function wiringOf({ buttons, leds, i2c, buzzer }: Profile): [part: string, pin: number][] {
  const wiring = Object.entries({ buttons, leds, i2c }).flatMap(([group, parts]) =>
    Object.entries(parts ?? {}).map(([name, number]): [string, number] => [`${group}.${name}`, number]),
  );
  return buzzer === undefined ? wiring : [...wiring, ['buzzer', buzzer]];
}
