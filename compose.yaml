# Untested: no container engine has run this. Settings go in .env: see docs/hosting.md.
name: turnkeeper

x-turnkeeper: &turnkeeper
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://turnkeeper:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/turnkeeper
    REDIS_URL: redis://redis:6379/0
    # A proxy on the host reaches the published port from the network's gateway.
    TURNKEEPER_PROXIES: 172.29.87.1
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *turnkeeper
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 60s
  worker:
    <<: *turnkeeper
    command: [worker]
  beat:
    <<: *turnkeeper
    command: [beat]
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: turnkeeper
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, turnkeeper]
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.87.0/24
          gateway: 172.29.87.1

volumes:
  data:
  postgres:
