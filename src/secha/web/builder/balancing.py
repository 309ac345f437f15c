"""Balancing what is in the builder: the whole of it, or one scene."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from secha.analysis.design.balance import USUAL_WIN, Balance
from secha.analysis.design.settings import Setting, enemy_counts, settings_of
from secha.analysis.design.targets import read_chance
from secha.core.adventure import Adventure
from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, joined
from secha.core.names import Name
from secha.session.bench import Bench
from secha.web import jobs
from secha.web.site import Site
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import closing, dialog, working
from secha.web.widgets.fields import choice_field, submit, text_field
from secha.web.widgets.figures import draw_table
from secha.web.widgets.forms import explained
from secha.web.widgets.nodes import Node, draw_hints, folded, warn, words

_MOST_SETTINGS = 300
BALANCE, HOW_TO_BALANCE = Sense("page", "Balance"), Message("How to balance")
_SO_FAR = Message("That is the chance to get through this scene and all before it.")


class _Aim(NamedTuple):
    win: float
    vary: str = ""


class Balancer:
    """It remembers the aim of the whole, from which a scene's follows.

    A scene is balanced as the end of the adventure so far, so that the party comes to it worn.
    """

    def __init__(self, site: Site, bench: Bench[Any]) -> None:
        self._site, self._bench = site, bench
        self._aim = _Aim(USUAL_WIN)

    def _subject(self, scene: int | None) -> tuple[Encounter, _Aim]:
        """The scenes share the danger, each by its chance to be met."""
        whole = self._bench.draft.encounter()
        if scene is None:
            return whole, self._aim
        adventure = Adventure(whole.data)
        chances = list(map(adventure.chance, range(len(adventure.scenes))))
        share = sum(chances[: scene + 1]) / (sum(chances) or 1)
        so_far = Adventure(whole.data | {"scenes": adventure.scenes[: scene + 1]})
        return so_far, _Aim(round(self._aim.win**share, 2))

    def ask(self, scene: int | None = None, aim: _Aim | None = None) -> None:
        encounter, usual = self._subject(scene)
        settings, aim = _settings(encounter, scene), aim or usual

        async def balance() -> None:
            chosen = _Aim(_chance(win.value), vary.value)
            self._aim = chosen if scene is None else self._aim
            box.close()
            await self.balance(scene, chosen)

        with dialog(HOW_TO_BALANCE) as box:
            label = Message("{side}: the chance to win, %", side=Name.of(encounter.sides[0]))
            win = text_field(label, f"{100 * aim.win:g}")
            first = aim.vary if aim.vary in settings else next(iter(settings))
            vary = choice_field(Message("What to change"), settings, first, with_input=True)
            submit(BALANCE, balance, win)

    async def balance(self, scene: int | None = None, aim: _Aim | None = None) -> None:
        @contextmanager
        def changing(old: Json) -> Iterator[Any]:
            with self._bench.changing() as draft:
                if draft.data != old:
                    cause = Message("the encounter was changed meanwhile, and stays as it is")
                    raise SechaError(cause)
                yield draft

        def put_back() -> None:
            with changing(after) as draft:
                draft.data = before

        def try_another_way() -> None:
            put_back()
            box.close()
            self.ask(scene, aim)

        (encounter, usual), before = self._subject(scene), self._bench.draft.data
        win, vary = aim or usual
        known = vary if vary in _settings(encounter, scene) else None
        job = self._site.errand_worker.errand(jobs.balanced, encounter, known, scene, win)
        async with working(BALANCE, job, "wide") as (box, found):
            with changing(before) as draft:
                draft.take_over(found.encounter.data)
            after = draft.data
            varied = next(one for one in settings_of(encounter) if one.path == found.setting.path)
            _draw_balance(found, varied, _SO_FAR if scene else "")
            with Node("div", "buttons end"):
                button(Message("Change something else"), try_another_way, "quiet", symbol="tune")
                button(Message("Put it back"), closing(box, put_back))
                button(Sense("page", "Keep"), box.close, "primary")


def _chance(typed: str) -> float:
    try:
        return read_chance(f"{typed.strip(' %')}%", "") or 0.0
    except SechaError:
        raise SechaError(Message("give the chance to win as a number from 0 to 100")) from None


def _settings(encounter: Encounter, scene: int | None) -> dict[str, Text]:
    """The numbers that are worth varying: the most numerous enemy's count first."""
    numbers = [
        setting
        for setting in settings_of(encounter)
        if setting.shape.is_number and setting.current is not None
        if setting.current or setting.shape.default != 0  # one that he lacks
        if not setting.path[2:] or isinstance(setting.path[-2], int)  # its owner has a name
        if setting.key in explained(setting.model) and "options" not in setting.path
        if scene is None or setting.path[:2] == ("scenes", scene)
    ]
    usual = next(enemy_counts(encounter, 0, [] if scene is None else [scene])).path
    numbers.sort(key=lambda one: (one.path != usual, not one.counts_fighters, len(one.path) > 5))
    return {setting.name: _title(setting) for setting in numbers[:_MOST_SETTINGS]}


def _title(setting: Setting) -> Text:
    owners = list(setting.owners)
    if setting.path[0] == "scenes" and owners[2:]:
        del owners[1]  # a scene tells more than its side's name
    return joined([*dict.fromkeys(owners[-2:]), setting.shape.label], " · ")


def _draw_balance(found: Balance, varied: Setting, meaning: Text) -> None:
    change = joined(dict.fromkeys(map(str, (varied.current, found.value))), " → ")
    words(joined([_title(varied), change], ": "), "verdict")
    target, *notes = found.notes()
    words(joined([target, meaning], " "))
    warn(*found.caveats())
    (_, *columns), *rows = found.table()
    draw_table([(found.setting.shape.label, *columns), *rows])
    with folded(Message("What was assumed"), "hint"):
        draw_hints(notes)
