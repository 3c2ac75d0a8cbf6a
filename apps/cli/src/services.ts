import { contests } from '@arcade/contests';
import { fleet } from '@arcade/fleet';
import { games } from '@arcade/games';
import { gateway } from '@arcade/gateway';
import { scoreboard } from '@arcade/scoreboard';
import type { Service } from '@arcade/service';
import { telemetry } from '@arcade/telemetry';

export const services: Service[] = [games, scoreboard, fleet, contests, telemetry, gateway];
