import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';

export type Certificates = ReturnType<typeof makeCertificates>;

/** A new authority, and its certificate for `localhost` and 127.0.0.1: as PEM text, and as files until `remove`. */
export function makeCertificates(names = 'DNS:localhost,IP:127.0.0.1') {
  const directory = mkdtempSync('/tmp/quittance-certificates-');
  const request = (options: string) => {
    const command = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 ${options}`;
    execFileSync('openssl', command.split(' '), { cwd: directory, stdio: 'pipe' });
  };
  request('-subj /CN=test-authority -keyout ca.key -out ca.pem');
  request(
    '-subj /CN=test-server -keyout key.pem -out cert.pem -CA ca.pem -CAkey ca.key ' +
      `-addext basicConstraints=CA:FALSE -addext subjectAltName=${names}`,
  );
  const caFile = join(directory, 'ca.pem');
  const certFile = join(directory, 'cert.pem');
  const keyFile = join(directory, 'key.pem');
  return {
    caFile,
    certFile,
    keyFile,
    ca: readFileSync(caFile, 'utf8'),
    cert: readFileSync(certFile, 'utf8'),
    key: readFileSync(keyFile, 'utf8'),
    remove: () => rmSync(directory, { recursive: true }),
  };
}
