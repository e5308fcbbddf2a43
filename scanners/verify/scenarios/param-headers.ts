import { at, itemsOf, type JsonObject, objectOf, stringsOf } from '../../../model/reply.ts';
import { mirroredParams } from '../../../model/scenario.ts';
import type { Json } from '../../../model/vocabulary.ts';
import { base64HeaderValue } from '../../wire/messages.ts';
import { type Scenario, witnessIntent } from '../intents.ts';
import { upToLast, witnessedFlow } from '../rounds.ts';

function otherThan(value: Json): string {
  if (typeof value === 'string') return base64HeaderValue(`${value}x`);
  return String(typeof value === 'number' ? value + 1 : !value);
}

export const paramHeaders: Scenario<'paramHeaders'> = {
  intents: ({ call, ...entry }) => ({
    ...witnessIntent(entry),
    valid: { what: call, purpose: 'Call with the right Mcp-Param headers' },
    ask: { what: call, purpose: 'Where it needs input, call to get a fresh request' },
    absent: { what: call, purpose: 'Leave each header out' },
    wrong: { what: call, purpose: 'Give each header another value than the body' },
    base64: { what: call, purpose: 'Give the headers in their Base64 form' },
    null: { what: call, purpose: 'Make an argument null, where it may be, and send no header for it' },
  }),

  async run(stage, entry) {
    if (!stage.run.isHttp || !(await stage.witnessIsQuiet(entry))) return;
    const schema = stage.run.schemaOf(entry.call.tool);
    const argumentsOf = (unique?: string): JsonObject =>
      objectOf(stage.request('valid', { unique })[1].arguments) ?? {};
    const mirrored = mirroredParams(schema).filter(({ path }) => at(argumentsOf(), ...path) != null);
    if (mirrored.length === 0) return stage.stop('The call has no argument that its tool marks with x-mcp-header.');
    const valid = await witnessedFlow(stage, entry, 'valid');
    if (valid.step.ending !== 'complete') return;

    for (const { header, path } of mirrored) {
      for (const role of ['absent', 'wrong']) {
        const sending = await upToLast(stage, 'ask', entry.answers, valid.rounds);
        if (!sending) return;
        const value = role === 'absent' ? null : otherThan(at(argumentsOf(sending.unique), ...path) ?? '');
        await stage.witnessed(entry, () => stage.send(role, { ...sending, headers: { [header]: value } }));
      }
    }

    const unique = crypto.randomUUID();
    const encoded = mirrored.map(({ header, path }) => [
      header,
      base64HeaderValue(String(at(argumentsOf(unique), ...path))),
    ]);
    await stage.send('base64', {
      unique,
      capabilities: valid.sending.capabilities,
      headers: Object.fromEntries(encoded),
    });

    const [nullable] =
      mirrored.find(({ path }) => path.length === 1 && allowsNull(at(schema, 'properties', ...path)))?.path ?? [];
    if (!nullable) return;
    const params = { arguments: { ...argumentsOf(), [nullable]: null } };
    await stage.send('null', { params, capabilities: valid.sending.capabilities });
  },
};

function allowsNull(schema: Json | undefined): boolean {
  const choices = [schema, ...itemsOf(at(schema, 'anyOf'))];
  return choices.some((choice) => stringsOf([at(choice, 'type') ?? null].flat()).includes('null'));
}
