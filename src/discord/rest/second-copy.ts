import { RESTJSONErrorCodes, type RESTOptions } from 'discord.js';
import { LRUCache } from 'lru-cache';

type MakeRequest = RESTOptions['makeRequest'];

const REMEMBERED_ATTEMPTS = 1000;

/**
 * Wraps `makeRequest` to notice replies that Discord says were already made, which suggests a second copy of the bot.
 * discord.js retries a reply that got no clear answer, and gets the same error if its first attempt had in fact worked.
 */
export function noticingSecondCopy(makeRequest: MakeRequest, onSuspected: () => void): MakeRequest {
  const unclearReplies = new LRUCache<string, true>({ max: REMEMBERED_ATTEMPTS });
  return async (url, init) => {
    if (!url.includes('/callback')) return makeRequest(url, init);
    const response = await makeRequest(url, init).catch((error) => {
      unclearReplies.set(url, true);
      throw error;
    });
    if (response.status >= 500) unclearReplies.set(url, true);
    if (response.status !== 400 || unclearReplies.has(url)) return response;
    const body = await response.text();
    if (new RegExp(`"code":\\s*${RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged}\\b`).test(body))
      onSuspected();
    return {
      ...response,
      text: async () => body,
      json: async () => JSON.parse(body),
      arrayBuffer: () => new Blob([body]).arrayBuffer(),
    };
  };
}
