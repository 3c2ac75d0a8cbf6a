import type { FleetFeed, ScoresFeed } from '@arcade/protocol';
import { Bus, Operator, Registry } from '@arcade/service';
import { Injectable } from '@nestjs/common';
import { Sockets } from '../sockets';
import { Audience } from './audience';
import { FEED_OPTIONS, onGreeting, screen } from './greeting';

/** The feeds of the whole arcade: scores for anyone, and the fleet for the operator. */
@Injectable()
export class Feeds {
  constructor(sockets: Sockets, bus: Bus, registry: Registry, operator: Operator) {
    const countDrop = (): void => void bus.dropped++;

    // Whatever was said while the broker was away is lost, and `ready` makes a page load it afresh.
    const scores = new Audience<ScoresFeed>(
      (tell) => [
        bus.on('arcade/events/match', (match) => tell({ type: 'match', match })),
        bus.on('arcade/internal/scores-changed', ({ game }) => tell({ type: 'changed', game })),
        bus.on('arcade/internal/claim-offer', (offer) => tell({ type: 'claim', offer })),
        { end: bus.onReconnect(() => tell({ type: 'ready' })) },
      ],
      countDrop,
    );
    const fleet = new Audience<FleetFeed>(
      (tell) => [
        bus.on('arcade/events/presence', (presence) => tell({ type: 'presence', presence })),
        bus.on('arcade/events/alert', (alert) => tell({ type: 'alert', alert })),
        bus.on('arcade/internal/activity', ({ boxes }) => tell({ type: 'activity', boxes })),
        { end: registry.onChange((ids) => tell({ type: 'changed', ids })) },
        { end: bus.onReconnect(() => tell({ type: 'ready' })) },
      ],
      countDrop,
    );

    sockets.route(/^\/live\/scores$/, FEED_OPTIONS, (visit) =>
      onGreeting(visit, () => void scores.admit(visit.socket)),
    );
    sockets.route(/^\/live\/fleet$/, FEED_OPTIONS, (visit) =>
      onGreeting(visit, ({ token }) => {
        if (screen(visit, operator.guesses, token, operator.hasToken(token))) void fleet.admit(visit.socket);
      }),
    );
  }
}
