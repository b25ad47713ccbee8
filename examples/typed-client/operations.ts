import { graphql } from './generated';

export const CreateCustomer = graphql(`
  mutation CreateCustomer($key: String!, $input: CreateCustomerInput!) {
    createCustomer(idempotencyKey: $key, input: $input) {
      customer {
        id
      }
      userErrors {
        code
        message
      }
    }
  }
`);

export const CreateInvoice = graphql(`
  mutation CreateInvoice($key: String!, $input: CreateInvoiceInput!) {
    createInvoice(idempotencyKey: $key, input: $input) {
      invoice {
        id
      }
      userErrors {
        code
        message
      }
    }
  }
`);

export const SendInvoice = graphql(`
  mutation SendInvoice($key: String!, $invoiceId: ID!) {
    sendInvoice(idempotencyKey: $key, input: { invoiceId: $invoiceId }) {
      invoice {
        number
      }
      userErrors {
        code
        message
      }
    }
  }
`);

export const SettleInvoice = graphql(`
  mutation SettleInvoice($key: String!, $input: SettleInvoiceInput!) {
    settleInvoice(idempotencyKey: $key, input: $input) {
      replayed
      payment {
        id
      }
      userErrors {
        code
        message
        conflictingId
      }
    }
  }
`);

export const PaymentsOf = graphql(`
  query PaymentsOf($customerId: ID!) {
    payments(customerId: $customerId) {
      nodes {
        id
        amount {
          amount
          currency
        }
      }
    }
  }
`);
