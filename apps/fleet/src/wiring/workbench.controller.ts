import {
  type WiringAnswer,
  wiringAnswerSchema,
  type WiringBack,
  wiringBackSchema,
  type WiringTestInfo,
  wiringTestSchema,
} from '@arcade/protocol/http/wiring';
import type { Principal } from '@arcade/protocol/http/keys';
import { Allow, Audit, By, type Change } from '@arcade/service';
import { Body, Controller, Delete, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { Boxes } from '../boxes/boxes';
import { Workbench } from './workbench';

@Controller('api/boxes/:id')
export class WorkbenchController {
  constructor(
    private readonly workbench: Workbench,
    private readonly boxes: Boxes,
    private readonly audit: Audit,
  ) {}

  @Post('identify')
  @Allow('host')
  @HttpCode(204)
  @ApiOperation({ summary: 'Blink a box and show its name, for five seconds' })
  identify(@By() by: Principal, @Param('id') id: string): Promise<void> {
    return this.recorded(by, 'box.identify', id, () => this.workbench.identify(id));
  }

  @Post('wiring-test')
  @Allow('host')
  @ApiOperation({ summary: 'Start a wiring test, or start it again' })
  @ApiResponse({ status: 201, standardSchema: wiringTestSchema })
  start(@By() by: Principal, @Param('id') id: string): Promise<WiringTestInfo> {
    return this.recorded(by, 'box.start-wiring-test', id, () => this.workbench.start(id));
  }

  @Get('wiring-test')
  @Allow('viewer')
  @ApiOperation({ summary: "Get a box's latest wiring test" })
  @ApiResponse({ status: 200, standardSchema: wiringTestSchema })
  get(@By() by: Principal, @Param('id') id: string): WiringTestInfo {
    return this.workbench.info(this.boxes.seenBy(by, id).id);
  }

  @Post('wiring-test/answers')
  @Allow('host')
  @HttpCode(200)
  @ApiOperation({ summary: "Answer the present step, where the box's own buttons cannot" })
  @ApiResponse({ status: 200, standardSchema: wiringTestSchema })
  answer(
    @By() by: Principal,
    @Param('id') id: string,
    @Body({ schema: wiringAnswerSchema }) answer: WiringAnswer,
  ): WiringTestInfo {
    return this.workbench.answer(this.boxes.seenBy(by, id).id, answer);
  }

  @Post('wiring-test/back')
  @Allow('host')
  @HttpCode(200)
  @ApiOperation({ summary: 'Go back to an earlier step of the test' })
  @ApiResponse({ status: 200, standardSchema: wiringTestSchema })
  goBack(
    @By() by: Principal,
    @Param('id') id: string,
    @Body({ schema: wiringBackSchema }) back: WiringBack,
  ): WiringTestInfo {
    return this.workbench.goBack(this.boxes.seenBy(by, id).id, back);
  }

  @Delete('wiring-test')
  @Allow('host')
  @ApiOperation({ summary: 'End a wiring test early' })
  @ApiResponse({ status: 200, standardSchema: wiringTestSchema })
  stop(@By() by: Principal, @Param('id') id: string): Promise<WiringTestInfo> {
    const test = this.workbench.info(this.boxes.seenBy(by, id).id);
    if (!test.step) return Promise.resolve(test);
    return this.recorded(by, 'box.stop-wiring-test', id, () => this.workbench.stop(id));
  }

  private recorded<Result>(by: Principal, action: Change['action'], id: string, act: () => Result): Promise<Result> {
    return this.audit.recordPassing(by, { action, subjects: [this.boxes.seenBy(by, id).id] }, act);
  }
}
