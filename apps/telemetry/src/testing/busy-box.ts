import { upTopic } from '@arcade/protocol';
import { type ArcadeApi, until } from '@arcade/testing';
import { BUILDS, type VirtualBox } from '@arcade/virtual';

export const HEALTH = { rssi: -61, rttMs: 12, freeBytes: 81_000, uptimeS: 90 };

/**
 * Adds a box that does one of everything: a health report, a sensor reading, a malformed message, and a match of Snake
 * in two presses. It resolves once that match is on the leaderboard.
 */
export async function addBusyBox(arcade: ArcadeApi, id: string, site?: string): Promise<VirtualBox> {
  const box = await arcade.addBox({ id, site, game: 'snake' }, { ...BUILDS.snake, sensors: ['lux'] });
  box.say('health', HEALTH);
  box.sense('lux', 320.5);
  box.client.publish(upTopic(id, 'button'), '{');
  box.tap('up');
  box.tap('restart');
  await until(async () => (await arcade.get<{ total: number }>(`/api/leaderboards/snake?box=${id}`)).total);
  return box;
}
