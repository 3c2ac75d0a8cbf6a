import { flagOf, type SettingTable, variableOf } from '@arcade/service/settings';
import { type Command, Option } from 'commander';

/** Gives a command a flag for each setting. Read them with `new Settings(flags).read(table)`. */
export function withSettings(command: Command, table: SettingTable): Command {
  for (const [key, { help, value, schema }] of Object.entries(table)) {
    const preset = schema.safeParse(undefined).data;
    const isPlain = typeof preset === 'number' || typeof preset === 'string' || preset === true;
    const note = isPlain && !help.includes('(default') ? ` (default: ${preset === true ? 'on' : preset})` : '';
    const option = new Option(
      `${flagOf(key)} ${value ? `<${value}>` : '[on|off]'}`,
      `${help}${note} [${variableOf(key)}]`,
    );
    if (value?.endsWith('...')) option.argParser((item: string, items: string[] = []) => [...items, item]);
    command.addOption(option);
  }
  return command;
}
