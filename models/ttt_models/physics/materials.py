"""Filaments. To add one, give it an entry here, and run `python -m tools.reference` for the manual and the form."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Material:
    name: str
    density: float  # g/cm3
    soft: float  # MPa: the modulus of a soft brand, along the layers. Hold is judged with this
    stiff: float  # and of a stiff one. Every force that a hand must give is judged with this
    strength: float  # MPa, of a weak brand, along the layers
    strain_along: float  # per cent that a spring may bend to, along its layers
    strain_across: float  # and across them
    adhesion: float = 0.0  # MPa: its strength across the layers. A stored set may not give it
    sheets: tuple[str, ...] = ()  # data sheets: of `density`, `soft` and `adhesion`; of `stiff`; of `strength`


MATERIALS = {
    "pla": Material(
        name="PLA",
        density=1.24,
        soft=2300,
        stiff=3430,
        strength=35,
        strain_along=1.0,
        strain_across=0.4,
        adhesion=17,
        sheets=("Prusament PLA 1.1", "PolyLite PLA 5.4", "Bambu PLA Basic 3.0"),
    ),
    "petg": Material(
        name="PETG",
        density=1.27,
        soft=1500,
        stiff=2310,
        strength=34,
        strain_along=1.7,
        strain_across=0.65,
        adhesion=18,
        sheets=("Prusament PETG 1.1", "Polymaker PETG 3.0", "Bambu PETG HF 1.0"),
    ),
    "asa": Material(
        name="ASA",
        density=1.07,
        soft=1600,
        stiff=2450,
        strength=37,
        strain_along=1.1,
        strain_across=0.37,
        adhesion=11,
        sheets=("Prusament ASA 1.1", "Bambu ASA 3.0", "Bambu ASA 3.0"),
    ),
}


def peel(material: Material) -> float:
    """The share of its strength that a plate keeps where a post stands on it, and its layers are pulled apart."""
    pla = MATERIALS["pla"]
    return min(1.0, material.adhesion / material.strength / (pla.adhesion / pla.strength))
