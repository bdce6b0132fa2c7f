services:
  bot:
    build: .
    env_file: .env
    init: true
    restart: unless-stopped
    volumes:
      # The whole folder: SQLite keeps its newest writes in a second file.
      - data:/app/data

volumes:
  data:
