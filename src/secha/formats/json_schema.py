"""A JSON Schema of encounter and adventure files, with which editors complete and check them."""

from collections.abc import Sequence
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from secha.core.adventure import AdventureKeys, SceneKeys
from secha.core.limits import MOST_SCENES
from secha.core.lineup import Json, only, without
from secha.core.messages import Message, Text, joined, say
from secha.core.names import Name
from secha.core.protocol import SOLVED, RuleSet
from secha.core.schema import EncounterFile, Entry, Model, SideEntry, shapes_of
from secha.formats.checking import FORMAT

_TEXT = {"type": "string"}
_SCALAR = {"type": ["string", "integer", "boolean"]}


def encounter_schema(rule_sets: Sequence[RuleSet]) -> Json:
    """A file's `rules` pick the part that applies. Descriptions are in the current language."""
    definitions: Json = {}
    cases = []
    for rules in rule_sets:
        encounter = _schema_of(rules.schema, rules)
        own = {f"{rules.name}.{key}": table for key, table in encounter.pop("$defs", {}).items()}
        definitions |= own
        either = {
            "if": {"anyOf": [{"required": ["scenes"]}, {"required": ["party"]}]},
            "then": _adventure(encounter, own, rules),
            "else": encounter,
        }
        names = [rules.name, *rules.title.spellings()]
        cases.append({"if": {"properties": {"rules": {"enum": names}}}, "then": either})
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",  # the newest that all editors know
        "title": say(Message("A Secha encounter")),
        "type": "object",
        "required": ["rules"],
        "properties": {
            "rules": {"enum": [n for c in cases for n in c["if"]["properties"]["rules"]["enum"]]}
        },
        "allOf": cases,
        "definitions": definitions,
    }


def _schema_of(model: type[Model], rules: RuleSet) -> Json:
    return model.model_json_schema(
        ref_template=f"#/definitions/{rules.name}.{{model}}",
        schema_generator=type("Generator", (_Generator,), {"rules": rules}),
    )


def _adventure(encounter: Json, definitions: Json, rules: RuleSet) -> Json:
    """Made of an encounter's parts, as the file is. A side in it needs no name."""
    keys = encounter["properties"]
    named = definitions.get(keys["sides"]["items"].get("$ref", "").rpartition("/")[2], {})
    side = without(named, "anyOf")
    fighters = side.get("properties", {}).get("fighters", {})
    foes = {"anyOf": [side, fighters, fighters.get("items", {}), {"type": "array", "items": side}]}
    scene = without(_schema_of(SceneKeys, rules), "required")
    scene["properties"] |= without(keys, "sides", "format") | {
        "foes": foes,
        "party": side,
        "encounter": _TEXT,
    }
    scene["anyOf"] = [{"required": ["foes"]}, {"required": ["encounter"]}]
    adventure: Json = _schema_of(AdventureKeys, rules) | {"required": ["party", "scenes"]}
    adventure["properties"] |= only(keys, "rules", "format", "catalogue", "options") | {
        "party": {"anyOf": foes["anyOf"][:3]},
        "scenes": {"type": "array", "items": {"anyOf": [scene, _TEXT]}, "maxItems": MOST_SCENES},
    }
    return adventure


class _Generator(GenerateJsonSchema):
    """Adds the short forms that the models expand before they check a table."""

    rules: RuleSet

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def nullable_schema(self, schema: Any) -> Json:
        return self.generate_inner(schema["schema"])  # TOML has no null

    def function_before_schema(self, schema: Any) -> Json:
        """A value that is tidied first may be written in another type than its own."""
        table = super().function_before_schema(schema)
        if schema["schema"]["type"] in ("model", "model-fields", "function-before") or (
            "enum" in table and table["type"] == "string"
        ):
            return table
        return {"anyOf": [table, _SCALAR]}

    def model_schema(self, schema: Any) -> Json:
        table, model = super().model_schema(schema), schema["cls"]
        table.pop("description", None)
        keys = table["properties"]
        for key, shape in shapes_of(model).items():
            if keys[key].get("default", 0) is None:
                del keys[key]["default"]
            if shape.about:
                keys[key] |= _described(joined([shape.label, shape.about.help], ". "))
        for key in model.loose:
            keys[key] = {"anyOf": [keys.get(key, {}), _SCALAR]}
        if issubclass(model, EncounterFile):
            keys["format"] = {"const": FORMAT}
            keys["catalogue"] = {"type": ["string", "array"], "items": _TEXT} | _described(
                Message("Catalogue files, from this file's folder.")
            )
        if issubclass(model, SideEntry):
            keys["tactic"]["enum"] = [*self.rules.tactics, *SOLVED]
            keys["roster"] = _TEXT | _described(Message("A saved roster, whose fighters join."))
            table["anyOf"] = [{"required": table.pop("required")}, {"required": ["roster"]}]
        return self._entry(table, model) if issubclass(model, Entry) else table

    def _entry(self, table: Json, model: type[Entry]) -> Json:
        """The catalogue may supply any key, so none is required."""
        entries = self.rules.catalogue.sections.get(model.section, ())
        named = _TEXT | _described(Message("A catalogue name, or a line of notation."))
        named["examples"] = [say(Name.of(entry)) for entry in entries]
        table["properties"]["like"] = named
        table.pop("required", None)
        return {"anyOf": [table, named]}


def _described(text: Text) -> Json:
    return {"description": say(text)}
