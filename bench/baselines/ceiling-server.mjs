// Bare Apollo on Fastify. It takes the same request as a settlement, gives a reply of the same shape, and does nothing.
import { ApolloServer } from '@apollo/server';
import { ApolloServerPluginCacheControlDisabled } from '@apollo/server/plugin/disabled';
import fastifyApollo from '@as-integrations/fastify';
import fastify from 'fastify';

const payload = { replayed: false, payment: { id: 'pay_0' }, invoice: { status: 'PAID' }, userErrors: [] };
const apollo = new ApolloServer({
  typeDefs: `
    type Query { nothing: Boolean }
    type Mutation { settleInvoice(idempotencyKey: String!, input: SettleInvoiceInput!): Payload }
    input SettleInvoiceInput { invoiceId: ID! }
    type Payload { replayed: Boolean!, payment: Payment, invoice: Invoice, userErrors: [UserError!]! }
    type Payment { id: ID! }
    type Invoice { status: String! }
    type UserError { code: String! }`,
  resolvers: { Mutation: { settleInvoice: () => payload } },
  // Quittance turns this off too. Left on, it would lower the ceiling.
  plugins: [ApolloServerPluginCacheControlDisabled()],
});
await apollo.start();

const app = fastify();
await app.register(fastifyApollo(apollo));
console.log(`ready at ${await app.listen({ host: '127.0.0.1', port: 0 })}`);
