/** Every test server starts with this, so that none can reach Stripe. `fetch` refuses the port without connecting. */
export const NO_STRIPE = { QUITTANCE_STRIPE_API_URL: 'http://127.0.0.1:9' };
