import { type APIComponentInMessageActionRow, ComponentType, InteractionType } from 'discord.js';
import type { Gateway } from './gateway.ts';
import { interactionPayload, messagePayload, tokenOf } from './payloads.ts';
import { InputError, parseSlash } from './slash.ts';
import type { Channel, Interaction, Message, Shown, User, World } from './world.ts';

export const componentsOn = ({ components = [] }: Message): APIComponentInMessageActionRow[] =>
  components.flatMap((row) => row.components);

/** Returns the custom id of the first button whose label starts with `label`, ignoring case. */
export function buttonOn(message: Message, label: string): string | undefined {
  for (const component of componentsOn(message)) {
    if (!('label' in component && 'custom_id' in component)) continue;
    if (component.label?.toLowerCase().startsWith(label.toLowerCase())) return component.custom_id;
  }
  return undefined;
}

/** A message or interaction that a member sent. `deliver` sends a duplicate, as Discord sometimes does. */
export interface Sent {
  readonly id: string;
  deliver(): void;
}

/** What a member can do in a channel. */
export class Member {
  readonly user: User;
  readonly channel: Channel;
  readonly #world: World;
  readonly #gateway: Gateway;

  constructor(user: User, channel: Channel, world: World, gateway: Gateway) {
    this.user = user;
    this.channel = channel;
    this.#world = world;
    this.#gateway = gateway;
  }

  /** Sends a message. `fields` override parts of the gateway payload, to make it a reply or a system message. */
  type(content: string, fields: object = {}): Sent {
    const { channel } = this;
    const id = this.#world.nextId();
    const roleIds = [...content.matchAll(/<@&(\d+)>/g)].map(([, roleId]) => roleId);
    const payload = { ...messagePayload({ id, channel, content }, this.user), mention_roles: roleIds, ...fields };
    return this.#send(id, () => {
      if (this.#world.isVisible(channel)) this.#gateway.dispatchMessage(channel.guild, payload, false);
    });
  }

  slash(line: string): Sent {
    const { name, data } = parseSlash(line, this.user, this.#world);
    return this.#interact(InteractionType.ApplicationCommand, data, { command: name });
  }

  autocomplete(line: string, option: string): Sent {
    return this.#interact(
      InteractionType.ApplicationCommandAutocomplete,
      parseSlash(line, this.user, this.#world, option).data,
    );
  }

  press(message: Message, label: string): Sent {
    const customId = buttonOn(message, label);
    if (!customId) throw new InputError(`There is no "${label}" button.`);
    return this.use(message, customId);
  }

  pick(message: Message, value: string): Sent {
    const menu = componentsOn(message).find((component) => component.type === ComponentType.StringSelect);
    if (!menu) throw new InputError('There is no menu.');
    return this.use(message, menu.custom_id, value);
  }

  /** Presses a button, or chooses `value` from a menu. */
  use(message: Message, customId: string, value = ''): Sent {
    const control = componentsOn(message).find((one) => 'custom_id' in one && one.custom_id === customId);
    if (!control) throw new InputError('That is no longer on the message.');
    const values = 'options' in control ? control.options.map((option) => option.value) : undefined;
    if (values && !values.includes(value)) throw new InputError(`The menu has: ${values.join(', ')}.`);
    const data = { component_type: control.type, custom_id: customId, values: values && [value] };
    return this.#interact(InteractionType.MessageComponent, data, { message });
  }

  submit({ modal, interaction }: Shown, value: string): Sent {
    if (!modal) throw new InputError('No form is open.');
    const components = modal.components
      .filter((part) => part.type === ComponentType.Label)
      .map(({ type, component }) => ({ type, component: { ...component, value } }));
    return this.#interact(
      InteractionType.ModalSubmit,
      { custom_id: modal.custom_id, components },
      { message: interaction?.message },
    );
  }

  #interact(type: InteractionType, data: object, origin: Pick<Interaction, 'message' | 'command'> = {}): Sent {
    const { user, channel } = this;
    const id = this.#world.nextId();
    const sentAt = performance.now();
    const interaction: Interaction = { id, type, user, channel, ...origin, sentAt, isAcknowledged: false };
    const payload = interactionPayload(interaction, data, this.#world);
    this.#world.interactions.set(tokenOf(interaction), interaction);
    return this.#send(id, () => this.#gateway.dispatch(channel.guild, 'INTERACTION_CREATE', payload));
  }

  #send(id: string, deliver: () => void): Sent {
    const { roundTripMs } = this.#world.options;
    if (roundTripMs > 0) setTimeout(deliver, roundTripMs / 2);
    else deliver();
    return { id, deliver };
  }
}
