// Players for emulated boards, who use only their pins and displays.
import { downTopic, isLit, kindOf } from '@arcade/protocol';
import { type ArcadeApi, until } from '@arcade/testing';
import { BUILDS, Panel, type VirtualBox } from '@arcade/virtual';
import mqtt from 'mqtt';
import { Player } from '../../bots/src/player';
import { playSnake } from '../../bots/src/players/snake';
import { digitAt } from '../../bots/src/reading';
import type { WiredBoard } from './pins';
import { Ssd1306 } from './ssd1306';
import type { EmulatedUno } from './uno';

/** One of the shortest games of Seega: placements, then a capture each. Black wins by one piece, behind a barrier. */
export const SEEGA_GAME: { white: number[]; black: number[] }[] = [
  { white: [18, 7], black: [11, 15] },
  { white: [16, 23], black: [10, 3] },
  { white: [0, 6], black: [14, 17] },
  { white: [8, 21], black: [5, 13] },
  { white: [24, 20], black: [1, 4] },
  { white: [19, 22], black: [2, 9] },
  { white: [7, 12], black: [2, 7] },
];

export const maskOf = (cells: number[]): number => cells.reduce((mask, cell) => mask | (1 << cell), 0);

/** Seats a virtual box as white against a box that is yet to be made. It plays SEEGA_GAME, too quickly to stamp. */
export async function seegaRival(arcade: ArcadeApi, black: string): Promise<VirtualBox> {
  const id = `${black}-rival`;
  const token = await arcade.register({ id });
  await arcade.register({ id: black, game: 'seega', opponent: id });
  const box = await arcade.connect({ id, token, parts: BUILDS.seega, clock: false });
  const play = (): void => {
    const scene = box.panel.scene as { turn: string; ply: number; grid: number; wrong: number[] } | undefined;
    if (scene?.wrong?.length) box.sense('grid', scene.grid);
    else if (scene?.turn === 'white') box.sense('grid', scene.grid ^ maskOf(SEEGA_GAME[scene.ply / 4]?.white ?? []));
  };
  box.onChange((kind) => kind === 'scene' && play());
  play();
  return box;
}

/** The score of a box's first match, once the leaderboard has it. */
export async function storedScore(arcade: ArcadeApi, box: string, game: string, variant?: string): Promise<number> {
  const path = `/api/leaderboards/${game}?box=${box}${variant ? `&variant=${variant}` : ''}`;
  const first = async (): Promise<{ score: number } | undefined> =>
    (await arcade.get<{ entries: { score: number }[] }>(path)).entries[0];
  return (await until(first, 90_000)).score;
}

/** Listens in on what the server sends a box, to give what its display ought to show. */
export async function eavesdrop(url: string, id: string, token: string): Promise<{ panel: Panel; close(): void }> {
  const panel = new Panel({});
  const client = await mqtt.connectAsync(url, { username: id, password: token, clientId: `${id}-listener` });
  client.on('message', (topic, payload) => panel.obey(kindOf(topic), payload));
  await client.subscribeAsync(downTopic(id, '+'));
  return { panel, close: () => client.end(true) };
}

/** Waits for a number of flashes that begin after a moment, and for the last to end. Gives their colours. */
export async function watchShow(board: WiredBoard, since: number, count: number): Promise<string[]> {
  await until(() => board.flashesSince(since)[count - 1]?.ms);
  return board.flashesSince(since).map(({ led }) => led);
}

/** Whether a board's LEDs have blinked this many times between two pauses, since a moment. */
export function hasBlinked(board: WiredBoard, times: number, since = 0): boolean {
  const [first] = Object.keys(board.wiring.leds ?? {});
  const starts = board.flashesSince(since).flatMap(({ led, at }) => (led === first ? at : []));
  const rhythm = starts.map((at, index) => (at - (starts[index - 1] ?? -Infinity) > 1000 ? '|.' : '.')).join('');
  return rhythm.includes(`|${'.'.repeat(times)}|`);
}

/** Steers by the picture until the snake has eaten, with the bots' own eye for the board. */
export async function feedSnake(board: WiredBoard & { oled: Ssd1306 }): Promise<void> {
  const turns: string[] = [];
  const screen = { oled: new Ssd1306().picture, steadyForMs: 0 };
  const controls = { press: (button: string) => turns.push(button), release: () => {}, sense: () => {} };
  const traits = { skill: 1, random: () => 0, clock: () => 0, saw: () => {} };
  const routine = playSnake(new Player(screen as Panel, controls, traits));
  const isPlaying = (): boolean => isLit(screen.oled, 3, 3);
  await until(async () => {
    const wasPlaying = isPlaying();
    screen.oled = board.oled.picture;
    // Food may lie straight ahead, and a snake that was never turned is not recorded.
    if (isPlaying() && !wasPlaying) turns.push('up');
    routine.next();
    for (const button of turns.splice(0)) await board.tap(button);
    return isPlaying() && digitAt(screen.oled, 6, 6, 1);
  }, 90_000);
}

/** Waits for all four LEDs to stay lit for longer than a blink. */
export async function sensoIsReady(uno: EmulatedUno): Promise<void> {
  await until(() => uno.flashesSince(0).filter(({ at, ms }) => ms === undefined && uno.now - at > 300).length === 4);
}
