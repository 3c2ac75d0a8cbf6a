import type { Principal } from '@arcade/protocol/http/keys';
import {
  type HostedRoom,
  hostedRoomSchema,
  type NewRoom,
  newRoomSchema,
  type NewSeat,
  newSeatSchema,
  type Next,
  nextSchema,
  type Room,
  type RoomMatch,
  roomMatchSchema,
  type RoomPatch,
  roomPatchSchema,
  roomSchema,
} from '@arcade/protocol/http/rooms';
import { Allow, By } from '@arcade/service';
import { Body, Controller, Delete, Get, HttpCode, Param, Patch, Post } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { RoomStore } from './room-store';
import { Rooms } from './rooms';
import { RoomViews } from './views';

@Controller('api')
export class RoomsController {
  constructor(
    private readonly rooms: Rooms,
    private readonly store: RoomStore,
    private readonly views: RoomViews,
  ) {}

  @Get('rooms')
  @Allow('host')
  @ApiOperation({ summary: 'List the rooms, with their codes' })
  @ApiResponse({ status: 200, standardSchema: hostedRoomSchema.array() })
  list(@By() by: Principal): HostedRoom[] {
    return this.store.all().flatMap((room) => (this.store.isHostedBy(by, room) ? this.views.forHost(room) : []));
  }

  @Post('rooms')
  @Allow('host')
  @ApiOperation({ summary: 'Make a room; each box comes into its lobby when its own match is over' })
  @ApiResponse({ status: 201, standardSchema: hostedRoomSchema })
  async add(@By() by: Principal, @Body({ schema: newRoomSchema }) room: NewRoom): Promise<HostedRoom> {
    return this.views.forHost(await this.rooms.add(by, room));
  }

  @Get('rooms/:id')
  @Allow('anyone')
  @ApiOperation({ summary: 'Get a room: who is there, and how its match stands' })
  @ApiResponse({ status: 200, standardSchema: roomSchema })
  get(@Param('id') id: string): Room {
    return this.views.of(this.store.get(id));
  }

  @Patch('rooms/:id')
  @Allow('host')
  @ApiOperation({ summary: "Change a room's game, options or name, or open or close it to phones" })
  @ApiResponse({ status: 200, standardSchema: hostedRoomSchema })
  async patch(
    @By() by: Principal,
    @Param('id') id: string,
    @Body({ schema: roomPatchSchema }) patch: RoomPatch,
  ): Promise<HostedRoom> {
    return this.views.forHost(await this.rooms.patch(by, id, patch));
  }

  @Post('rooms/:id/start')
  @Allow('host')
  @HttpCode(200)
  @ApiOperation({ summary: 'Start a match with all who are there' })
  @ApiResponse({ status: 200, standardSchema: hostedRoomSchema })
  async start(@By() by: Principal, @Param('id') id: string): Promise<HostedRoom> {
    return this.views.forHost(await this.rooms.start(by, id));
  }

  @Post('rooms/:id/next')
  @Allow('host')
  @HttpCode(204)
  @ApiOperation({ summary: "Press the stage's button, as for a quiz's next question" })
  next(
    @By() by: Principal,
    @Param('id') id: string,
    @Body({ schema: nextSchema.default({}) }) { step }: Next,
  ): Promise<void> {
    return this.rooms.next(by, id, step);
  }

  @Post('rooms/:id/stop')
  @Allow('host')
  @HttpCode(204)
  @ApiOperation({ summary: 'End the match in play as it stands, and keep the room' })
  stop(@By() by: Principal, @Param('id') id: string): Promise<void> {
    return this.rooms.stop(by, id);
  }

  @Post('rooms/:id/seats')
  @Allow('host')
  @ApiOperation({ summary: 'Add a box to a room, for its next match' })
  @ApiResponse({ status: 201, standardSchema: hostedRoomSchema })
  async addSeat(
    @By() by: Principal,
    @Param('id') id: string,
    @Body({ schema: newSeatSchema }) seat: NewSeat,
  ): Promise<HostedRoom> {
    return this.views.forHost(await this.rooms.addSeat(by, id, seat));
  }

  @Delete('rooms/:id/seats/:box')
  @Allow('host')
  @HttpCode(204)
  @ApiOperation({ summary: 'Take a box or a phone out of a room; it comes last in the match in play' })
  removeSeat(@By() by: Principal, @Param('id') id: string, @Param('box') box: string): Promise<void> {
    return this.rooms.removeSeat(by, id, box);
  }

  @Delete('rooms/:id')
  @Allow('host')
  @HttpCode(204)
  @ApiOperation({ summary: 'End a room; a match in play counts as it stands, and the boxes have their own games back' })
  end(@By() by: Principal, @Param('id') id: string): Promise<void> {
    return this.rooms.end(by, id);
  }

  @Get('room-matches')
  @Allow('host')
  @ApiOperation({ summary: 'List the last hundred matches of rooms, ended ones too' })
  @ApiResponse({ status: 200, standardSchema: roomMatchSchema.array() })
  matches(@By() by: Principal): Promise<RoomMatch[]> {
    return this.views.matches(by);
  }
}
