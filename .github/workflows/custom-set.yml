name: Custom set

on:
  workflow_dispatch:
    inputs:
      preset:
        description: Set
        type: choice
        options: [default, quick, mini, large, lawn-cord, lawn]
      printer:
        description: Printer, by name (a1 mini) or bed size (220x220x250)
      clearance:
        description: Clearance in mm. Leave it empty unless you have printed the coupon
      text:
        description: Text on the cover. Type \n for a second line
      emblem:
        description: Emblem. x, o, heart, star, or the path of an SVG file in this repository
        default: x
      language:
        description: Language of the rules card
        type: choice
        options: [en, de, es, fr]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: sudo apt-get update && sudo apt-get install -y libgl1 && pip install uv
      - run: uv run bash .ci/custom-set
        env:
          PRESET: ${{ inputs.preset }}
          PRINTER: ${{ inputs.printer }}
          CLEARANCE: ${{ inputs.clearance }}
          TEXT: ${{ inputs.text }}
          EMBLEM: ${{ inputs.emblem }}
          CARD_LANGUAGE: ${{ inputs.language }}
      - uses: actions/upload-artifact@v7 # it is downloaded as a zip
        with:
          name: print-set
          path: out/custom
