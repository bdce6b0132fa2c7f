services:
  bot:
    build: .
    env_file: .env
    init: true
    restart: unless-stopped
    # Docker has no restart delay to set, and Discord resets a token at 1,000 logins in a day.
    # So a start within two minutes of the last one waits.
    command:
      - sh
      - -c
      - |
        if find /tmp -maxdepth 1 -name started -mmin -2 | grep -q .; then
          echo 'Waiting before the next login'
          sleep 120
        fi
        touch /tmp/started
        exec node index.js
    volumes:
      # The whole folder: SQLite keeps its newest writes in a second file.
      - data:/app/data

volumes:
  data:
