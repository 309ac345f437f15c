"""An encounter that has been read and checked."""

from dataclasses import dataclass
from pathlib import Path

from secha.core.fight import Fight
from secha.core.lineup import Json, Lineup
from secha.core.messages import Text
from secha.core.names import LANGUAGES, Name
from secha.core.protocol import RuleSet
from secha.core.registry import rule_set


@dataclass(frozen=True)
class Encounter:
    """Its `data` is as in a file, with every catalogue name and line of notation written out."""

    data: Json
    source: str = ""
    """The file or example that it came from."""
    warnings: tuple[Text, ...] = ()
    """What was assumed in reading it."""

    @property
    def rules(self) -> RuleSet[Fight]:
        return rule_set(self.data["rules"])

    @property
    def title(self) -> Name:
        """Its name, or else its file's, or else its sides'."""
        if "name" in self.data:
            return Name.of(self.data)
        if Path(self.source).suffix == ".toml" or self.source in self.rules.examples:
            return Name(Path(self.source).stem)
        sides = [Name.of(side) for side in self.sides]
        en, ru = (" – ".join(side.shown(language) for side in sides) for language in LANGUAGES)
        return Name(" – ".join(side.text for side in sides), en, ru)

    @property
    def about(self) -> Name:
        return Name(self.data.get("about", ""), ru=self.data.get("about_ru"))

    @property
    def sides(self) -> list[Json]:
        sides: list[Json] = self.data["sides"]
        return sides

    def start(self) -> Fight:
        return self.rules.start(Lineup.of(self.data))
