// The flags with which `arcade boxes add` and `set` name a box's fields.
import { boxSettingsSchema } from '@arcade/protocol';
import type { BoxPatch } from '@arcade/protocol/http/boxes';
import { type Command, InvalidArgumentError } from 'commander';

const TEXT_FIELDS = ['name', 'site', 'game', 'opponent', 'player'] as const;

type Pairs = Record<string, unknown>;
export type FieldFlags = Partial<Record<(typeof TEXT_FIELDS)[number], string>> & {
  option?: Pairs;
  setting?: Pairs;
  mute?: boolean;
};

export function withFields(command: Command): Command {
  const settings = Object.keys(boxSettingsSchema.shape).join(', ');
  return command
    .option('--name <name>', 'what people call it')
    .option('--site <site>', 'where it stands')
    .option('--game <game>', 'what it plays (default: the first game that fits its parts)')
    .option('--option <key=value>', "one of the game's options, such as language=fr; repeat for more", addPair)
    .option('--opponent <id>', 'the box that takes the second seat')
    .option('--player <name>', 'the name on its next scores')
    .option('--setting <key=value>', `one of ${settings}; repeat for more`, addSetting)
    .option('--mute', 'silence it')
    .option('--no-mute', 'give it its sound back');
}

export function patchOf(flags: FieldFlags): BoxPatch {
  const texts = TEXT_FIELDS.map((field) => [field, flags[field] === '' ? null : flags[field]] as const);
  const patch = { ...Object.fromEntries(texts), options: flags.option, settings: flags.setting, muted: flags.mute };
  return Object.fromEntries(Object.entries(patch).filter(([, value]) => value !== undefined));
}

/** A value is JSON if it can be and else text, so `colours=3` is a number. An empty one goes back to its default. */
function addPair(pair: string, pairs: Pairs = {}): Pairs {
  const [, key, text] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (!key) throw new InvalidArgumentError('Write it as key=value.');
  try {
    return { ...pairs, [key]: text ? (JSON.parse(text) as unknown) : null };
  } catch {
    return { ...pairs, [key]: text };
  }
}

/** A menu may be given as its games' ids, with commas between. */
function addSetting(pair: string, pairs?: Pairs): Pairs {
  const { menu, ...others } = addPair(pair, pairs);
  if (menu === undefined) return others;
  return { ...others, menu: typeof menu === 'string' ? menu.split(',').map((id) => id.trim()) : menu };
}
