// What happens in one tick of the simulation, in the order in which `Room` calls it.
import type { Senses } from "../../protocol/game";
import { OWNER } from "../../protocol/wire/layout";
import { pack, quantise, unpack, type Loose } from "../../protocol/wire/record";
import { originOf, packRow, quantiseEntity, unpackRow } from "../../protocol/wire/row";
import { tidyText } from "../../protocol/wire/text";
import type { Bot, RoomSeat, State } from "./state";
import { accessOf } from "./visibility";

const THOUGHTS_PER_SECOND = 10;

/** `commandNumber` is 0 for input that no client predicted. */
export function runCommand(state: State, seat: RoomSeat, input: Loose, commandNumber: number): void {
  const avatar = state.avatar(seat);
  if (!avatar) return;
  const effects: unknown[] = [];
  let spawned = 0;
  state.stepper.stepAvatar(avatar, input, state.world, {
    spawn: (type, start) =>
      void state.store.spawn(type, start, seat.id, commandNumber && originOf(commandNumber, spawned++)),
    effect: (effect) => void effects.push(effect),
  });
  for (const effect of effects) state.rules.onEffect?.(state, seat, effect);
}

/**
 * One tick of an avatar that coasts: by the newest of the inputs that are due, or by its predicted step if there is
 * none. The room has coasted through the older ones, but a flag that was set in any of them still counts.
 */
export function runDue(state: State, seat: RoomSeat, inputs: readonly Loose[], commandNumber: number): void {
  const avatar = state.avatar(seat);
  if (inputs.length > 0) {
    const tapped = inputs.flatMap((input) => Object.entries(input).filter(([, value]) => value === true));
    runCommand(state, seat, { ...inputs.at(-1), ...Object.fromEntries(tapped) }, commandNumber);
  } else if (avatar) state.stepper.stepEntity(avatar, state.world);
}

export function runCommandString(state: State, seat: RoomSeat, text: string): void {
  const [verb, ...rest] = tidyText(text).split(" ");
  if (verb !== "") state.rules.onCommandString?.(state, seat, verb.toLowerCase(), rest.join(" "));
}

export function runBots(state: State): void {
  const { bot: rules } = state.rules;
  if (!rules || state.bots.size === 0) return;
  const { input, tickRate } = state.layout;
  const thinkTicks = Math.ceil(tickRate / THOUGHTS_PER_SECOND);
  state.visibility.survey();
  for (const seat of state.seats) {
    const bot = state.bots.get(seat.id);
    if (!bot) continue;
    if ((state.tick + seat.id) % thinkTicks === 0) rules.think(bot.mind, sense(state, seat, bot));
    const avatar = state.avatar(seat);
    if (avatar) runCommand(state, seat, unpack(input, pack(input, rules.act(bot.mind, avatar, state.world))), 0);
  }
}

/** Everything passes through the wire's records, so a bot cannot read a field that its seat would not be sent. */
function sense(state: State, seat: RoomSeat, bot: Bot): Senses {
  const { layout, visibility } = state;
  const known = Array.from(visibility.known(seat, 0), (index) => {
    const entity = visibility.surveyed[index];
    return unpackRow(layout, packRow(layout, entity, accessOf(seat, state.seat(entity.owner))));
  });
  const events = bot.heard;
  bot.heard = [];
  return {
    tick: state.tick,
    world: state.world,
    match: { ...state.match },
    seat: { ...seat },
    get seats(): RoomSeat[] {
      return state.seats.map((other) => {
        const shape = layout.seat[accessOf(seat, other)];
        return unpack(shape, pack(shape, other), { id: other.id }) as RoomSeat;
      });
    },
    self: known.find(({ id }) => id === seat.id),
    entities: known.filter(({ id }) => id !== seat.id),
    events,
    random: () => state.random(),
    send: (text) => runCommandString(state, seat, text),
  };
}

/** Steps what is predicted, runs the rules, and rounds whatever they changed. */
export function finishTick(state: State): void {
  const { layout, stepper } = state;
  const { avatar } = stepper.game.schema;
  for (const entity of state.store.all) if (entity.type !== avatar) stepper.stepEntity(entity, state.world);
  stepper.interact(state.store.all, state.world);
  state.rules.onTick?.(state);
  for (const entity of state.store.all) quantiseEntity(layout, entity);
  for (const seat of state.seats) quantise(layout.seat[OWNER], seat);
  quantise(layout.match, state.match);
}
