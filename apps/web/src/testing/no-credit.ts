/**
 * For an arcade whose tests press the moment that they see a picture. A page that is busy with its loading reads the
 * first `sync`s late, and the credit for that would date such a press before its picture.
 */
export const NO_CREDIT = { ARCADE_MAX_LAG_MS: '0' };
