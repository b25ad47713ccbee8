import type { Transaction } from '../../platform/database/transaction';
import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { API_KEY, livemodeOf, modeName } from './api-key';
import { ConfigureStripeInput } from './api/stripe.types';
import { SIGNING_SECRET } from './signing-secret';
import { StripeSettings } from './stripe-settings.entity';

export const WEBHOOK_PATH = '/stripe';

export function webhookUrl(publicUrl: string, tenantId: string): string {
  return `${publicUrl}${WEBHOOK_PATH}/${tenantId}`;
}

export function findSettings(transaction: Transaction): Promise<StripeSettings | undefined> {
  return transaction.findOwn(StripeSettings);
}

/** Its result is empty, so that the secrets stay out of the stored outcome. */
export const configureStripe: Operation<ConfigureStripeInput, object> = {
  name: 'configureStripe',
  input: ConfigureStripeInput,
  returns: {},

  check({ apiKey, livemode }) {
    if (apiKey && livemodeOf(apiKey) !== livemode) {
      const message = `This API key is for ${modeName(!livemode)}, but the mode is set to ${modeName(livemode)}.`;
      throw new Refusal('INVALID_INPUT', ['apiKey'], message);
    }
  },

  async decide(books, input) {
    const { signingSecret, livemode, apiKey } = input;
    const stored = await findSettings(books.transaction);
    refuseWhatCannotBeKept(stored, input);
    const sealedKey = apiKey && books.keyring.seal(API_KEY, books.tenant.id, apiKey.trim());
    const sealedSecret = signingSecret && books.keyring.seal(SIGNING_SECRET, books.tenant.id, signingSecret.trim());

    const unset = { signingSecret: '', livemode, configuredAt: books.now, apiKey: null, apiKeyRefusedAt: null };
    const settings = stored ?? books.insert(StripeSettings, unset);
    if (sealedSecret) books.update(settings, { signingSecret: sealedSecret, livemode, configuredAt: books.now });
    if (sealedKey !== undefined) books.update(settings, { apiKey: sealedKey, apiKeyRefusedAt: null });
    books.emit('stripe.configured', { id: books.tenant.id, livemode, hasApiKey: settings.apiKey !== null });
    return {};
  },
};

/** The secret and the key each belong to one mode. */
function refuseWhatCannotBeKept(stored: StripeSettings | undefined, input: ConfigureStripeInput): void {
  const mode = modeName(input.livemode);
  const changesMode = stored?.livemode !== input.livemode;
  if (input.signingSecret === undefined && (changesMode || !stored.signingSecret)) {
    throw new Refusal('INVALID_INPUT', ['signingSecret'], `No signing secret is stored for ${mode}, so give one.`);
  }
  if (input.apiKey === undefined && changesMode && stored?.apiKey) {
    const message = `The stored API key is not for ${mode}. Give one that is, or remove it.`;
    throw new Refusal('INVALID_INPUT', ['apiKey'], message);
  }
}
