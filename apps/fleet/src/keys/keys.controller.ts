import {
  type KeyInfo,
  keyInfoSchema,
  type KeyWithToken,
  keyWithTokenSchema,
  type NewKey,
  newKeySchema,
  type NewToken,
  newTokenSchema,
  type Principal,
} from '@arcade/protocol/http/keys';
import { AdminToken, Allow, Audit, By, Database, Keys, Log, newKeyToken, Registry } from '@arcade/service';
import { Body, Controller, Delete, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { addKey, infoOf, listKeys, withdrawKey } from './stored-keys';

@Controller('api')
export class KeysController {
  constructor(
    private readonly database: Database,
    private readonly registry: Registry,
    private readonly keys: Keys,
    private readonly adminToken: AdminToken,
    private readonly audit: Audit,
    private readonly log: Log,
  ) {}

  @Get('keys')
  @Allow('owner')
  @ApiOperation({ summary: 'List the keys, without their tokens' })
  @ApiResponse({ status: 200, standardSchema: keyInfoSchema.array() })
  async list(): Promise<KeyInfo[]> {
    return (await listKeys(this.database.reader())).map(infoOf);
  }

  @Post('keys')
  @Allow('owner')
  @ApiOperation({ summary: 'Make a key. It signs in at /console#token=<token>' })
  @ApiResponse({ status: 201, standardSchema: keyWithTokenSchema })
  async add(@By() by: Principal, @Body({ schema: newKeySchema }) given: NewKey): Promise<KeyWithToken> {
    const token = newKeyToken();
    const key = await this.registry.change(async ({ transaction }) => {
      const key = await addKey(transaction(), given, token);
      await this.audit.record(transaction(), by, { action: 'key.add', subjects: [key.id], details: given });
      return key;
    });
    await this.keys.announce();
    return { ...infoOf(key), token };
  }

  @Delete('keys/:id')
  @Allow('owner')
  @HttpCode(204)
  @ApiOperation({ summary: 'Withdraw a key. It stops within 5 s, in open pages and feeds too' })
  async withdraw(@By() by: Principal, @Param('id') id: string): Promise<void> {
    await this.registry.change(async ({ transaction }) => {
      const { name, role } = await withdrawKey(transaction(), id);
      await this.audit.record(transaction(), by, { action: 'key.withdraw', subjects: [id], details: { name, role } });
    });
    await this.keys.announce();
  }

  @Post('admin-token')
  @Allow('owner')
  @HttpCode(200)
  @ApiOperation({ summary: "Renew the admin token. The old one stops for good; keys and boxes' tokens go on" })
  @ApiResponse({ status: 200, standardSchema: newTokenSchema })
  async renewAdminToken(@By() by: Principal): Promise<NewToken> {
    const token = await this.registry.change(async ({ transaction }) => {
      await this.audit.record(transaction(), by, { action: 'key.renew-admin' });
      return this.adminToken.renew(transaction());
    });
    await this.keys.announce();
    try {
      this.adminToken.keep(token);
    } catch (err) {
      this.log.error({ err }, 'The new admin token could not be put in secrets.json. The next start makes another');
    }
    return { token };
  }
}
