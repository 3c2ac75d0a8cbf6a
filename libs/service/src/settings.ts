import { z } from 'zod';

/** Something that an operator sets. The key `httpPort` is the flag `--http-port` and the variable ARCADE_HTTP_PORT. */
export interface Setting<Value = unknown> {
  help: string;
  /** Parses the text that was given, or `undefined`. Its messages go on from the setting's name: "must be…". */
  schema: z.ZodType<Value>;
  /** What the help calls the value. A setting without one is a switch. */
  value?: string;
  /** Never repeated in a message. */
  secret?: boolean;
}
export type SettingTable = Record<string, Setting>;
export type Values<Table extends SettingTable> = { [Key in keyof Table]: z.output<Table[Key]['schema']> };

export const flagOf = (key: string): string => `--${key.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
export const variableOf = (key: string): string => `ARCADE_${key.replace(/[A-Z]/g, '_$&').toUpperCase()}`;

export const switchSchema = z.stringbool('must be on or off');

export function wholeNumberSchema(min: number, max: number): z.ZodType<number, string> {
  const message = `must be a whole number from ${min} to ${max}`;
  return z.string().regex(/^\d+$/, message).transform(Number).pipe(z.number().min(min, message).max(max, message));
}

export function urlSchema(protocols: string[], example: string): z.ZodString {
  const fits = (text: string): boolean =>
    URL.canParse(text) && protocols.includes(new URL(text).protocol.slice(0, -1)) && new URL(text).host !== '';
  return z.string().refine(fits, `must be an address such as ${example}`);
}

/** What flags and variables have set. A flag wins, and an empty variable counts as unset. */
export class Settings {
  constructor(
    private readonly flags: Record<string, unknown> = {},
    private readonly environment: NodeJS.ProcessEnv = process.env,
  ) {}

  read<Table extends SettingTable>(table: Table): Values<Table> {
    const entries = Object.entries(table).map(([key, { schema, secret }]) => {
      const flag = this.flags[key];
      const given = flag === true ? 'on' : (flag ?? (this.environment[variableOf(key)] || undefined));
      const result = schema.safeParse(given);
      if (result.success) return [key, result.data];
      const name = flag === undefined ? variableOf(key) : flagOf(key);
      const instead = secret || given === undefined ? '' : `, not ${JSON.stringify(given)}`;
      throw new Error(`${name} ${result.error.issues[0]?.message}${instead}.`);
    });
    return Object.fromEntries(entries) as Values<Table>;
  }
}
