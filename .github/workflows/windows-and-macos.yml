name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  headless-tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
      - run: python -m pip install --only-binary opencv-python,numba,llvmlite --editable ".[dev]"
      - run: python -m pytest -q

  build-zip:
    if: github.event_name == 'release' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: scripts/windows-zip sweepbot-windows.zip
      - uses: actions/upload-artifact@v4
        with:
          name: sweepbot-windows
          path: sweepbot-windows.zip
          compression-level: 0
          if-no-files-found: error

  # The zip is built under Wine, so real Windows tries it before anyone downloads it.
  try-zip:
    needs: build-zip
    runs-on: windows-latest
    timeout-minutes: 15
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: sweepbot-windows
      - run: 7z x sweepbot-windows.zip -ounzipped
      - name: Solve a screenshot, with nothing to compile
        run: |
          unzipped/sweepbot/sweepbot.exe solve fixtures/winemine/default/playing.png 2>&1 | tee said
          if grep -q Compiling said; then exit 1; fi

  publish-zip:
    if: github.event_name == 'release'
    needs: try-zip
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: sweepbot-windows
      - run: gh release upload "$TAG" sweepbot-windows.zip --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
