# Publishes the students' site. First choose Settings ▸ Pages ▸ Source ▸ GitHub Actions.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v6
        with:
          node-version-file: .node-version
      - run: make site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site/students
      - id: deploy
        uses: actions/deploy-pages@v4
