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
import { bearerOf, Bus, Operator, Registry } from '@arcade/service';
import { normalizeIP } from '@fastify/rate-limit';
import { Body, Controller, Delete, Get, HttpCode, Param, Patch, Post, Req } from '@nestjs/common';
import { ApiBearerAuth, ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Boxes } from '../boxes/boxes';
import { isGuest } from '../boxes/editing';
import { Refusal } from '@arcade/service/http/refusal';
import { Guests } from './guests';

/** A home is commonly given this much of IPv6, and may use any address in it. */
const IPV6_PREFIX_BITS = 56;

@Controller('api')
export class GuestsController {
  constructor(
    private readonly guests: Guests,
    private readonly boxes: Boxes,
    private readonly registry: Registry,
    private readonly operator: Operator,
    private readonly bus: Bus,
  ) {}

  @Get('guests')
  @ApiOperation({ summary: 'Say whether visitors may play in their browsers' })
  @ApiResponse({ status: 200, standardSchema: guestsInfoSchema })
  info(): GuestsInfo {
    return { enabled: this.guests.enabled };
  }

  @Post('guests')
  @ApiOperation({ summary: "Make a box for a visitor's browser" })
  @ApiResponse({ status: 201, standardSchema: guestSchema })
  add(@Body({ schema: newGuestSchema.default({}) }) guest: NewGuest, @Req() request: FastifyRequest): Promise<Guest> {
    return this.guests.add(guest, this.operator.sent(request) ? undefined : normalizeIP(request.ip, IPV6_PREFIX_BITS));
  }

  @Get('guests/:id')
  @ApiBearerAuth()
  @ApiOperation({ summary: 'Get a guest, with its own token' })
  @ApiResponse({ status: 200, standardSchema: guestSchema })
  get(@Param('id') id: string, @Req() request: FastifyRequest): Guest {
    return this.guests.view(this.ownGuest(id, request));
  }

  @Patch('guests/:id')
  @ApiBearerAuth()
  @ApiOperation({ summary: 'Change a guest, with its own token' })
  @ApiResponse({ status: 200, standardSchema: guestSchema })
  patch(
    @Param('id') id: string,
    @Body({ schema: guestPatchSchema }) patch: GuestPatch,
    @Req() request: FastifyRequest,
  ): Promise<Guest> {
    return this.guests.patch(this.ownGuest(id, request), patch);
  }

  @Delete('guests/:id')
  @HttpCode(204)
  @ApiBearerAuth()
  @ApiOperation({ summary: 'Delete a guest, with its own token, and free its seat' })
  remove(@Param('id') id: string, @Req() request: FastifyRequest): Promise<void> {
    return this.boxes.remove(this.ownGuest(id, request));
  }

  @Delete('guests/:id/match')
  @HttpCode(204)
  @ApiBearerAuth()
  @ApiOperation({ summary: "Leave a guest's match in play, with its own token. The score so far counts" })
  leaveMatch(@Param('id') id: string, @Req() request: FastifyRequest): void {
    this.bus.send('arcade/internal/give-up', { box: this.ownGuest(id, request) });
  }

  @Post('boxes/:id/invites')
  @ApiBearerAuth()
  @ApiOperation({ summary: "Invite a browser to a box's second seat, with the operator's token or the box's" })
  @ApiResponse({ status: 201, standardSchema: inviteSchema })
  invite(@Param('id') id: string, @Req() request: FastifyRequest): Invite {
    return this.guests.invite(this.own(id, request));
  }

  /** An expired guest gets 404 and not 401, so that a visitor who comes back is not taken for a guesser. */
  private ownGuest(id: string, request: FastifyRequest): string {
    if (isGuest(id) && this.registry.get(id)) return this.own(id, request);
    throw new Refusal(404, `There is no guest "${id}"; it may have expired. POST /api/guests makes a new one.`);
  }

  private own(id: string, request: FastifyRequest): string {
    if (this.operator.sent(request) || this.registry.accepts(id, bearerOf(request))) return id;
    throw new Refusal(401, `This needs the token of box "${id}". Send "Authorization: Bearer <token>".`);
  }
}
