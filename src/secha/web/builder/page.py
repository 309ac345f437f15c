"""The builder's page: the sides or the scenes, the ground and the house rules, and the odds."""

from contextlib import suppress
from functools import partial
from typing import Any

from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, joined, say
from secha.core.names import Name
from secha.core.protocol import RuleSet
from secha.core.registry import rule_sets
from secha.core.schema import Options, shapes_of
from secha.formats.writing import encounter_toml
from secha.session.bench import Bench
from secha.session.drafts import AdventureDraft, Draft, rename
from secha.web.builder.balancing import Balancer
from secha.web.builder.opening import WORDS, go_to_fight, open_draft, open_files, start_afresh
from secha.web.builder.scenes import Scenes
from secha.web.builder.sides import Sides
from secha.web.builder.verdict import Verdict
from secha.web.frame import top_bar
from secha.web.site import Site
from secha.web.widgets.buttons import button, enable, history_buttons, menu
from secha.web.widgets.dialogs import dialog
from secha.web.widgets.fields import on_change, text_field
from secha.web.widgets.files import download, file_drop
from secha.web.widgets.forms import Form, put
from secha.web.widgets.nodes import Node, folded, panel
from secha.web.widgets.regions import Region


class Builder:
    def __init__(self, site: Site, bench: Bench[Any]) -> None:
        self._site, self._bench = site, bench
        self._balancer = Balancer(site, bench)
        self._shown: Json | None = None
        with top_bar(_title(bench.draft.rules)):
            self._title: Region[Text] = Region(lambda title: Node("h1", "", title))
            with Node("nav", "tools"):
                step = bench.step
                self._undo, self._redo = history_buttons(partial(step, -1), partial(step, 1))
                self._draw_tools()
        with Node("div", "builder"):
            self._page: Region[RuleSet] = Region(self._lay_out, "stack bench")
            self._verdict = Verdict(site, bench, self._balancer, self._start)
        self.refresh()

    def refresh(self) -> None:
        draft = self._bench.draft
        enable(self._undo, self._bench.can_step(-1))
        enable(self._redo, self._bench.can_step(1))
        if draft.data is not self._shown:
            self._shown = draft.data
            self._title.show(_title(draft.rules))
            self._page.show(draft.rules)
            self._forms.show(draft)
            self._verdict.renew()

    def _lay_out(self, _: RuleSet) -> None:
        self._forms = _Forms(self._site, self._bench, self._balancer)

    async def _start(self) -> None:
        go_to_fight(await self._site.new_fight(self._bench.draft.encounter()))

    def _draw_tools(self) -> None:
        button(Sense("page", "Open"), _ask_for_files, "quiet tool", symbol="folder_open")
        button(Message("Save as a file"), self._save, "quiet tool", symbol="download")
        kind = type(self._bench.draft)
        items = [start_afresh(kind, rules) for rules in rule_sets()]
        if kind is Draft:
            items.append((Message("Make an adventure of it"), self._make_an_adventure))
        menu(Sense("page", "More"), *items)

    def _make_an_adventure(self) -> None:
        adventure = AdventureDraft.empty(self._bench.draft.rules)
        adventure.add_scene(self._bench.draft.data)
        open_draft(adventure)

    def _save(self) -> None:
        draft = self._bench.draft
        encounter = draft.encounter()
        download(encounter_toml(encounter.data), say(encounter.title), ".toml")
        self._bench.mark_saved()


class _Forms:
    """Drawn once for a rule set. A field that was drawn anew would lose what is being typed."""

    def __init__(self, site: Site, bench: Bench[Any], balancer: Balancer) -> None:
        self._bench, draft = bench, bench.draft
        self._options_model: type[Options]
        (self._options_model,) = shapes_of(draft.rules.schema)["options"].kinds
        with panel(WORDS[type(draft)].title) as top:
            self._name = text_field(Sense("page", "Title"), _name(draft.data))
            on_change(self._name, self._rename)
        self._body: Scenes | Sides = (
            Scenes(site, balancer, top) if isinstance(draft, AdventureDraft) else Sides(bench, top)
        )
        options = draft.data.get("options", {})
        with Node("section", "panel"), folded(Message("House rules"), opened=bool(options)):
            self._house_rules = Form(self._options_model, options, self._set_option)

    def show(self, draft: Draft) -> None:
        if self._name.value.strip() != _name(draft.data).strip():
            self._name.value = _name(draft.data)
        self._body.show(draft.data)
        options = draft.data.get("options", {})
        self._house_rules.show(options, self._implied(options))

    def _rename(self, typed: str) -> None:
        with self._bench.changing("name") as draft:
            rename(draft.data, typed)

    def _set_option(self, key: str, value: Any) -> None:
        with self._bench.changing(("options", key)) as draft:
            put(draft.data.setdefault("options", {}), key, value)

    def _implied(self, options: Json) -> Json:
        """The options that others, such as a preset, have moved from their defaults."""
        with suppress(ValueError):  # the odds say what is wrong
            given = self._options_model.model_validate(options)
            forced, plain = given.in_force().model_dump(), given.model_dump()
            return {key: value for key, value in forced.items() if value != plain[key]}
        return {}


def _title(rules: RuleSet) -> Text:
    return joined([Sense("page", "Builder"), rules.title], ": ")


def _name(data: Json) -> str:
    return say(Name.of(data)) if "name" in data else ""


def _ask_for_files() -> None:
    with dialog(Sense("page", "Open")):
        file_drop(Message("Drop an encounter, an adventure or files of fighters here"), open_files)
