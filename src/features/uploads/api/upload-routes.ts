import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { checkIsStaff } from '../../../platform/access/roles';
import { readInTurn } from '../../../platform/graphql/with-reader';
import { sendError } from '../../../platform/http/errors';
import { holdUntilRead } from '../../../platform/http/memory';
import { Throttle } from '../../../platform/http/throttle';
import type { Services } from '../../../platform/services';
import { BadInputError } from '../../../platform/values/errors';
import { MAX_UPLOAD_MIB } from '../../../platform/values/sizes';
import { UnsupportedFileError } from '../file-types';
import { findUpload, StorageFullError, storeUpload } from '../store';

export const MAX_UPLOADS_PER_MINUTE = 60;
const ID = /^\w{1,64}$/;

export async function registerUploadRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const uploads = new Throttle(services.clock, MAX_UPLOADS_PER_MINUTE, 'Too many files are being uploaded.');

  /** Before the body is read. */
  async function admitUpload(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    await app.admit(request, reply);
    checkIsStaff(request.principal, 'WRITER', 'POST /uploads');
    uploads.count(request.principal.tenantId);
  }

  // In a scope of its own, where every body is bytes.
  await app.register((scope, _options, done) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, parsed) => parsed(null, body));
    scope.post<{ Body?: Buffer }>(
      '/uploads',
      { onRequest: admitUpload, bodyLimit: MAX_UPLOAD_MIB * 2 ** 20, config: { isBodyRaw: true } },
      async ({ principal, headers, body }, reply) => {
        if (!body?.length || /^multipart\//i.test(headers['content-type'] ?? '')) {
          return sendError(reply, 'BAD_REQUEST', "Send the file's bytes as the body, with no form around them.");
        }
        try {
          return { id: await storeUpload(services, principal.tenantId, body) };
        } catch (error) {
          if (!(error instanceof BadInputError)) throw error;
          return sendError(reply, 'BAD_REQUEST', error.message, statusOf(error));
        }
      },
    );
    done();
  });

  app.get<{ Params: { id: string } }>('/uploads/:id', { onRequest: app.admit }, async (request, reply) => {
    const { principal, params } = request;
    checkIsStaff(principal, 'READER', 'GET /uploads');
    const file = ID.test(params.id)
      ? await readInTurn(services, principal, (transaction) => findUpload(transaction, params.id))
      : undefined;
    if (!file) return sendError(reply, 'BAD_REQUEST', 'There is no such upload.', 404);
    holdUntilRead(reply, file.content);
    return reply.type(file.mediaType).header('content-disposition', 'attachment').send(file.content);
  });
}

function statusOf(refusal: BadInputError): number {
  if (refusal instanceof UnsupportedFileError) return 415;
  return refusal instanceof StorageFullError ? 413 : 400;
}
