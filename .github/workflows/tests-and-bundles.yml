# Runs the tests, and makes and starts a bundle, on each system. This file has never run.
name: Tests and bundles

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  TORCHFALL_INTERFACE: 127.0.0.1

defaults:
  run:
    shell: bash

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq xvfb xdotool openbox xclip tiled libgl1 libgl1-mesa-dri
      - run: python run.py test --numprocesses=auto --dist=loadfile

  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, starter: Torchfall.sh }
          - { os: windows-2022, starter: Torchfall.bat }
          - { os: macos-15, starter: Torchfall.command }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: mkdir dist && python run.py bundle --in dist
      - name: A bot plays a floor in it, and a mod passes its tests
        env:
          STARTER: ${{ matrix.starter }}
        run: |
          for folder in dist/torchfall-*/; do
            "$folder$STARTER" simulate --seed 1 --floors 1
            "$folder$STARTER" mod test ferret
          done
      - uses: actions/upload-artifact@v4
        with:
          name: torchfall-${{ runner.os }}
          path: |
            dist/*.zip
            dist/*.tar.xz
          compression-level: 0
