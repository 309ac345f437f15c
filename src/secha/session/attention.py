"""Which of the open questions one person has before him, and whom his answer goes to."""

from secha.core.actions import NOBODY
from secha.session import menu
from secha.session.chair import Chair
from secha.session.menu import Breadth, Group, Prompt


class Attention:
    """It is his own, and is no input. A side's breadth of orders holds until he changes it."""

    def __init__(self, chair: Chair) -> None:
        self._chair = chair
        self._ticket: str | None = None
        self._position = 0
        self._breadths: dict[int, Breadth] = {}
        self.prompts: list[Prompt] = []
        self.current: Prompt | None = None
        self.groups: list[Group] = []
        self.refresh()

    def refresh(self) -> None:
        """Stay on his question; or else go to the first that no player will answer."""
        before, position = self.prompts, self._chair.session.table.position
        self.prompts = sorted(menu.prompts(self._chair), key=lambda prompt: prompt.who)
        undone = self._undone(before) if position < self._position else []
        kept = [prompt for prompt in self.prompts if prompt.ticket == self._ticket]
        waiting = [prompt for prompt in self.prompts if not prompt.declared]
        waiting.sort(key=lambda prompt: prompt.has_player)
        self.current = current = next(iter(undone + kept + waiting), None)
        self._ticket, self._position = current.ticket if current else None, position
        self.groups = menu.groups(self._chair, current, self.prompts) if current else []

    def _undone(self, before: list[Prompt]) -> list[Prompt]:
        """Those whose declarations have just been taken back, or put back as they were."""
        if not {prompt.ticket for prompt in before} & {prompt.ticket for prompt in self.prompts}:
            return [prompt for prompt in self.prompts if not prompt.declared][:1]
        declared = {prompt.who: prompt.declared for prompt in before}
        return [p for p in self.prompts if p.declared != declared.get(p.who, p.declared)]

    def turn_to(self, ticket: str) -> None:
        self._ticket = ticket
        self.refresh()

    def step(self, by: int) -> None:
        """To the next or the one before, passing over those whom this answer would go to."""
        if self.current:
            at, included = self.prompts.index(self.current), set(self.tickets)
            ring = (self.prompts[at:] + self.prompts[:at])[1:][::by]
            others = [prompt for prompt in ring if prompt.ticket not in included]
            self.turn_to(next(iter(others or ring), self.current).ticket)

    def widen(self, breadth: Breadth) -> None:
        self._breadths[self._side] = breadth
        self.refresh()

    @property
    def group(self) -> Group | None:
        """The widest that is within his wish, if there is any choice."""
        wish = self._breadths.get(self._side, Breadth.ONE)
        return next((group for group in reversed(self.groups) if group.breadth <= wish), None)

    @property
    def tickets(self) -> tuple[str, ...]:
        """Those that his answer goes to."""
        if self.group:
            return self.group.tickets
        return (self.current.ticket,) if self.current else ()

    @property
    def fighters(self) -> list[int]:
        tickets = set(self.tickets)
        return [prompt.who for prompt in self.prompts if prompt.ticket in tickets]

    @property
    def _side(self) -> int:
        figure = self._chair.sight.figures.get(self.current.who) if self.current else None
        return figure.side if figure else NOBODY
