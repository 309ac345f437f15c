"""The builder: an encounter's sides, ground and house rules, with its odds beside them."""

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
from secha.session.drafts import Draft
from secha.web.builder.opening import go_to_fight, new_encounter, open_file, put_on_the_bench
from secha.web.builder.sides import SidePanel
from secha.web.builder.verdict import Verdict
from secha.web.fighters.editing import NAME_KEYS, rename
from secha.web.frame import top_bar
from secha.web.site import Site
from secha.web.widgets.buttons import button, enable, history_buttons, menu
from secha.web.widgets.dialogs import dialog
from secha.web.widgets.fields import on_change, text_field
from secha.web.widgets.files import download, file_drop
from secha.web.widgets.forms import Form, put
from secha.web.widgets.nodes import Node, folded, panel
from secha.web.widgets.regions import Panes, Region


class Builder:
    def __init__(self, site: Site) -> None:
        self._site, self._bench = site, site.bench
        self._shown: Json | None = None
        with top_bar(_title(self._bench.draft.rules)):
            self._title: Region[Text] = Region(lambda title: Node("h1", "", title))
            with Node("nav", "tools"):
                step = self._bench.step
                self._undo, self._redo = history_buttons(partial(step, -1), partial(step, 1))
                self._draw_tools()
        with Node("div", "builder"):
            self._page: Region[RuleSet] = Region(self._lay_out, "stack bench")
            with Node("aside", "stack"):
                self._verdict = Verdict(site)
                start = Message("Start the fight")
                button(start, self._start, "primary large", symbol="play_arrow", once=True)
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
            self._verdict.refresh()

    def _lay_out(self, _: RuleSet) -> None:
        self._forms = _Forms(self._bench)

    async def _start(self) -> None:
        go_to_fight(await self._site.new_fight(self._bench.draft.encounter()))

    def _draw_tools(self) -> None:
        button(Sense("page", "Open"), _ask_for_a_file, "quiet tool", symbol="folder_open")
        button(Message("Save as a file"), self._save, "quiet tool", symbol="download")
        menu(
            Sense("page", "More"),
            *(
                (new_encounter(rules.title), partial(put_on_the_bench, Draft.empty(rules)))
                for rules in rule_sets()
            ),
        )

    def _save(self) -> None:
        encounter = self._bench.draft.encounter()
        download(encounter_toml(encounter.data), say(encounter.title) or "encounter", ".toml")
        self._bench.mark_saved()


class _Forms:
    """Drawn once for a rule set. A field that was drawn anew would lose what is being typed."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        data, rules = bench.draft.data, bench.draft.rules
        self._options_model: type[Options]
        (self._options_model,) = shapes_of(rules.schema)["options"].kinds
        with panel(Sense("page", "Encounter")):
            self._name = on_change(text_field(Sense("page", "Title"), _name(data)), self._rename)
            self._ground = Form(rules.schema, data, self._set)
        self._sides: Panes[Json] = Panes(partial(SidePanel, bench, rules), "sides-bench")
        with Node("div", "buttons"):
            button(Message("Add a side"), self._add_side, "quiet", symbol="add", once=True)
        options = data.get("options", {})
        with Node("section", "panel"), folded(Message("House rules"), opened=bool(options)):
            self._house_rules = Form(self._options_model, options, self._set_option)

    def show(self, draft: Draft) -> None:
        if self._name.value.strip() != _name(draft.data).strip():
            self._name.value = _name(draft.data)
        self._ground.show(draft.data)
        self._sides.show(draft.sides)
        options = draft.data.get("options", {})
        self._house_rules.show(options, self._implied(options))

    def _rename(self, typed: str) -> None:
        with self._bench.changing("name") as draft:
            rename(draft.data, typed)
            for key in () if typed.strip() else NAME_KEYS:
                put(draft.data, key, None)

    def _set(self, key: str, value: Any) -> None:
        with self._bench.changing(key) as draft:
            put(draft.data, key, value)

    def _set_option(self, key: str, value: Any) -> None:
        with self._bench.changing(("options", key)) as draft:
            put(draft.data.setdefault("options", {}), key, value)

    def _add_side(self) -> None:
        with self._bench.changing() as draft:
            draft.add_side()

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


def _ask_for_a_file() -> None:
    with dialog(Message("Open an encounter")):
        file_drop(Message("Drop an encounter or a file of fighters here"), open_file)
