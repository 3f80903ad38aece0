/** Addresses that cannot be reached from the internet. */

const PRIVATE_HOSTS = [
  /^(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/,
  // Carrier-grade NAT, which private networks such as Tailscale's use too.
  /^100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.\d+\.\d+$/,
  /^\[f([cd]|e[89ab])/,
  /^[\w-]+$|\.(local|lan|internal|home\.arpa)$/,
];

export function isPrivate(address: string): boolean {
  return PRIVATE_HOSTS.some((pattern) => pattern.test(new URL(address).hostname));
}
