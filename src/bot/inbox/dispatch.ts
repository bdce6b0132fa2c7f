import type { AutocompleteInteraction, ChatInputCommandInteraction, Interaction } from 'discord.js';
import { unlessAnswered } from '../../discord/rest/respond.ts';
import { type ComponentName, parseCustomId } from '../../views/custom-id.ts';
import { note } from '../../views/view.ts';
import type { NoticeSender } from '../background/notice-sender.ts';
import type { Context } from '../context.ts';
import { type Command, type Route, walk } from './command.ts';
import { Request } from './request.ts';

const MAX_SUGGESTIONS = 25;

const pathOf = ({ commandName, options }: ChatInputCommandInteraction | AutocompleteInteraction): string =>
  [commandName, options.getSubcommandGroup(), options.getSubcommand(false)].filter(Boolean).join(' ');

function routesByComponent(routes: readonly Route[]): Map<string, Route> {
  const byComponent = new Map<string, Route>();
  for (const route of routes) {
    for (const name of Object.keys(route.command.components ?? {})) {
      const earlier = byComponent.get(name);
      if (earlier) throw new Error(`Both /${earlier.path} and /${route.path} handle the component "${name}"`);
      byComponent.set(name, route);
    }
  }
  return byComponent;
}

/** Makes the function that finds an interaction's handler and runs it. */
export function dispatcher(
  commands: readonly Command[],
  context: Context,
  noticeSender: NoticeSender,
): (interaction: Interaction<'cached'>) => Promise<void> {
  const routes = [...walk(commands)];
  const byPath = new Map(routes.map((route) => [route.path, route]));
  const byComponent = routesByComponent(routes);

  return async (interaction) => {
    if (interaction.isAutocomplete()) {
      const command = byPath.get(pathOf(interaction))?.command;
      const values = (command && 'run' in command && command.suggest?.(interaction.options.getFocused())) || [];
      await interaction
        .respond(values.slice(0, MAX_SUGGESTIONS).map((value) => ({ name: value, value })))
        .catch(unlessAnswered);
    } else if (interaction.isChatInputCommand()) {
      const request = new Request(interaction, context, noticeSender);
      await guarded(request, byPath.get(pathOf(interaction)), (command) => 'run' in command && command.run(request));
    } else if (interaction.isMessageComponent() || interaction.isModalSubmit()) {
      const request = new Request(interaction, context, noticeSender);
      const { name, args } = parseCustomId(interaction.customId);
      await guarded(request, byComponent.get(name), ({ components }) =>
        components?.[name as ComponentName]?.(request, args),
      );
    }
  };
}

/** Checks the permission again, because a server can open any command to any role, and a button can outlive a role. */
function guarded(
  request: Request,
  route: Route | undefined,
  handle: (command: Command) => Promise<void> | false | undefined,
): Promise<void> {
  const { isStaff, reply } = request;
  if (route?.onlyFor && !isStaff(route.onlyFor)) {
    return reply(note(request.text.notes[`${route.onlyFor}Only`]));
  }
  return (route && handle(route.command)) || reply(note(request.text.notes.unknown));
}
