import { Command, Option } from 'commander';
import { anyoneHasSmtp } from '../../features/email/smtp-presence';
import { resetCodes } from '../../features/people/codes/manage-codes';
import { emailIn } from '../../features/people/email-address';
import { inviteUser } from '../../features/people/invite-user';
import { makeLink } from '../../features/people/links/links';
import { makeResetLink } from '../../features/people/passwords/request-reset';
import { submitAs } from '../../features/people/submit-as';
import { User } from '../../features/people/user.entity';
import { listTenants, requireTenant } from '../../features/tenants/administration';
import { type Principal, type Role, serverTask } from '../../platform/access/principal';
import type { Services } from '../../platform/services';
import { BadInputError } from '../../platform/values/errors';
import { withServices } from '../services';

const TENANT_OPTION = ['--tenant <id>', "the tenant's id, from `tenant list`, if there are several"] as const;
const EMAIL_OPTION = ['--email <address>', 'the address that they sign in with'] as const;
const ROLES: Role[] = ['ADMIN', 'WRITER', 'READER'];

interface Options {
  tenant?: string;
  email: string;
  json?: boolean;
}

export const userCommand = new Command('user').description('manage the people who sign in');

userCommand
  .command('list')
  .description("list a tenant's people")
  .option(...TENANT_OPTION)
  .option('--json', 'print an array of objects')
  .action(list);

userCommand
  .command('invite')
  .description('invite someone, and print their link')
  .option(...TENANT_OPTION)
  .requiredOption(...EMAIL_OPTION)
  .addOption(new Option('--role <role>', ROLES.join(', ')).default('ADMIN').argParser(parseRole))
  .option('--json', 'print {"tenantId", "userId", "url"}')
  .action(invite);

userCommand
  .command('reset-password')
  .description('print a link with which someone chooses a new password')
  .option(...TENANT_OPTION)
  .requiredOption(...EMAIL_OPTION)
  .option('--json', 'print {"tenantId", "userId", "url"}')
  .action(resetPassword);

userCommand
  .command('reset-codes')
  .description("remove someone's one-time codes, and sign them out")
  .option(...TENANT_OPTION)
  .requiredOption(...EMAIL_OPTION)
  .action(removeCodes);

function list(options: Omit<Options, 'email'>): Promise<void> {
  return asOperator(options, async ({ database }, { tenantId }) => {
    const users = await database.run('read', tenantId, (transaction) =>
      transaction.select(User).orderBy('item.id').getMany(),
    );
    const rows = users.map(({ id, email, name, role, status, hasCodes }) => ({
      id,
      email,
      name,
      role,
      status,
      hasCodes,
    }));
    if (options.json) console.log(JSON.stringify(rows));
    else if (rows.length === 0) console.log('Nobody is invited. `quittance user invite` invites someone.');
    else console.table(Object.fromEntries(rows.map(({ id, ...columns }) => [id, columns])));
  });
}

function invite(options: Options & { role: Role }): Promise<void> {
  const email = emailIn(options.email);
  return asOperator(options, async (services, operator) => {
    const { url, secretHash } = makeLink(services.publicUrl, operator.tenantId, 'INVITATION');
    const input = { email, role: options.role, secretHash, isEmailed: await anyoneHasSmtp(services) };
    const { user } = await submitAs(services, operator, inviteUser, input);
    printLink(options, user, url, 'seven days');
  });
}

function resetPassword(options: Options): Promise<void> {
  return asOperator(options, async (services, operator) => {
    const user = await userAt(services, operator, options.email);
    const { url, secretHash } = makeLink(services.publicUrl, operator.tenantId, 'RESET');
    await submitAs(services, operator, makeResetLink, { userId: user.id, delivery: secretHash });
    printLink(options, user, url, 'an hour');
  });
}

function removeCodes(options: Options): Promise<void> {
  return asOperator(options, async (services, operator) => {
    const { id: userId, email, hasCodes } = await userAt(services, operator, options.email);
    await submitAs(services, operator, resetCodes, { userId });
    console.log(
      hasCodes
        ? `${email} is signed out, and needs no code until they set codes up again.`
        : `${email} has no codes. Nothing was changed.`,
    );
  });
}

function printLink({ json }: Options, { tenantId, id, email }: User, url: string, lifetime: string): void {
  console.log(
    json
      ? JSON.stringify({ tenantId, userId: id, url })
      : `Give this link to ${email}. It works once, for ${lifetime}:\n\n  ${url}`,
  );
}

function parseRole(text: string): Role {
  const role = ROLES.find((each) => each === text.trim().toUpperCase());
  if (!role) throw new BadInputError(`--role must be one of ${ROLES.join(', ')}.`);
  return role;
}

async function userAt({ database }: Services, { tenantId }: Principal, address: string): Promise<User> {
  const email = emailIn(address);
  const [user] = await database.run('read', tenantId, (transaction) => transaction.findAll(User, 'email', [email]));
  if (!user) throw new BadInputError(`${tenantId} has nobody at ${email}. \`quittance user list\` shows its people.`);
  return user;
}

function asOperator(
  { tenant }: Pick<Options, 'tenant'>,
  work: (services: Services, operator: Principal) => Promise<void>,
): Promise<void> {
  return withServices(async (services) =>
    work(services, serverTask(await chosenTenant(services, tenant?.trim()), 'operator')),
  );
}

async function chosenTenant({ database }: Services, tenantId: string | undefined): Promise<string> {
  if (tenantId !== undefined) return requireTenant(database, tenantId).then(() => tenantId);
  const [only, another] = await listTenants(database);
  if (!only || another) throw new BadInputError('Give --tenant. `quittance tenant list` shows their ids.');
  return only.id;
}
