export * from './bot';
export { BOT_GAMES, type BotGame } from './players';
export * from './swarm';
