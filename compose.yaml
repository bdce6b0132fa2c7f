services:
  bot:
    build: .
    env_file: .env
    init: true
    restart: unless-stopped
    volumes:
      # The whole folder: it also holds SQLite's newest writes and the backups.
      - data:/app/data

volumes:
  data:
