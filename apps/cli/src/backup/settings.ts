import { coreSettings } from '@arcade/service/core-settings';
import type { SettingTable } from '@arcade/service/settings';

/** Stands for standard output or input in place of a file. */
export const PIPE = '-';

/** Where an arcade keeps its data. Give them as the arcade itself gets them. */
export const storageSettings = {
  data: coreSettings.data,
  databaseUrl: coreSettings.databaseUrl,
  fleetSecret: { ...coreSettings.fleetSecret, help: "the fleet's secret, if the arcade is run with one" },
  adminToken: { ...coreSettings.adminToken, help: "the operator's token, if the arcade is run with one" },
} satisfies SettingTable;
