/** The channels that have a stand-in, and so a fixture of their name. */
export const TEST_CHANNELS = ['telegram', 'discord'] as const;

export type TestChannel = (typeof TEST_CHANNELS)[number];

export const testChannel = (name: string | undefined): TestChannel | undefined => TEST_CHANNELS.find((known) => known === name);
