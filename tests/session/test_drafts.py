"""An adventure in the making."""

import pytest

from secha.core.errors import SechaError
from secha.core.names import Name
from secha.core.registry import rule_set
from secha.formats.encounters import check_fighter, load_encounter
from secha.session.drafts import AdventureDraft, Draft, rename

RULES = rule_set("hyperborea")


def adventure(*foes):
    draft = AdventureDraft.empty(RULES)
    draft.add_fighters(draft.sides()[0], [check_fighter(RULES, "Fighter")])
    for foe in foes:
        draft.add_fighters(draft.add_scene(), [check_fighter(RULES, foe)])
    return draft


def names(draft):
    return [scene["name"] for scene in draft.encounter().scenes]


def test_a_scene_goes_by_its_first_foe_until_it_is_named_and_balancing_leaves_that_so():
    draft = adventure("Orc", "Ghoul")
    rename(draft.scene(1), "Crypt")
    draft.take_over(draft.encounter().data)
    whole = draft.encounter().data
    draft.take_over(whole | {"scenes": [whole["scenes"][0] | {"distance": 10}]})
    assert (names(draft), draft.scene(0)["distance"]) == (["Orc", "Crypt"], 10)
    for scene in (0, 1):
        draft.sides(scene)[0]["fighters"] = [check_fighter(RULES, "Ogre")]
    assert names(draft) == ["Ogre", "Crypt"]


def test_an_empty_scene_is_stored_and_named_as_what_is_lacking(home):
    draft = adventure("Orc")
    draft.add_scene()
    draft.store()
    with pytest.raises(SechaError, match=r"2\. Foes: add a fighter"):
        AdventureDraft.stored().encounter()


def test_the_party_and_a_scenes_last_side_stay():
    draft = adventure("Orc")
    draft.add_side(0)
    draft.remove_side(draft.side(Name("Side 2", ru="Сторона 2"), RULES, 0), 0)
    for scene in (None, 0):
        with pytest.raises(SechaError, match="two sides"):
            draft.remove_side(draft.sides(scene)[0], scene)


@pytest.mark.parametrize(
    ("example", "fault"), [("barrow", "one encounter"), ("rats", "Wastelands")]
)
def test_a_scene_is_one_encounter_of_the_same_rules(example, fault):
    with pytest.raises(SechaError, match=fault):
        adventure().add_scene(load_encounter(example).data)


def test_a_stored_one_that_could_not_be_shown_is_passed_over(home):
    draft = adventure("Orc")
    draft.scene(0)["chance"] = "often"
    draft.store()
    assert AdventureDraft.stored() is None


@pytest.mark.parametrize("kind", [Draft, AdventureDraft])
def test_an_empty_one_whose_rules_are_no_longer_installed_is_passed_over(home, kind):
    kind(kind.empty(RULES).data | {"rules": "uninstalled"}).store()
    assert kind.stored() is None
