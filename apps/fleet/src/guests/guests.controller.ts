import { hasRole } from '@arcade/protocol';
import {
  type Guest,
  type GuestPatch,
  guestPatchSchema,
  guestSchema,
  type GuestsInfo,
  guestsInfoSchema,
  type Invite,
  inviteSchema,
  type NewGuest,
  newGuestSchema,
} from '@arcade/protocol/http/boxes';
import type { Principal } from '@arcade/protocol/http/keys';
import { Allow, Audit, bearerOf, Bus, By, checkRole, isGuest, Registry } from '@arcade/service';
import { checkPlaysWithin } from '@arcade/service/access/reach';
import { Refusal } from '@arcade/service/http/refusal';
import { Body, Controller, Delete, Get, HttpCode, Param, Patch, Post, Req } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Boxes } from '../boxes/boxes';
import { networkOf } from '../network';
import { Guests } from './guests';

@Controller('api')
export class GuestsController {
  constructor(
    private readonly guests: Guests,
    private readonly boxes: Boxes,
    private readonly registry: Registry,
    private readonly audit: Audit,
    private readonly bus: Bus,
  ) {}

  @Get('guests')
  @Allow('anyone')
  @ApiOperation({ summary: 'Say whether visitors may play in their browsers' })
  @ApiResponse({ status: 200, standardSchema: guestsInfoSchema })
  info(): GuestsInfo {
    return { enabled: this.guests.enabled };
  }

  @Post('guests')
  @Allow('anyone')
  @ApiOperation({ summary: "Make a box for a visitor's browser" })
  @ApiResponse({ status: 201, standardSchema: guestSchema })
  add(
    @By() by: Principal | undefined,
    @Body({ schema: newGuestSchema.default({}) }) guest: NewGuest,
    @Req() request: FastifyRequest,
  ): Promise<Guest> {
    const isUnlimited = by && hasRole(by, 'host') && !by.sites;
    return this.guests.add(guest, isUnlimited ? undefined : networkOf(request), by);
  }

  @Get('guests/:id')
  @Allow('box')
  @ApiOperation({ summary: 'Get a guest, with its own token' })
  @ApiResponse({ status: 200, standardSchema: guestSchema })
  get(@By() by: Principal | undefined, @Param('id') id: string, @Req() request: FastifyRequest): Guest {
    return this.guests.view(this.ownGuest(by, id, request));
  }

  @Patch('guests/:id')
  @Allow('box')
  @ApiOperation({ summary: 'Change a guest, with its own token' })
  @ApiResponse({ status: 200, standardSchema: guestSchema })
  patch(
    @By() by: Principal | undefined,
    @Param('id') id: string,
    @Body({ schema: guestPatchSchema }) patch: GuestPatch,
    @Req() request: FastifyRequest,
  ): Promise<Guest> {
    return this.guests.patch(this.ownGuest(by, id, request), patch, by);
  }

  @Delete('guests/:id')
  @Allow('box')
  @HttpCode(204)
  @ApiOperation({ summary: 'Delete a guest, with its own token, and free its seat' })
  remove(@By() by: Principal | undefined, @Param('id') id: string, @Req() request: FastifyRequest): Promise<void> {
    return this.boxes.remove(by, this.ownGuest(by, id, request));
  }

  @Delete('guests/:id/match')
  @Allow('box')
  @HttpCode(204)
  @ApiOperation({ summary: "Leave a guest's match in play, with its own token. The score so far counts" })
  leaveMatch(@By() by: Principal | undefined, @Param('id') id: string, @Req() request: FastifyRequest): Promise<void> {
    const box = this.ownGuest(by, id, request);
    return this.audit.recordPassing(by, { action: 'box.leave-match', subjects: [box] }, () =>
      this.bus.send('arcade/internal/give-up', { box }),
    );
  }

  @Post('boxes/:id/invites')
  @Allow('box')
  @ApiOperation({ summary: "Invite a browser to a box's second seat, with a host's key or the box's token" })
  @ApiResponse({ status: 201, standardSchema: inviteSchema })
  invite(@By() by: Principal | undefined, @Param('id') id: string, @Req() request: FastifyRequest): Promise<Invite> {
    const box = this.own(by, id, request);
    if (by) checkPlaysWithin(this.registry, by, this.boxes.get(box));
    return this.audit.recordPassing(by, { action: 'box.invite', subjects: [box] }, () => this.guests.invite(box));
  }

  /** An expired guest gets 404 and not 401, so that a visitor who comes back is not taken for a guesser. */
  private ownGuest(by: Principal | undefined, id: string, request: FastifyRequest): string {
    if (isGuest(id) && this.registry.get(id)) return this.own(by, id, request);
    throw new Refusal(404, `There is no guest "${id}"; it may have expired. POST /api/guests makes a new one.`);
  }

  private own(by: Principal | undefined, id: string, request: FastifyRequest): string {
    if (by) checkRole(by, 'host');
    if (by) return this.boxes.seenBy(by, id).id;
    if (this.registry.accepts(id, bearerOf(request))) return id;
    throw new Refusal(401, `This needs the token of box "${id}". Send "Authorization: Bearer <token>".`);
  }
}
