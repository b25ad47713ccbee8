services:
  quittance:
    build: .
    init: true
    restart: unless-stopped
    # The server takes up to 25 seconds to finish what is under way.
    stop_grace_period: 30s
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://quittance@postgres/quittance
      # Apart from the URL, where some of its characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, and keep it for later starts}
      # Passed on from the shell or from .env. Empty counts as unset.
      QUITTANCE_PUBLIC_URL: ${QUITTANCE_PUBLIC_URL:-}
      QUITTANCE_SECRET_KEY: ${QUITTANCE_SECRET_KEY:-}
      QUITTANCE_SPARE_SECRET_KEYS: ${QUITTANCE_SPARE_SECRET_KEYS:-}
      QUITTANCE_OIDC_ISSUER: ${QUITTANCE_OIDC_ISSUER:-}
      QUITTANCE_OIDC_CLIENT_ID: ${QUITTANCE_OIDC_CLIENT_ID:-}
      QUITTANCE_OIDC_CLIENT_SECRET: ${QUITTANCE_OIDC_CLIENT_SECRET:-}
      QUITTANCE_OIDC_NAME: ${QUITTANCE_OIDC_NAME:-}
      SMTP_URL: ${SMTP_URL:-}
      QUITTANCE_MAIL_FROM: ${QUITTANCE_MAIL_FROM:-}
      QUITTANCE_TRUSTED_PROXIES: ${QUITTANCE_TRUSTED_PROXIES:-}
      QUITTANCE_CORS_ORIGINS: ${QUITTANCE_CORS_ORIGINS:-}
      QUITTANCE_LOG_LEVEL: ${QUITTANCE_LOG_LEVEL:-}
      QUITTANCE_METRICS_TOKEN: ${QUITTANCE_METRICS_TOKEN:-}
      QUITTANCE_WEBHOOK_RETRY_SECONDS: ${QUITTANCE_WEBHOOK_RETRY_SECONDS:-}
      QUITTANCE_WEBHOOK_ALLOW_CIDRS: ${QUITTANCE_WEBHOOK_ALLOW_CIDRS:-}
      QUITTANCE_EXCHANGE_RATES_URL: ${QUITTANCE_EXCHANGE_RATES_URL:-}
      QUITTANCE_STRIPE_API_URL: ${QUITTANCE_STRIPE_API_URL:-}
      QUITTANCE_STRIPE_TIMEOUT_SECONDS: ${QUITTANCE_STRIPE_TIMEOUT_SECONDS:-}
    ports:
      - 127.0.0.1:4000:4000
    volumes:
      - backups:/backups

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    shm_size: 512mb
    environment:
      POSTGRES_USER: quittance
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, and keep it for later starts}
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=quittance]
      interval: 2s
      retries: 30
    volumes:
      - data:/var/lib/postgresql/data

volumes:
  data:
  backups:
