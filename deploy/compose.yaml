# Use: docs/deploy.md.
services:
  rpbot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    init: true
    stop_grace_period: 90s
    environment:
      RPBOT_LANG: ${RPBOT_LANG:-ko}
    ports:
      - "127.0.0.1:8750:8750"
    volumes:
      - home:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  home:
    name: rpbot
