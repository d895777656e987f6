name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    # A private copy is for the Custom set form, and its minutes are few. Set its variable RUN_CI to true to run this too.
    if: ${{ !github.event.repository.private || vars.RUN_CI == 'true' }}
    runs-on: ubuntu-latest
    container: debian:bookworm # for Debian's PrusaSlicer, Chromium and CalculiX
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: bash .ci/run

  build:
    if: ${{ !github.event.repository.private || vars.RUN_CI == 'true' }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install uv
      - run: uv run ttt-models build
      - run: uv run ttt-models check out/default

  package:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [check, build]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: sudo apt-get update && sudo apt-get install -y libgl1 && pip install uv
      - name: Fetch the last release, if there is one
        run: gh release download --dir out/previous --pattern '*.zip' || echo "There is no release to compare with"
        env:
          GH_TOKEN: ${{ github.token }}
      - name: Release each preset
        run: |
          release() {
            local stem=$1 previous=()
            shift
            for zip in out/previous/"$stem"-[0-9]*.zip; do
              [[ ! -f $zip ]] || previous=(--previous "$zip")
            done
            uv run ttt-models release --out out/release --tag "$GITHUB_REF_NAME" "${previous[@]}" "$@"
          }
          release tic-tac-three default
          release tic-tac-three-trio trio --label trio
          release tic-tac-three-quick quick --label quick
          release tic-tac-three-mini mini --label mini
          release tic-tac-three-large large --label large
          release giant-tic-tac-toe lawn
          release giant-tic-tac-toe-cord lawn-cord --label cord
      - run: uv run ttt-models site --out out/site
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: out/release
      - uses: actions/upload-pages-artifact@v5
        with:
          path: out/site

  publish:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" ./*.zip SHA256SUMS --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
