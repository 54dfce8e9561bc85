"""How a page looks: its layout, density, colours and type. page/looks.css gives each its style."""

from dataclasses import dataclass
from datetime import date
from random import Random

from sightgym.core.options import Split
from sightgym.widgets.content import words

# Each font's mean letter width, in ems, rounded up so that estimated text always fits.
FONTS = {
    "Inter": 0.58,
    "Roboto": 0.55,
    "Open Sans": 0.59,
    "Lato": 0.55,
    "Arimo": 0.56,
    "JetBrains Mono": 0.61,
    "IBM Plex Sans": 0.57,
    "Nunito": 0.56,
    "Source Serif 4": 0.57,
}
TRAITS = {
    "layout": ("sidebar", "banner", "rail", "website", "studio", "mirrored", "dock"),
    "font": tuple(FONTS),
    "palette": ("white", "mist", "tinted", "steel", "night", "ink", "paper", "forest"),
    "chrome": ("plain", "inverse", "brand", "washed"),
    "surface": ("bordered", "raised", "flush", "headed", "open", "poster"),
    "buttons": ("outline", "soft", "bevel", "accented"),
    "rows": ("lined", "striped", "ruled"),
    "fields": ("boxed", "filled", "underlined"),
}
ONLY_IN_TEST = ("mirrored", "dock", "Nunito", "Source Serif 4", "paper", "forest", "poster")

# By difficulty, the ranges in pixels of: text, a control's height, and an icon button's side.
DENSITIES = (
    ((15, 16), (34, 38), (32, 36)),
    ((13, 14), (28, 32), (24, 28)),
    ((12, 13), (23, 26), (18, 22)),
    ((11, 11), (18, 20), (12, 15)),
)
DATE_FORMS = ("{month} {day}, {year}", "{day} {month} {year}", "{iso}")


@dataclass(frozen=True)
class Look:
    traits: dict[str, str]
    text: int
    """The size of its type, in pixels like the lengths below."""
    control: int
    """The height of a button or a field."""
    tool: int
    """The side of a button that has only an icon."""
    row: int
    padding: int
    gap: int
    radius: int
    hue: int
    date_form: str
    is_workbench: bool
    """Whether its side panels are those of a workbench, rather than of a dashboard."""

    @classmethod
    def drawn(cls, rng: Random, level: int, split: Split) -> "Look":
        traits = {
            name: rng.choice(
                [each for each in among if split == "test" or each not in ONLY_IN_TEST]
            )
            for name, among in TRAITS.items()
        }
        text, control, tool = (rng.randint(*limits) for limits in DENSITIES[level])
        workbench_share = 0.8 if traits["layout"] == "studio" else 0.15 + 0.12 * level
        return cls(
            traits,
            text,
            control,
            tool,
            row=control + rng.randint(4, 8) - level,
            padding=rng.randint(14, 17) - 3 * level,
            gap=0 if traits["surface"] == "flush" else rng.randint(13, 17) - 3 * level,
            radius=0 if traits["surface"] == "poster" else rng.choice((0, 2, 4, 6, 8, 12, 18)),
            hue=rng.randrange(360),
            date_form=rng.choice(DATE_FORMS),
            is_workbench=rng.random() < workbench_share,
        )

    @property
    def glyph(self) -> int:
        """The side of an icon itself."""
        return min(self.tool, self.text + 3)

    @property
    def classes(self) -> str:
        return " ".join(f"{name}-{value}" for name, value in self.traits.items() if name != "font")

    @property
    def style(self) -> str:
        names = ("text", "control", "tool", "glyph", "row", "padding", "radius")
        sizes = "".join(f"--{name}:{getattr(self, name)}px;" for name in names)
        return f"{sizes}--hue:{self.hue};font-family:'{self.traits['font']}'"

    def width_of(self, text: str) -> int:
        """At least the width of this text."""
        return round((len(text) + 1) * self.text * FONTS[self.traits["font"]])

    def written(self, day: date) -> str:
        month = words("months")[day.month - 1][:3]
        return self.date_form.format(day=day.day, month=month, year=day.year, iso=day)
