name: Tests

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest # it has Chrome and make
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v6
        with:
          node-version-file: .node-version
      - run: make lint
      - name: Upgrade to the newest releases
        if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
        run: .venv/bin/python -m pip install --upgrade --upgrade-strategy eager -e ".[dev]"
      - run: make test

  hosts:
    runs-on: ubuntu-latest
    container: python:3.15-bookworm # Debian, for its Firefox and WebKit
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version-file: .node-version
      - run: .ci/run
