export * from './bot';
export { BOT_GAMES, type BotGame } from './players';
export { readPongLead } from './players/pong';
export * from './swarm';
