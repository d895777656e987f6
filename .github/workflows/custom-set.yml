name: Custom set

on:
  workflow_dispatch:
    inputs:
      preset:
        description: Set. trio is for three players
        type: choice
        options: [default, trio, quick, mini, large, lawn-cord, lawn]
      printer:
        description: Printer, by name (a1 mini) or bed size (220x220x250)
      clearance:
        description: Clearance in mm. Leave it empty unless you have printed the coupon
      material:
        description: Filament
        type: choice
        options: [pla, petg, asa] # printer.material
      nozzle:
        description: Nozzle in mm. Leave it empty for your printer's usual one
      player1:
        description: Player 1's team. plain, cat, dinosaur, fluted, gnome, monster, owl, robot, swirl, tree, unicorn, an initial or an emoji
      player2:
        description: Player 2's team, likewise
      player3:
        description: Player 3's team, in trio
      text:
        description: Name or text, with emoji. Type \n for a second line. The lawn sets have no face to put it on
      emblem:
        description: Emblem. x, o, heart, star, an emoji, one or two letters, or the path of a picture here. Upload one only to a private copy
        default: x
      language:
        description: Language of the guide and the rules card
        type: choice
        options: [en, de, es, fr] # card.language
      settings:
        description: Other settings, with spaces between, as in scale=0.98 fits.lid=0.1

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
      - if: ${{ !github.event.repository.private }}
        run: echo "::warning::This repository is public. Anyone can see its pictures, your answers and the set."
      - name: Find the project that this is a copy of, for the guide's links
        run: echo "TTT_MODELS_HOME=$(gh api "repos/$GITHUB_REPOSITORY" --jq '(.template_repository // .parent // .).full_name' | grep -xE '[[:alnum:]_.-]+/[[:alnum:]_.-]+')" >>"$GITHUB_ENV"
        env:
          GH_TOKEN: ${{ github.token }}
      - run: uv run bash .ci/custom-set
        env:
          PRESET: ${{ inputs.preset }}
          PRINTER: ${{ inputs.printer }}
          CLEARANCE: ${{ inputs.clearance }}
          MATERIAL: ${{ inputs.material }}
          NOZZLE: ${{ inputs.nozzle }}
          PLAYER1: ${{ inputs.player1 }}
          PLAYER2: ${{ inputs.player2 }}
          PLAYER3: ${{ inputs.player3 }}
          TEXT: ${{ inputs.text }}
          EMBLEM: ${{ inputs.emblem }}
          LANGUAGE_CODE: ${{ inputs.language }}
          SETTINGS: ${{ inputs.settings }}
      - uses: actions/upload-artifact@v7 # it is downloaded as a zip
        with:
          name: print-set
          path: out/custom
