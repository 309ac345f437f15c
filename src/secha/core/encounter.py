"""An encounter that has been read and checked."""

from dataclasses import dataclass

from secha.core.fight import Fight
from secha.core.lineup import Json, Lineup
from secha.core.messages import Text
from secha.core.names import Name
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
        return Name.of(self.data) if "name" in self.data else Name(self.source)

    @property
    def about(self) -> Name:
        return Name(self.data.get("about", ""), ru=self.data.get("about_ru"))

    @property
    def sides(self) -> list[Json]:
        sides: list[Json] = self.data["sides"]
        return sides

    def start(self) -> Fight:
        return self.rules.start(Lineup.of(self.data))
