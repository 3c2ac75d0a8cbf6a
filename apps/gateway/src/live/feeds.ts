import { type FleetFeed, LIVE_REFUSED, type Rights, type ScoresFeed } from '@arcade/protocol';
import { Bus, Keys, Registry } from '@arcade/service';
import { Injectable } from '@nestjs/common';
import { Sockets, type Visit } from '../sockets';
import { Admission } from './admission';
import { Audience } from './audience';
import { fleetNews } from './fleet-news';
import { FEED_OPTIONS, onGreeting, TRY_AGAIN_LATER } from './greeting';

const scopeOf = ({ sites }: Rights): string => JSON.stringify(sites);

/** The feeds of the whole arcade: scores for anyone, and the fleet for those with a key. */
@Injectable()
export class Feeds {
  /** Readers with the same sites share one. */
  private readonly fleetAudiences = new Map<string, Audience<FleetFeed>>();

  constructor(
    sockets: Sockets,
    private readonly bus: Bus,
    private readonly registry: Registry,
    private readonly keys: Keys,
    private readonly admission: Admission,
  ) {
    // Whatever was said while the broker was away is lost, and `ready` makes a page load it afresh.
    const scores = new Audience<ScoresFeed>(
      (tell) => [
        bus.on('arcade/events/match', (match) => tell({ type: 'match', match })),
        bus.on('arcade/internal/scores-changed', ({ game }) => tell({ type: 'changed', game })),
        bus.on('arcade/internal/erased', () => tell({ type: 'erased' })),
        bus.on('arcade/internal/claim-offer', (offer) => tell({ type: 'claim', offer })),
        { end: bus.onReconnect(() => tell({ type: 'ready' })) },
      ],
      () => bus.dropped++,
    );

    sockets.route(/^\/live\/scores$/, FEED_OPTIONS, (visit) =>
      onGreeting(visit, () => void scores.admit(visit.socket)),
    );
    sockets.route(/^\/live\/fleet$/, FEED_OPTIONS, (visit) =>
      onGreeting(visit, ({ token }) => void this.admitToFleet(visit, token)),
    );
  }

  private async admitToFleet(visit: Visit, token: string | undefined): Promise<void> {
    await this.keys.lookFor(token);
    const rights = this.keys.authenticate(token);
    const closeCode = (): number | undefined => {
      const now = this.keys.authenticate(token);
      if (!rights || !now) return LIVE_REFUSED;
      // One of its sites has been renamed. The reader comes back, and joins another audience.
      return scopeOf(now) === scopeOf(rights) ? undefined : TRY_AGAIN_LATER;
    };
    if (this.admission.admit(visit, token, closeCode) && rights) await this.audienceFor(rights).admit(visit.socket);
  }

  private audienceFor(rights: Rights): Audience<FleetFeed> {
    const scope = scopeOf(rights);
    const audience =
      this.fleetAudiences.get(scope) ??
      new Audience<FleetFeed>(
        (tell) => [
          ...fleetNews(this.bus, this.registry, rights, tell),
          { end: () => this.fleetAudiences.delete(scope) },
        ],
        () => this.bus.dropped++,
      );
    this.fleetAudiences.set(scope, audience);
    return audience;
  }
}
