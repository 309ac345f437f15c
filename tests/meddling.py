"""A game master who picks the values of any override at random."""

TEXTS = {
    "hyperborea": {
        "effect": [
            *("2d6 fire save avoidance half", "1d4 poison 1d4 each round for 2", "heal 1d8"),
            *('"oiled" -2 ac for 1d3', "prone save death", "charmed", "petrified for 2"),
            *("Fireball ca 3", "Sleep", "Haste", "Magic missile", "Mirror image", "Dispel magic"),
        ],
        "item": ["Healing potion", "Spear", "Short bow", "Sleep", "Summon monster I"],
        "value": ["1", "5", "14"],
    },
    "wastelands": {
        "effect": ["2/5/8", "Fire 3/6/10", "Spear"],
        "item": ["Knife", "Sling", "Spear", "Healing herbs"],
        "value": ["0", "2", "2:1:1", "5:3:2"],
    },
}


def values_for(rules, override, rng, fighters, sides):
    """Small ones, at which most happens, and the default oftener than any."""

    def among(parameter):
        if parameter.kind in ("fighter", "side"):
            return fighters if parameter.kind == "fighter" else sides
        if parameter.kind == "text":
            return TEXTS[rules.name].get(parameter.name, ["", "", "oiled"])
        values = parameter.options or range(max(parameter.low, -9), min(parameter.high, 9) + 1)
        values = [1, 1, 2, 3] if parameter.name == "item" else values
        return [*values] + ([] if parameter.default is None else [parameter.default] * len(values))

    return {parameter.name: rng.choice(among(parameter)) for parameter in override.parameters}
