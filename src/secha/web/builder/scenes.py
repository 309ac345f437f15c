"""An adventure in the builder: the party, and the scenes beside it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from secha.core.adventure import FIRST_LOSS, REST_WORDS
from secha.core.lineup import Json
from secha.core.messages import Message, Percent, Sense, Text, joined, say
from secha.core.names import Name
from secha.formats.encounters import load_encounter, parse_encounter
from secha.session.bench import Bench
from secha.session.drafts import AdventureDraft, rename, scene_heading, scene_name
from secha.web.builder.balancing import Balancer
from secha.web.builder.sides import SidePanel, add_side, side_model
from secha.web.fighters.entries import counted
from secha.web.fighters.picking import pick_fighters
from secha.web.site import Site
from secha.web.widgets.buttons import button, menu
from secha.web.widgets.dialogs import ask_text, dialog
from secha.web.widgets.fields import choice_field, on_change
from secha.web.widgets.files import file_drop
from secha.web.widgets.forms import Form, put
from secha.web.widgets.nodes import Node, folded, set_attribute, words
from secha.web.widgets.regions import Panes, Region

_CHANCES = (1.0, 0.75, 0.5, 1 / 3, 0.25, 1 / 6, 0.1)
_WEAKNESSES = (0.25, 0.5, 0.75)
_NEVER = ""


class Scenes:
    """When the party turns back goes into the `top` panel."""

    def __init__(self, site: Site, balancer: Balancer, top: Node) -> None:
        self._site, self._bench = site, site.adventure_bench
        with top.classes("beside-its-title"):
            self._turning_back: Region[float | str] = Region(self._draw_turning_back)
        with Node("div", "sides-bench"):
            self._party = SidePanel(self._bench, None, 0, self._bench.draft.data["party"])
            with Node("div", "stack"):
                self._scenes: Panes[tuple[Json, int]] = Panes(
                    partial(_Scene, self._bench, balancer), "stack"
                )
                with Node("div", "fields"):
                    button(Message("Add a scene"), self._add, symbol="add")
                    button(Message("A ready encounter"), self._offer_encounters, symbol="apps")

    def show(self, data: Json) -> None:
        self._turning_back.show(data.get("turn_back", _NEVER))
        self._party.show(data["party"])
        self._scenes.show([(scene, len(data["scenes"])) for scene in data["scenes"]])

    def _draw_turning_back(self, now: float | str) -> None:
        def choose(chosen: float | str) -> None:
            with self._bench.changing() as draft:
                put(draft.data, "turn_back", None if chosen == _NEVER else chosen)

        options: dict[float | str, Text] = {
            _NEVER: Message("only if nobody can fight"),
            FIRST_LOSS: Message("when it has lost anyone"),
        }
        for share in sorted({*_WEAKNESSES, *([] if isinstance(now, str) else [now])}):
            options[share] = Message("below {share} of its strength", share=Percent(share, 0))
        on_change(choice_field(Message("The party turns back"), options, now), choose)

    def _add(self) -> None:
        """The scene is made when its first foe is chosen."""
        made: int | None = None

        def add(entries: list[Json]) -> None:
            nonlocal made
            with self._bench.changing() as draft:
                side = draft.add_scene() if made is None else draft.sides(made)[0]
                draft.add_fighters(side, entries)
            made = len(draft.scenes) - 1 if made is None else made

        pick_fighters(Message("A new scene"), self._bench.draft.rules, add)

    def _offer_encounters(self) -> None:
        def take(encounters: Iterable[Json]) -> None:
            with self._bench.changing() as draft:
                for encounter in encounters:
                    draft.add_scene(encounter)
            box.close()

        built, rules = self._site.bench.draft, self._bench.draft.rules
        with dialog(Message("A ready encounter"), "wide") as box:
            words(Message("The party takes the place of the encounter's first side."), "hint")
            if built.rules is rules and built.sides()[1]["fighters"]:
                label = Message("The encounter in the builder")
                button(label, partial(take, [built.data]), symbol="construction", once=True)
            file_drop(
                Message("Drop an encounter's file here"),
                lambda files: take(parse_encounter(files[name], name).data for name in files),
            )
            with Node("div", "tiles"):
                for example in map(load_encounter, rules.examples.values()):
                    foes = (entry for side in example.sides[1:] for entry in side["fighters"])
                    choose = partial(take, [example.data])
                    with Node("div", "tile"), button("", choose, "pick", once=True):
                        words(example.title, "name")
                        words(joined(map(counted, foes)), "details")


class _Scene(Node):
    """Whichever scene stands at its place. It is shown with the number of scenes."""

    def __init__(
        self, bench: Bench[AdventureDraft], balancer: Balancer, at: int, shown: tuple[Json, int]
    ) -> None:
        super().__init__("section", "panel scene")
        self._bench, self._balancer, self._at = bench, balancer, at
        rules, party = self._bench.draft.rules, Name.of(self._bench.draft.data["party"])
        with self:
            self._heading: Region[tuple[Text, Name, int]] = Region(self._draw_heading, "heading")
            self._foes: Panes[Json] = Panes(partial(SidePanel, self._bench, at), "stack")
            with folded(Message("The ground, and how the party stands")):
                self._ground = Form(rules.schema, shown[0], self._set)
                Node("h3", "", party)
                stand = partial(self._set, table="party")
                self._party = Form(side_model(rules), {}, stand, left_out=["tactic"])
            self._course: Region[tuple[float, str]] = Region(self._draw_course, "fields")

    def show(self, shown: tuple[Json, int]) -> None:
        scene, count = shown
        set_attribute(self, "aria-label", say(scene_name(scene)))
        self._heading.show((scene_heading(self._at, scene), scene_name(scene), count))
        self._foes.show(scene["foes"])
        self._ground.show(scene)
        self._party.show(scene.get("party", {}), implied=self._bench.draft.data["party"])
        self._course.show((scene.get("chance", 1.0), scene.get("rest", "short")))

    def _change(self, change: Callable[[list[Json], Json], object]) -> None:
        with self._bench.changing() as draft:
            change(draft.scenes, draft.scene(self._at))

    def _set(self, key: str, value: Any, table: str = "") -> None:
        with self._bench.changing((self._at, table, key)) as draft:
            scene = draft.scene(self._at)
            put(scene.setdefault(table, {}) if table else scene, key, value)

    def _draw_heading(self, shown: tuple[Text, Name, int]) -> None:
        (heading, name, count), at = shown, self._at

        def move(label: Text, to: int, symbol: str) -> None:
            press = partial(self._change, lambda scenes, _: scenes.insert(to, scenes.pop(at)))
            button(label, press if 0 <= to < count else None, "bare quiet", symbol=symbol)

        def call(typed: str) -> None:
            self._change(lambda _, scene: rename(scene, typed))

        Node("h2", "", heading)
        balance = partial(self._balancer.balance, at)
        button(Message("Balance: {name}", name=name), balance, "bare quiet", symbol="balance")
        move(Message("Earlier: {name}", name=name), at - 1, "arrow_upward")
        move(Message("Later: {name}", name=name), at + 1, "arrow_downward")
        renaming = Sense("page", "Rename")
        menu(
            joined([name, Sense("page", "More")], ": "),
            (renaming, partial(ask_text, renaming, Sense("page", "Title"), say(name), call)),
            (Message("Add a side"), partial(add_side, self._bench, at)),
            (Sense("page", "Remove"), partial(self._change, lambda scenes, _: scenes.pop(at))),
        )

    def _draw_course(self, shown: tuple[float, str]) -> None:
        chance, rest = shown
        chances = {one: Percent(one, 0) for one in sorted({*_CHANCES, chance}, reverse=True)}
        met = choice_field(Sense("adventure", "Chance to meet it"), chances, chance)
        on_change(met, partial(self._set, "chance"))
        afterwards = choice_field(Sense("adventure", "Afterwards"), REST_WORDS, rest)
        on_change(afterwards, partial(self._set, "rest"))
