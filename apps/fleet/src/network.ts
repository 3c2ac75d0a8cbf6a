import { normalizeIP } from '@fastify/rate-limit';
import type { FastifyRequest } from 'fastify';

/** A home is commonly given this much of IPv6, and may use any address in it. */
const IPV6_PREFIX_BITS = 56;

/** Where a visitor is, for the limits that one address has. */
export const networkOf = ({ ip }: FastifyRequest): string => normalizeIP(ip, IPV6_PREFIX_BITS);
