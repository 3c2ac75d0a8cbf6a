import { Bus, Deployment, Health } from '@arcade/service';
import { Injectable } from '@nestjs/common';

/** A replica reports every 5 s, so this forgives one lost report. */
const SILENT_FOR_MS = 12_000;

/** Makes a lone gateway's /health say whether boxes can play: some game replica must be heard on the bus. */
@Injectable()
export class Readiness {
  constructor(deployment: Deployment, bus: Bus, health: Health) {
    if (deployment.services.includes('games')) return;
    let heardAt = -Infinity;
    bus.on('arcade/internal/vitals', ({ service }) => {
      if (service === 'games') heardAt = performance.now();
    });
    health.add('games', () => performance.now() - heardAt < SILENT_FOR_MS);
  }
}
