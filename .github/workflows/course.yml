# The README's commands on three systems. Run it by hand, with `publish`, to put the book on Pages.
name: Course

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
    inputs:
      publish:
        description: Publish the book on GitHub Pages
        type: boolean
        default: false

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - run: cargo run -p v4-reader
      - run: cargo run -p v4-reader -- --scenario split --trace
      - name: A broken draft fails, and says why
        run: |
          cargo build -p v4-reader --example single_read
          cargo run -p v4-reader --example single_read || status=$?
          test "${status:-0}" = 1
      - name: The lens explains a hang
        run: |
          cargo lens lost_wakeup --json target/hang.json || true
          grep lost-waker target/hang.json
      - run: cargo run -p rosetta
      # `cargo book` and `cargo class` run until they are stopped. These do their work, and end.
      - run: cargo book check
      - run: cargo class init && cargo class list
      - run: cargo class verify
      - run: cargo test --workspace

  publish:
    if: inputs.publish
    needs: readme
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - id: pages
        uses: actions/configure-pages@v5
      - run: cargo book build
        env:
          MDBOOK_OUTPUT__HTML__SITE_URL: ${{ steps.pages.outputs.base_path }}/
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/book
      - id: deploy
        uses: actions/deploy-pages@v4
