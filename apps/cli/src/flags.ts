import { flagOf, type SettingTable, variableOf } from '@arcade/service/settings';
import { type Command, Option } from 'commander';
import distance from 'leven';

const MAX_TYPOS = 2;
const variables = new Set<string>();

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
    variables.add(variableOf(key));
  }
  return command;
}

/** A line for each variable that no command knows but that is close to one. It may be meant for another program. */
export function mistypedVariables(): string[] {
  const unknown = Object.keys(process.env).filter((name) => name.startsWith('ARCADE_') && !variables.has(name));
  return unknown.flatMap((name) => {
    const nearest = [...variables].sort((a, b) => distance(name, a) - distance(name, b))[0] ?? '';
    const meant =
      [...variables].find((known) => known.endsWith(name.slice('ARCADE'.length))) ??
      (distance(name, nearest) <= MAX_TYPOS && nearest);
    return meant ? `${name} is not a setting, and is ignored. Did you mean ${meant}?` : [];
  });
}
