name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: Node ${{ matrix.node }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    # .ci/run installs Debian's packages, so the job runs in the Debian-based Node image.
    container:
      image: node:${{ matrix.node }}
      options: --init
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run

  image:
    name: Docker image
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - run: docker build --tag guessbot .
      - run: docker run --rm guessbot node index.js --version
