import type { MigrationInterface, QueryRunner } from 'typeorm';

/** What Intl takes each abbreviation for, which is seldom what its writer meant. */
const ZONES = {
  ACT: 'Australia/Darwin',
  AET: 'Australia/Sydney',
  AGT: 'America/Argentina/Buenos_Aires',
  ART: 'Africa/Cairo',
  AST: 'America/Anchorage',
  BET: 'America/Sao_Paulo',
  BST: 'Asia/Dhaka',
  CAT: 'Africa/Maputo',
  CET: 'Europe/Brussels',
  CNT: 'America/St_Johns',
  CST: 'America/Chicago',
  CTT: 'Asia/Shanghai',
  EAT: 'Africa/Nairobi',
  ECT: 'Europe/Paris',
  EET: 'Europe/Athens',
  EST: 'America/Panama',
  HST: 'Pacific/Honolulu',
  IET: 'America/Indiana/Indianapolis',
  IST: 'Asia/Kolkata',
  JST: 'Asia/Tokyo',
  MET: 'Europe/Brussels',
  MIT: 'Pacific/Apia',
  MST: 'America/Phoenix',
  NET: 'Asia/Yerevan',
  NST: 'Pacific/Auckland',
  PLT: 'Asia/Karachi',
  PNT: 'America/Phoenix',
  PRC: 'Asia/Shanghai',
  PRT: 'America/Puerto_Rico',
  PST: 'America/Los_Angeles',
  ROC: 'Asia/Taipei',
  ROK: 'Asia/Seoul',
  SST: 'Pacific/Guadalcanal',
  UCT: 'UTC',
  VST: 'Asia/Ho_Chi_Minh',
  WET: 'Europe/Lisbon',
};

export class TimeZones1798000000015 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // Under the database's own collation, the capital of "i" might be Turkish.
    const zone = '$1::jsonb ->> upper(time_zone COLLATE "C")';
    await runner.query(`UPDATE tenants SET time_zone = ${zone} WHERE ${zone} IS NOT NULL`, [JSON.stringify(ZONES)]);
  }

  /** Each name means what its abbreviation did, to any version. */
  async down(): Promise<void> {}
}
