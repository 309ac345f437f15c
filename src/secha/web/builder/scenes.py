"""The page where an adventure is put together from encounters."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from pathlib import Path

from secha.analysis.adventure.prospects import Prospects
from secha.core.adventure import FIRST_LOSS, REST_WORDS, Adventure
from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Message, Percent, Sense, Text, joined, say
from secha.core.names import Name
from secha.core.registry import rule_sets
from secha.formats.encounters import load_encounter, parse_encounter
from secha.formats.writing import encounter_toml
from secha.session.drafts import Draft
from secha.web import jobs
from secha.web.builder.draft import AdventureDraft
from secha.web.builder.opening import go_to_fight, put_on_the_bench
from secha.web.fighters.editing import edit_entry, item_buttons
from secha.web.fighters.entries import draw_count, draw_entry
from secha.web.fighters.picking import pick_fighters
from secha.web.frame import top_bar
from secha.web.site import Site
from secha.web.widgets.buttons import button, menu
from secha.web.widgets.dialogs import ask_text, closing, dialog, working
from secha.web.widgets.fields import choice_field, on_change
from secha.web.widgets.files import download, file_drop
from secha.web.widgets.forecast import Forecast
from secha.web.widgets.handlers import Handler, finished
from secha.web.widgets.nodes import Node, panel, words
from secha.web.widgets.regions import Region

_ADVENTURE = Sense("adventure", "Adventure")
_CHANCES = (1.0, 0.75, 0.5, 1 / 3, 0.25, 1 / 6, 0.1)
_WEAKNESSES = (0.25, 0.5, 0.75)
_NEVER = "never"
_MOST_UNDONE = 50


class AdventureBuilder:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._draft = AdventureDraft.stored() or AdventureDraft.empty(rule_sets()[0])
        self._earlier: list[AdventureDraft] = []
        with top_bar(_ADVENTURE):
            self._title: Region[Text] = Region(lambda title: Node("h1", "", title))
            with Node("nav", "tools", aria_label=_ADVENTURE):
                button(
                    Sense("page", "Undo"), self._undo, "quiet tool", symbol="undo", keys="Ctrl+KeyZ"
                )
                button(Sense("page", "Rename"), self._rename, "quiet tool", symbol="edit")
                button(Message("Save as a file"), self._save, "quiet tool", symbol="download")
                button(Sense("page", "Report"), self._report, "quiet tool", symbol="description")
        with Node("div", "adventure"):
            self._body: Region[Json] = Region(self._draw, "stack")
            with panel(Message("Will the party survive the evening?")):
                self._forecast = Forecast(self._odds)
                button(Message("Run the adventure"), self._run, "primary large", once=True)
        self._show()

    def refresh(self) -> None:
        """Take in what another tab has done."""
        if (stored := AdventureDraft.stored()) and stored != self._draft:
            self._draft, self._earlier = stored, []
            self._show()

    def _show(self) -> None:
        data = self._draft.data
        self._title.show(Name.of(data) if "name" in data else _ADVENTURE)
        self._body.show(data)
        self._forecast.renew()

    async def _odds(self) -> Prospects:
        data = self._draft.adventure().data
        return await self._site.odds_worker.do(jobs.quick_prospects, data, None)

    # Changes.

    def _change(self, change: Callable[[AdventureDraft], object]) -> None:
        """One that is refused leaves all as it was."""
        draft = AdventureDraft(deepcopy(self._draft.data), edited=True)
        try:
            change(draft)
            draft.check()
        except SechaError:
            self._body.redraw()
            raise
        self._earlier = [*self._earlier[-_MOST_UNDONE:], self._draft]
        self._keep(draft)

    def _keep(self, draft: AdventureDraft) -> None:
        draft.store()
        self._draft = draft
        self._show()
        self._site.visits.refresh_all()

    def _undo(self) -> None:
        if not self._earlier:
            raise SechaError(Message("there is nothing to undo"))
        self._keep(self._earlier.pop())

    def _rename(self, scene: int | None = None) -> None:
        def own(draft: AdventureDraft) -> Json:
            return draft.data if scene is None else draft.scenes[scene]

        def name(draft: AdventureDraft, typed: str) -> None:
            for key in ("name_en", "name_ru"):
                own(draft).pop(key, None)
            own(draft)["name"] = typed

        old = say(Name.of({"name": ""} | own(self._draft)))
        ask_text(
            Sense("page", "Rename"),
            Sense("page", "Title"),
            old,
            lambda typed: self._change(lambda draft: name(draft, typed)),
        )

    # The party.

    def _draw(self, data: Json) -> None:
        with panel(Name.of(data["party"])):
            with Node("div", "items"):
                for place, entry in enumerate(data["party"]["fighters"]):
                    with Node("div", "item"):
                        self._draw_hero(place, entry)
            with Node("div", "fields"):
                button(Message("Add fighters"), self._add_heroes, symbol="person_add")
                self._draw_turning_back(data.get("turn_back", _NEVER))
        with panel(Sense("adventure", "Scenes")):
            with Node("div", "items", role="list"):
                for place, scene in enumerate(data["scenes"]):
                    with Node("div", "item scene", role="listitem", aria_label=Name.of(scene)):
                        self._draw_scene(place, scene)
            button(Message("Add a scene"), self._choose_scene, symbol="add")

    def _draw_hero(self, place: int, entry: Json) -> None:
        def put(*entries: Json) -> None:
            def change(draft: AdventureDraft) -> None:
                draft.data["party"]["fighters"][place : place + 1] = entries

            self._change(change)

        rules = self._draft.rules
        draw_entry(rules, entry)
        draw_count(entry)
        edit = partial(edit_entry, rules, rules.sections["fighters"], entry, put)
        item_buttons(Name.of(entry), edit, put)

    def _add_heroes(self) -> None:
        def join(entries: list[Json]) -> None:
            self._change(lambda draft: draft.data["party"]["fighters"].extend(entries))

        with pick_fighters(Name.of(self._draft.data["party"]), self._draft.rules, join):
            pass

    def _draw_turning_back(self, now: float | str) -> None:
        def choose(draft: AdventureDraft, chosen: float | str) -> None:
            draft.data.pop("turn_back", None)
            draft.data |= {} if chosen == _NEVER else {"turn_back": chosen}

        options: dict[float | str, Text] = {
            _NEVER: Message("only if nobody can fight"),
            FIRST_LOSS: Message("when it has lost anyone"),
        }
        for share in sorted({*_WEAKNESSES, *([] if isinstance(now, str) else [now])}):
            options[share] = Message("below {share} of its strength", share=Percent(share, 0))
        field = choice_field(Message("The party turns back"), options, now)
        on_change(field, lambda chosen: self._change(lambda draft: choose(draft, chosen)))

    # The scenes.

    def _draw_scene(self, place: int, scene: Json) -> None:
        def move(step: int) -> Handler | None:
            def change(draft: AdventureDraft) -> None:
                draft.scenes.insert(place + step, draft.scenes.pop(place))

            fits = 0 <= place + step < len(self._draft.scenes)
            return partial(self._change, change) if fits else None

        def put(key: str, value: object) -> None:
            self._change(lambda draft: draft.scenes[place].update({key: value}))

        name, chance = Name.of(scene), scene.get("chance", 1.0)
        foes = (entry for side in scene["foes"] for entry in side["fighters"])
        with Node("span", "about"):
            words(joined([place + 1, name], ". "), "name")
            words(joined(map(_counted, foes)), "details")
        button(Message("Earlier: {name}", name=name), move(-1), "bare quiet", symbol="arrow_upward")
        button(Message("Later: {name}", name=name), move(1), "bare quiet", symbol="arrow_downward")
        menu(
            joined([name, Sense("page", "More")], ": "),
            (Sense("page", "Rename"), partial(self._rename, place)),
            (Message("Open in the encounter builder"), partial(self._edit_scene, place)),
            (Message("Replace with another encounter"), partial(self._choose_scene, place)),
            (Sense("page", "Remove"), partial(self._change, lambda draft: draft.scenes.pop(place))),
        )
        with Node("div", "fields"):
            chances = {one: Percent(one, 0) for one in sorted({*_CHANCES, chance}, reverse=True)}
            met = choice_field(Sense("adventure", "Chance to meet it"), chances, chance)
            on_change(met, partial(put, "chance"))
            rest = choice_field(
                Sense("adventure", "Afterwards"), REST_WORDS, scene.get("rest", "short")
            )
            on_change(rest, partial(put, "rest"))

    def _edit_scene(self, place: int) -> None:
        adventure = Adventure(self._draft.adventure().data)
        put_on_the_bench(Draft.of(adventure.encounter(place)))

    def _choose_scene(self, place: int | None = None) -> None:
        def take(find: Callable[[], Encounter]) -> Handler:
            return closing(box, lambda: self._change(lambda draft: draft.add_scene(find(), place)))

        async def take_file(name: str, content: bytes) -> None:
            await finished(take(partial(parse_encounter, content, name))())

        bench, rules = self._site.bench.draft, self._draft.rules
        with dialog(Message("Add a scene"), "wide") as box:
            words(Message("The party takes the place of the encounter's first side."), "hint")
            if bench.rules is rules and all(side["fighters"] for side in bench.sides):
                label = Message("The encounter in the builder")
                button(label, take(bench.encounter), symbol="construction")
            file_drop(Message("Drop an encounter's file here"), take_file)
            with Node("div", "tiles"):
                for file in rules.examples.values():
                    _draw_example(file, take(partial(load_encounter, file)))

    # What comes of it.

    async def _run(self) -> None:
        go_to_fight(await self._site.new_fight(self._draft.adventure()))

    def _save(self) -> None:
        adventure = self._draft.adventure()
        download(encounter_toml(adventure.data), say(adventure.title) or "adventure", ".toml")
        self._keep(AdventureDraft(self._draft.data))

    async def _report(self) -> None:
        adventure = self._draft.adventure()
        with dialog(Sense("page", "Report")) as box:
            body = Node("div", "stack")
        page = await working(body, self._site.errand_worker.do(jobs.reported, adventure), box)
        download(page, say(adventure.title) or "report", ".html")
        box.close()


def _draw_example(file: Path, take: Handler) -> None:
    example = load_encounter(file)
    foes = (entry for side in example.sides[1:] for entry in side["fighters"])
    with Node("div", "tile"), button("", take, "pick", once=True):
        words(example.title, "name")
        words(joined(map(_counted, foes)), "details")


def _counted(entry: Json) -> Text:
    return joined([Name.of(entry), f"×{entry['count']}" if entry.get("count", 1) > 1 else ""], " ")
