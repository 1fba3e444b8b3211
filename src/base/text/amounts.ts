// Amounts in words. The dashboard's page bundles this file, so it imports nothing.

export function count(amount: number, noun: string): string {
  return `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** With thousands separators. Intl would add its start-up time to every command. */
export function number(amount: number): string {
  return String(Math.round(amount)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** Only all is 100%, and only none is 0%. */
export function percent(share: number): string {
  const rounded = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

export function duration(seconds: number): string {
  if (seconds < 9.95) return `${Number(seconds.toFixed(1))}s`;
  const whole = Math.round(seconds);
  const pair = (large: number, largeUnit: string, small: number, smallUnit: string) =>
    `${Math.floor(large)}${largeUnit}${small >= 1 ? ` ${Math.floor(small)}${smallUnit}` : ""}`;
  if (whole < 60) return `${whole}s`;
  if (whole < 3600) return pair(whole / 60, "m", whole % 60, "s");
  if (whole < 86400) return pair(whole / 3600, "h", (whole % 3600) / 60, "m");
  return pair(whole / 86400, "d", (whole % 86400) / 3600, "h");
}

export function dollars(amount: number): string {
  return `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
}
