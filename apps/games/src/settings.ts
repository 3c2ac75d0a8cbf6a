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
} satisfies SettingTable;
