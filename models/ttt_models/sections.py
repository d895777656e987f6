"""The sections of a config as typed dictionaries, so that an editor can offer their keys."""

from collections.abc import Sequence
from os import PathLike
from typing import Literal, TypedDict

Length = float | str  # millimetres, or text with a unit, such as "3 ft"


class Cones(TypedDict, total=False):
    diameters: Sequence[Length]
    counts: Sequence[int]
    tactile: bool


class Teams(TypedDict, total=False):
    player1: str
    player2: str
    player3: str


class Case(TypedDict, total=False):
    cover: bool


class Lid(TypedDict, total=False):
    emblem: str
    text: str
    turn: Literal[0, 90, 180, 270]
    inlay: bool


class Colors(TypedDict, total=False):
    case: str
    grid: str
    player1: str
    player2: str
    player3: str
    faces: str
    ground: str


class Card(TypedDict, total=False):
    rules: Literal["placing", "moving"]
    paper: Literal["a4", "letter"]
    language: str


class Guide(TypedDict, total=False):
    language: str


class Own(TypedDict, total=False):
    part: str
    file: str | PathLike[str]
    player: Literal[1, 2, 3]
    color: str
    copies: int


class Listing(TypedDict, total=False):
    title: str
    author: str
    category: str


class Printer(TypedDict, total=False):
    name: str
    bed: Sequence[Length] | str
    bed_shape: Literal["rect", "round"]
    origin: Sequence[Length] | None
    exclude: Sequence[Sequence[Sequence[Length]]]
    nozzle: Length
    layer_height: Length
    first_layer_height: Length
    material: str
    speed: Literal["standard", "fast"]
    color_change: Literal["unknown", "automatic", "manual"]
    clearance: Length
    xy_compensation: Sequence[Length] | None


class Fits(TypedDict, total=False):
    nest: Length
    holder: Length
    lid: Length
    latch: Length
    x: Length


class Lawn(TypedDict, total=False):
    size: Length
    grid: Literal["printed", "cord"]
    cord: Length
