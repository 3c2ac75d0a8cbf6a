import { type NewSeating, newSeatingSchema, seatingSchema } from '@arcade/protocol/http/seatings';
import type { Principal } from '@arcade/protocol/http/keys';
import { Allow, By, type Seating } from '@arcade/service';
import { contestOf } from '@arcade/service/contests';
import { Body, Controller, Delete, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { Seatings } from './seatings';

/** Other entrants may have yet to play a contest's seed. */
const shown = (seating: Seating): Seating => (contestOf(seating.id) ? { ...seating, seed: undefined } : seating);

@Controller('api/seatings')
export class SeatingsController {
  constructor(private readonly seatings: Seatings) {}

  @Get()
  @Allow('viewer')
  @ApiOperation({ summary: 'List the temporary seatings' })
  @ApiResponse({ status: 200, standardSchema: seatingSchema.array() })
  list(@By() by: Principal): Seating[] {
    return this.seatings.list(by).map(shown);
  }

  @Post()
  @Allow('host')
  @ApiOperation({ summary: 'Seat boxes at a game for a while; each comes when its own match is over' })
  @ApiResponse({ status: 201, standardSchema: seatingSchema })
  add(@By() by: Principal, @Body({ schema: newSeatingSchema }) seating: NewSeating): Promise<Seating> {
    return this.seatings.add(by, seating);
  }

  @Get(':id')
  @Allow('viewer')
  @ApiOperation({ summary: 'Get a temporary seating' })
  @ApiResponse({ status: 200, standardSchema: seatingSchema })
  get(@By() by: Principal, @Param('id') id: string): Seating {
    return shown(this.seatings.get(by, id));
  }

  @Delete(':id')
  @Allow('host')
  @HttpCode(204)
  @ApiOperation({ summary: 'End a seating at once; its boxes have their own games back' })
  remove(@By() by: Principal, @Param('id') id: string): Promise<void> {
    return this.seatings.remove(by, id);
  }

  @Delete(':id/seats/:box')
  @Allow('host')
  @HttpCode(204)
  @ApiOperation({ summary: 'Take one box out of a seating; it comes last in the match in play' })
  removeSeat(@By() by: Principal, @Param('id') id: string, @Param('box') box: string): Promise<void> {
    return this.seatings.removeSeat(by, id, box);
  }
}
