/** The source of each entry point. `exports` in package.json names what is built from each. */
export const ENTRIES = {
  sightline: "protocol/index.ts",
  "sightline/partyserver": "party/hosts/partyserver.ts",
  "sightline/partykit": "party/hosts/partykit.ts",
  "sightline/client": "web/net/index.ts",
  "sightline/kit": "web/kit/index.ts",
  "sightline/testing": "tools/testing/index.ts",
} as const;
