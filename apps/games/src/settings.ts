import { DEFAULT_MAX_LAG_MS } from '@arcade/protocol';
import type { SettingTable } from '@arcade/service';
import { z } from 'zod';

export const gamesSettings = {
  games: {
    help: 'make this game replica part of a pool for these games, with commas between',
    value: 'ids',
    schema: z
      .string()
      .transform((ids) => ids.split(',').map((id) => id.trim()))
      .optional(),
  },
  maxLagMs: {
    help: 'count a press up to this long before it arrives, at the time that its player was seeing; 0 turns that off',
    value: 'ms',
    schema: z.coerce.number().int().min(0).max(1000).default(DEFAULT_MAX_LAG_MS),
  },
} satisfies SettingTable;
