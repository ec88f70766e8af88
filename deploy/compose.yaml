name: wordsite

x-wordsite: &wordsite
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://wordsite:${POSTGRES_PASSWORD:?set it in .env}@postgres/wordsite
    REDIS_URL: redis://redis
  # Whichever container starts first saves a backup here before it migrates.
  volumes:
    - backups:/var/lib/wordsite/backups
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web1: &web
    <<: *wordsite
    command: serve --host 0.0.0.0 --only web
  web2: *web
  workers:
    <<: *wordsite
    command: serve --only sweeps notices slow
  beat:
    <<: *wordsite
    command: serve --only beat
  backups:
    <<: *wordsite
    command: nightly_backup /var/lib/wordsite/backups --repeat
    init: true

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      WORDSITE_URL: ${WORDSITE_URL:?set it in .env}
      WORDSITE_UPSTREAMS: web1:8000 web2:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: wordsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U wordsite
      interval: 3s
    volumes:
      - database:/var/lib/postgresql/data

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in Redis needs to survive: sweeps find all unfinished work in the database.
    command: ["redis-server", "--save", ""]

volumes:
  backups:
  certificates:
  database:
