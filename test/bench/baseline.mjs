// The baseline bot: discord.js at its defaults, rounds in a Map, one reply for each guess, nothing saved.
import { randomInt } from 'node:crypto';
import { Client, GatewayIntentBits } from 'discord.js';

const api = process.env.DISCORD_API_URL;
if (new URL(api).hostname !== '127.0.0.1') throw new Error('The baseline is for the fake Discord only.');

const { Guilds, GuildMessages, MessageContent } = GatewayIntentBits;
const client = new Client({ intents: [Guilds, GuildMessages, MessageContent], rest: { api } });
/** By user id for a solo round, and by channel id for a race. */
const games = new Map();

function judge({ user, channelId }, guess) {
  const game = games.get(user.id) ?? games.get(channelId);
  if (!game || !Number.isInteger(guess)) return undefined;
  if (guess === game.secret) return `${user} got it`;
  if (guess < game.secret) game.low = Math.max(game.low, guess + 1);
  else game.high = Math.min(game.high, guess - 1);
  return `${user} ${guess} is too ${guess < game.secret ? 'low' : 'high'}: ${game.low}–${game.high}`;
}

client.on('messageCreate', (message) => {
  if (message.author.bot) return;
  const answer = judge({ user: message.author, channelId: message.channelId }, Number(message.content));
  if (answer) void message.reply(answer);
});

client.on('interactionCreate', (interaction) => {
  const { options, user, channelId } = interaction;
  const subcommand = options.getSubcommand();
  if (subcommand === 'number') return interaction.reply(judge(interaction, options.getInteger('value')));
  const high = options.getInteger('max');
  games.set(subcommand === 'race' ? channelId : user.id, { low: 1, high, secret: randomInt(1, high + 1) });
  return interaction.reply(`${user} Guess a number in 1–${high}`);
});

client.once('clientReady', () => console.log('Ready'));
await client.login();
