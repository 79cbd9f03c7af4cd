export const ROW_LIMIT = 100_000;
export const BYTE_LIMIT = 50 * 2 ** 20;
export const SIZE_LIMIT = `${BYTE_LIMIT / 2 ** 20} MB`;
export const TOO_LARGE = `The list is over ${SIZE_LIMIT}. Split it, or remove the columns you don't need.`;
