import { componentsOn } from '../../src/fake-discord/member.ts';
import { readMessage } from './reading.ts';

const KEPT_MESSAGES = 150;

/** Records all that the bot sends to Discord, as a list of events for the checks. */
export class Recorder {
  /** The newest messages that have buttons or a menu, by id, as they now stand. */
  messages = new Map();
  /** The form that each member opened last. */
  forms = new Map();
  #events = [];
  #shown = [];
  #openPosts = new Set();
  #stage;

  constructor(stage) {
    const { discord, faults } = stage;
    this.#stage = stage;
    discord.fault = (call) => {
      call.isFromDeadBot = faults.isBotDead;
      this.#onRequest(call);
      return faults.faultFor(call);
    };
    discord.on('answered', (call) => this.#onAnswered(call));
    discord.on('shown', (shown) => this.#onShown(shown));
    discord.on('refused', (reason) => {
      // The bot cannot know these two without asking.
      if (!/Already acknowledged|Unknown Member/.test(reason)) this.complain(`Discord refused: ${reason}`);
    });
  }

  add(event) {
    this.#events.push(event);
  }

  complain(reason) {
    this.add({ type: 'complaint', reason });
  }

  hasOpenPost(channelId) {
    return this.#openPosts.has(channelId);
  }

  /** The events since the last `take`. */
  get events() {
    return this.#events;
  }

  /** Removes the reply to an interaction from the record, and returns it. */
  takeReplyTo(id) {
    const reply = this.#events.find(({ replyTo }) => replyTo === id);
    this.#events = this.#events.filter((event) => event !== reply);
    this.#shown = this.#shown.filter(({ interaction }) => interaction?.id !== id);
    return reply?.message;
  }

  take() {
    // Replies race with each other and with posts, so they are put in a fixed order for later moves to choose from.
    const placeOf = ({ interaction, channel }) => interaction?.id ?? `post ${channel.id}`;
    for (const shown of this.#shown.splice(0).sort((a, b) => placeOf(a).localeCompare(placeOf(b)))) this.#keep(shown);
    return this.#events.splice(0);
  }

  #keep(shown) {
    const { message, modal, interaction } = shown;
    if (modal) this.forms.set(interaction.user.username, shown);
    else if (componentsOn(message).length > 0) this.messages.set(message.id, message);
    else this.messages.delete(message.id);
    if (this.messages.size > KEPT_MESSAGES) this.messages.delete(this.messages.keys().next().value);
  }

  #onRequest({ path, body, isFromDeadBot }) {
    const [, resource, id] = path.split('/');
    if (resource !== 'channels' || isFromDeadBot) return;
    const { nameOf, withNames } = this.#stage;
    this.#openPosts.add(id);
    this.add({
      type: 'sent',
      channel: nameOf(id),
      nonce: body.nonce,
      message: readMessage({ message: body }, withNames),
    });
  }

  #onAnswered({ method, path, body, status, isFromDeadBot }) {
    if (isFromDeadBot) return;
    const [, resource, id] = path.split('/');
    const [, , channelOrServer, , member, , role] = this.#stage.withNames(path).split('/');
    if (resource === 'channels') {
      this.#openPosts.delete(id);
      this.add({ type: 'answered', channel: channelOrServer, nonce: body.nonce, status });
    } else if (role) this.add({ type: 'role', guildId: id, member, role, isGiven: method === 'PUT', status });
  }

  #onShown(shown) {
    const { nameOf, withNames } = this.#stage;
    const { interaction, channel, message } = shown;
    this.#shown.push(shown);
    const where = { channel: nameOf(channel.id), message: readMessage(shown, withNames) };
    this.add(
      interaction
        ? { type: 'reply', ...where, replyTo: interaction.id }
        : { type: 'posted', ...where, nonce: message.nonce },
    );
  }
}
