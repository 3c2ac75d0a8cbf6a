import { coversSite } from '@arcade/protocol';
import {
  type Alert,
  type AlertQuery,
  alertQuerySchema,
  alertSchema,
  type OpeningHours,
  openingHoursSchema,
  type Site,
  siteSchema,
  type WebhookStatus,
  webhookStatusSchema,
} from '@arcade/protocol/http/alerts';
import { nameSchema } from '@arcade/protocol/http/boxes';
import type { Principal } from '@arcade/protocol/http/keys';
import { Allow, Audit, By } from '@arcade/service';
import { Body, Controller, Get, HttpCode, Param, Post, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { z } from 'zod';
import { AlertLog } from './alert-log';
import { ServerAlerts } from './server-alerts';
import { Sites } from './sites';
import { Webhook } from './webhook';

const renamingSchema = z.strictObject({ site: nameSchema.describe('The new name') });

@Controller('api')
export class AlertsController {
  constructor(
    private readonly alerts: AlertLog,
    private readonly serverAlerts: ServerAlerts,
    private readonly sites: Sites,
    private readonly webhook: Webhook,
    private readonly audit: Audit,
  ) {}

  @Get('alerts')
  @Allow('viewer')
  @ApiOperation({ summary: 'List alerts, the newest first' })
  @ApiResponse({ status: 200, standardSchema: alertSchema.array() })
  list(@By() by: Principal, @Query({ schema: alertQuerySchema }) query: AlertQuery): Promise<Alert[]> {
    return this.serverAlerts.list(query, () => this.alerts.list(by, query));
  }

  @Get('alerts/webhook')
  @Allow('viewer', { everySite: true })
  @ApiOperation({ summary: 'Tell whether the alert webhook takes its calls' })
  @ApiResponse({ status: 200, standardSchema: webhookStatusSchema })
  webhookStatus(): Promise<WebhookStatus> {
    return this.webhook.status();
  }

  @Post('alerts/test')
  @Allow('host', { everySite: true })
  @HttpCode(204)
  @ApiOperation({ summary: 'Send a test to the alert webhook' })
  async test(@By() by: Principal): Promise<void> {
    // The call itself takes too long to wait for in a transaction.
    await this.audit.recordPassing(by, { action: 'webhook.test' }, () => this.webhook.checkIsSet());
    await this.webhook.test();
  }

  @Get('sites')
  @Allow('viewer')
  @ApiOperation({ summary: 'List the sites and their opening hours' })
  @ApiResponse({ status: 200, standardSchema: siteSchema.array() })
  listSites(@By() by: Principal): Site[] {
    return this.sites.list().filter(({ name }) => coversSite(by, name));
  }

  @Put('sites/:name')
  @Allow('host')
  @ApiOperation({ summary: "Set a site's opening hours, outside which no alert opens" })
  @ApiResponse({ status: 200, standardSchema: siteSchema })
  setHours(
    @By() by: Principal,
    @Param('name', { schema: nameSchema }) name: string,
    @Body({ schema: openingHoursSchema }) hours: OpeningHours,
  ): Promise<Site> {
    return this.sites.set(by, name, hours);
  }

  @Post('sites/:name/rename')
  @Allow('host', { everySite: true })
  @HttpCode(200)
  @ApiOperation({ summary: 'Give a site another name, with its boxes, opening hours, scores and keys' })
  @ApiResponse({ status: 200, standardSchema: siteSchema })
  rename(
    @By() by: Principal,
    @Param('name', { schema: nameSchema }) name: string,
    @Body({ schema: renamingSchema }) { site }: z.infer<typeof renamingSchema>,
  ): Promise<Site> {
    return this.sites.rename(by, name, site);
  }
}
