// discord.js waits half a second of real time before it reconnects, and longer between logins. It has no setting for
// that, so these waits are put on the simulation's clock: they last until the gateway cut ends.

import timers from 'node:timers/promises';

/** Resolves once the bot has noticed that `disconnect` cut it off. The result lets it reconnect. */
export function holdReconnection(disconnect) {
  const sleep = timers.setTimeout;
  return new Promise((onNoticed) => {
    const allowed = new Promise((allow) => {
      timers.setTimeout = (ms, value, options) => {
        // Waits that can be cancelled, such as the one before a heartbeat, are not for reconnecting.
        if (options) return sleep(ms, value, options);
        onNoticed(async (untilConnected) => {
          allow();
          await untilConnected().finally(() => Object.assign(timers, { setTimeout: sleep }));
        });
        return allowed;
      };
    });
    disconnect();
  });
}
