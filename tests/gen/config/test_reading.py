"""Configs as people type and save them."""

import pytest

from support import resolved
from ttt_gen.config import dump
from ttt_models.errors import UserError

CLEAN = """\
# Für mich
scale: 1.1
cones:
  diameters: [20.5, 26.5, 32]
lid:
  text: "Zoë"
colors:
  case: "#ff0000"
  player1: "#000000"
printer:
  bed: [220, 220, 250]
  layer_height: 0.16
  clearance: 0.25
"""


@pytest.fixture
def read(tmp_path):
    def settings(content):
        path = tmp_path / "mé set.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return resolved(str(path)).settings

    return settings


def test_the_clean_file_means_what_it_says(read):
    settings = read(CLEAN)
    assert settings.values["cones.diameters"] == (20.5, 26.5, 32)
    assert (settings.values["lid.text"], settings.clearance, settings.colors["player1"]) == ("Zoë", 0.25, "#000000")


@pytest.mark.parametrize("content", ["", "\n# nothing\n", "---\n", "{}", "printer:\nfits:\n"])
def test_an_empty_file_is_the_default_set(read, content):
    assert read(content) == resolved().settings


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(read, encoding, ending):
    assert read(CLEAN.replace("\n", ending).encode(encoding)) == read(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n  ", "\n\t"),
        ("\n  ", "\n\u00a0\u00a0"),
        ("\n  clearance", "\n\tclearance"),
        (": ", ":\u00a0"),
        (": ", ":\t"),
        ("clearance: ", "clearance:"),
        ("printer:", "Printer:"),
        ("layer_height", "Layer-Height"),
        ("colors", "colours"),
        ("# Für mich", "```yaml"),
        *(("0.25", typed) for typed in ("0,25", ".25", "0.25mm", "0,25 MM", "'0.25'", "2.5e-1", "0.25 # mine")),
        ("1.1", "110%"),
        *(
            ("[220, 220, 250]", typed)
            for typed in ("220x220x250", "220 \u00d7 220 \u00d7 250 mm", "22 x 22 x 25 cm", "[220,220,250]")
        ),
        *(
            ("[20.5, 26.5, 32]", typed)
            for typed in ("20,5; 26,5; 32", "20.5 26.5 32", "[20.5mm, 26.5mm, 32mm]", "\n  - 20,5\n  - 26,5\n  - 32")
        ),
        *(('"#ff0000"', typed) for typed in ("#ff0000", "rgb(255, 0, 0)", "#F00", "FF0000", "#ff0000  # bright")),
        ('"#000000"', "000000"),
        *(('"Zoë"', typed) for typed in ("Zoë", "Zoe\u0308", "\u201cZoë\u201d", "Zoë  # her name")),
        ('lid:\n  text: "Zoë"', "lid.text: Zoë"),
    ],
)
def test_other_ways_of_typing_the_same_thing(read, clean, typed):
    assert read(CLEAN.replace(clean, typed)) == read(CLEAN)


@pytest.mark.parametrize(("diameters", "counts"), [("20, 26", (3, 2)), ("14, 20, 26, 32", (3, 3, 3, 2))])
def test_counts_follow_the_number_of_sizes(diameters, counts):
    assert resolved(None, f"cones.diameters={diameters}").settings.values["cones.counts"] == counts


def test_flags_are_read_like_files(read):
    flags = ("Scale=1,1", "cones.diameters=20,5;26,5;32", "lid.text=Zoë", "colours.case=#f00", "colors.player1=#000")
    assert resolved(None, *flags, "printer.layer-height=.16", "printer={clearance: 0.25mm}").settings == read(CLEAN)


@pytest.mark.parametrize(
    "text",
    ["no", "007", "null", "a: b", "[x] #1", 'it\'s "so"', "<b>&{{7*7}}", "\u201cHi\u201d", "$(id) \\t", "case: #fff"],
)
def test_lid_text_survives_flags_and_being_written_out(read, text):
    settings = resolved(None, f"lid.text={text}").settings
    assert settings.values["lid.text"] == text
    assert read(dump.to_yaml(settings.values, "")) == settings


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("\u201cBob\u201d and \u201cAl\u201d", "\u201cBob\u201d and \u201cAl\u201d"),
        ("|\n    Est:2026", "Est:2026"),
        ("|-\n    Bob:Al\n    case: #fff", "Bob:Al\ncase: #fff"),
        ("Game night\n    Est:2026", "Game night Est:2026"),
        ('"a, case: #fff b"', "a, case: #fff b"),
    ],
)
def test_mending_a_file_leaves_the_users_text_alone(read, typed, text):
    settings = read(f"lid:\n  text: {typed}\n  inlay:Yes\nprinter:\n  material:PETG\n")
    assert (settings.values["lid.text"], settings.values["lid.inlay"], settings.material.name) == (text, True, "PETG")
    assert read(dump.to_yaml(settings.values, "")) == settings


BOMB = "a: &a [1,1,1,1,1,1,1,1,1]\n" + "".join(
    f"{b}: &{b} [{','.join(['*' + a] * 9)}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cones: {diameters: [20,5, 26,5]}", r"ambiguous.*\[20.5, 26.5\]"),
        ("cones: {diameters: [20,5,26,5,32,5]}", "decimal comma"),
        ("fits: {lid: 0,1}", "decimal comma"),
        ("scale: .nan", "not a number"),
        ("scale: NaN", "not a number"),
        ("scale: 1e999", "out of range"),
        ("scale: true", "not a number"),
        ("scale:", "has no value"),
        ("scale: [1]", "one value"),
        ("cones: {counts: [3, 2.5, 2]}", "not a whole number"),
        ("cones: 3", "section"),
        ("printer: {bed: 220x220}", "needs its height too"),
        ("printer: {exclude: [[1, 2]]}", "corners|numbers|areas"),
        ("colors: {case: blurple}", "not a colour"),
        ("lid:\n  text: Team #1", "quotes"),
        ('lid: {text: "a\\nb\\nc"}', "two lines"),
        ("cones: {tactile: maybe}", "not true or false"),
        ("printer: {material: nylon}", "pla or petg or asa"),
        ("printer: {material: resin}", "sized for filament.*`quick`, which has none"),
        ("card: {paper: square}", "Use a4 or letter.$"),
        ("version: 2\nnovelty: 1", r"^\S* ?\S*:1: version: version 2 is newer.*Upgrade"),
        ("set: chess", "tic-tac-three or lawn"),
        ("- 1\n- 2", "not a config"),
        ("scale: 1\n---\nscale: 2", "second document"),
        ("cones:\n  diameters: [20, 26\nscale: 1", ":2: this is not valid YAML"),
        ("scale: !!python/object/apply:os.getcwd []", "tag"),
        ("scale: &a [*a]", "alias"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        ("#" * (2**17 + 1), "over 128 KiB"),
        ("scale: " + "[" * 30000, "nested more than 8"),
        ("a: [[[[[[[[[1]]]]]]]]]", "nested more than 8"),
        (BOMB, "aliases expanded"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_cause(read, content, message):
    with pytest.raises(UserError, match=message):
        read(content)


def test_problems_are_reported_together_with_file_line_key_and_fix(read):
    with pytest.raises(UserError) as refusal:
        read("scale: 1\nprinter:\n  clearence: 0.2\n  nozzle: wide\nScale: 2\nfits: {lid: 9}\nclearance: 0.3\n")
    assert [line.split("set.yaml:")[1] for line in str(refusal.value).splitlines()[1:]] == [
        "3: printer.clearence: unknown key. Did you mean clearance?",
        "4: printer.nozzle: 'wide' is not a number. Write it like 0.4.",
        "5: scale: duplicate key, first set on line 1. Keep only one.",
        "6: fits.lid: 9 is out of range (-0.3 to 0.5 mm). The nearest allowed is 0.5.",
        "7: clearance: unknown key. Did you mean printer.clearance?",
    ]


@pytest.mark.parametrize("name", ["铰慈绘锅", "Ñ", "°±²", "Игра"])
def test_utf_8_is_never_taken_for_a_code_page(read, name):
    assert read(f'printer:\n  name: "{name}"\n').values["printer.name"] == name


@pytest.mark.parametrize("page", ["cp1250", "cp1252", "mac-roman"])
def test_a_code_page_may_have_accents_in_comments_but_never_in_what_is_engraved(read, page):
    assert read(CLEAN.replace("Zoë", "Zoe").encode(page)) == read(CLEAN.replace("Zoë", "Zoe"))
    with pytest.raises(UserError, match=r":6: 'Zo\?' has letters that are not Unicode.*UTF-8"):
        read(CLEAN.encode(page))


def test_other_words_for_a_bed_s_shape(read):
    assert [read(f"printer.bed_shape: {word}").bed.round for word in ("Square", "circular")] == [False, True]


@pytest.mark.parametrize(
    ("typed", "code", "name"),
    [
        ("Pink", "#ffc0cb", "pink"),
        ("purple", "#800080", "purple"),
        ("Sky-Blue", "#87ceeb", "sky blue"),
        *(
            (code, code, name)
            for code, name in {
                "#ffc0cb": "pink",
                "#ff69b4": "pink",
                "#800080": "purple",
                "#8b4513": "brown",
                "#008080": "teal",
                "#000080": "dark blue",
                "#1f4296": "blue",
                "#f28c18": "orange",
                "#ffd700": "yellow",
                "#00ff00": "green",
                "#c0c0c0": "light grey",
                "#ebe6da": "off-white",
            }.items()
        ),
    ],
)
def test_a_colour_keeps_its_owner_s_word_or_gets_a_plain_one(read, typed, code, name):
    settings = read(dump.to_yaml(resolved(None, f"colors.case={typed}").settings.values, ""))
    assert (settings.colors["case"], settings.color_names["case"]) == (code, name)
