# docker compose up -d
#   One server on Redis, at http://localhost:8000.
# ROLLWIRE_DOMAIN=table.example.org docker compose --profile https up -d
#   Also Caddy, which gets a certificate for that name and shares sockets between two more workers.

x-server: &server
  build: .
  restart: unless-stopped
  stop_grace_period: 15s
  # The backups. Workers share them, so the host page lists the same ones whichever answers.
  volumes:
    - backups:/data
  depends_on:
    redis:
      condition: service_healthy

x-environment: &environment
  ROLLWIRE_REDIS: redis://redis:6379
  ROLLWIRE_HOST_KEY: ${ROLLWIRE_HOST_KEY:-}
  ROLLWIRE_RATE_LIMIT: ${ROLLWIRE_RATE_LIMIT:-}

x-worker: &worker
  <<: *server
  profiles: [https]
  environment:
    <<: *environment
    ROLLWIRE_PUBLIC_URL: https://${ROLLWIRE_DOMAIN:-localhost}
    ROLLWIRE_PROXIES: "1"

services:
  redis:
    image: redis:7-alpine
    user: redis
    command: >-
      redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    restart: unless-stopped
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep PONG]
      interval: 5s
      start_period: 5m

  rollwire:
    <<: *server
    environment:
      <<: *environment
      ROLLWIRE_PUBLIC_URL: ${ROLLWIRE_PUBLIC_URL:-http://localhost:8000}
    ports:
      - ${ROLLWIRE_PUBLISH:-127.0.0.1:8000}:8000

  worker-1: *worker
  worker-2: *worker

  caddy:
    image: caddy:2-alpine
    profiles: [https]
    restart: unless-stopped
    depends_on: [worker-1, worker-2]
    environment:
      ROLLWIRE_DOMAIN: ${ROLLWIRE_DOMAIN:-localhost}
      ROLLWIRE_WORKERS: worker-1:8000 worker-2:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data

volumes:
  redis:
  backups:
  caddy:
