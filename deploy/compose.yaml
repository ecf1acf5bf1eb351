# Each role in a container of its own, for nginx on the host. See docs/deploying.md.
name: chaikhana

x-node: &node
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  init: true
  ulimits: { nofile: 65536 }
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_healthy }
  environment:
    DATABASE_URL: postgresql://chaikhana:${POSTGRES_PASSWORD:?}@postgres/chaikhana
    REDIS_URL: redis://valkey:6379/0
    CHAIKHANA_SECRET_KEY: ${CHAIKHANA_SECRET_KEY:?}
    CHAIKHANA_PUBLIC_URL: ${CHAIKHANA_PUBLIC_URL:?}
    CHAIKHANA_SMTP_URL: ${CHAIKHANA_SMTP_URL:-}
    CHAIKHANA_METRICS_TOKEN: ${CHAIKHANA_METRICS_TOKEN:-}
    CHAIKHANA_LOG: json
    # The host, as the containers see it.
    CHAIKHANA_PROXIES: 172.30.77.1
    CHAIKHANA_PROXY_CHECK: ${CHAIKHANA_PROXY_CHECK:-}

services:
  web:
    <<: *node
    command: serve --role web --host 0.0.0.0
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://localhost:8000/readyz')"]
  worker:
    <<: *node
    command: serve --role worker
  beat:
    <<: *node
    command: serve --role beat
  postgres:
    image: postgres:18
    restart: unless-stopped
    # The log would otherwise quote statements, which hold hands and secrets.
    command: -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment: { POSTGRES_USER: chaikhana, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?}" }
    volumes: ["database:/var/lib/postgresql"]
    healthcheck: { test: [CMD, pg_isready, -h, localhost, -U, chaikhana], interval: 2s, retries: 30 }
  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    command: [valkey-server, --save, ""]
    healthcheck: { test: [CMD, valkey-cli, ping], interval: 2s }

networks:
  default:
    ipam: { config: [{ subnet: 172.30.77.0/24, gateway: 172.30.77.1 }] }

volumes:
  database:
