import json

from tests.formats.support import read, refusal

SAVES = ("death", "device", "transformation", "avoidance", "sorcery")


def item(kind, name, **system):
    return {"type": kind, "name": name, "system": system}


def actor(kind, *items, **system):
    usual = {"hp": {"value": 9, "max": 9}, "ac": {"value": 6, "dr": 0}, "fa": 2}
    usual["saves"] = {save: {"value": 15} for save in SAVES}
    return {"name": "Ketil", "type": kind, "system": usual | system, "items": list(items)}


def monster(*items, **system):
    usual = {"hp": {"hd": "3d8+3", "value": "15", "max": "15"}, "fa": {"value": 0}}
    usual |= {"thac0": {"value": 17}, "movement": {"base": 30, "value": "Swim 40"}}
    return actor("monster", *items, **usual | {"details": {"morale": "9", "size": "L"}} | system)


def only(data):
    (fighter,), warnings = read(json.dumps(data))
    return fighter, warnings


def test_a_characters_armour_comes_from_what_is_equipped():
    fighter, warnings = only(
        actor(
            "character",
            item("armor", "Chain", type="medium", ac=5, dr=1, mv=30, equipped=True),
            item("armor", "Plate", type="heavy", ac=3, dr=2, mv=20, equipped=False),
            item("shield", "Large shield", ac=2, equipped=True),
            attributes={"str": {"value": 17}, "dex": {"value": 15}},
            movement={"base": {"value": 40}},
        )
    )
    assert [fighter[key] for key in ("ac", "dr", "mv", "shield", "st")] == [2, 1, 30, 2, 17]
    assert "AC 2 from what is equipped, not the stored 6" in warnings


def test_a_characters_weapons_keep_their_own_bonuses_and_the_equipped_come_first():
    ranges = {"short": 50, "medium": "100", "long": 150}
    bow = item("weapon", "Short bow", type="missile", damage="1d6", rof="3/2", range=ranges)
    sword = item(
        "weapon", "Oath", type="melee", wc="2", damage="1d8", atkMod=1, dmgMod=2, equipped=True
    )
    fighter, _ = only(actor("character", bow, sword, atkRate="3/2"))
    assert fighter["weapons"][0] == {
        "name": "Oath",
        "wc": 2,
        "damage": "1d8+2",
        "rate": "3/2",
        "to_hit": 1,
    }
    assert fighter["weapons"][1]["ranges"] == [50, 100, 150]


def test_fighting_ability_wins_over_fa_unless_it_is_zero():
    assert only(actor("npc", fightingAbility={"value": 5}))[0]["fa"] == 5
    assert only(actor("npc", fightingAbility={"value": 0}))[0]["fa"] == 2


def test_wounds_and_save_bonuses_carry_over():
    saves = {save: {"value": 13 if save == "death" else 15} for save in SAVES}
    fighter, _ = only(actor("character", hp={"value": 4, "max": 12}, saves=saves))
    assert (fighter["hp"], fighter["hp_left"]) == (12, 4)
    assert (fighter["sv"], fighter["saves"]) == (15, {"death": 2})


def test_an_older_monster_has_thac0_and_numbers_in_strings():
    fighter, warnings = only(monster(item("ability", "Death roll")))
    assert [fighter[key] for key in ("hp", "fa", "mv", "ml", "size")] == [15, 3, 30, 9, "L"]
    assert fighter["notes"] == ["Death roll"]
    assert "Death roll" in warnings


def test_claws_and_bite_are_one_routine_and_a_name_or_a_counter_gives_the_rate():
    fighter, _ = only(
        monster(
            item("weapon", "Claws x2", damage="1d4", counter={"max": 1}),
            item("weapon", "Bite", damage="1d8", counter={"max": 0}),
            item("weapon", "Club (3/2)", damage="1d6"),
            item("weapon", "Darts", damage="1d3", missile=True, counter={"max": 2}),
            item("weapon", "Rusting touch", damage="0"),
        )
    )
    assert [(w["rate"], w["damage"]) for w in fighter["weapons"]] == [
        ("3/1", "1d4/1d4/1d8"),
        ("3/2", "1d6"),
        ("2/1", "1d3"),
    ]
    assert "Rusting touch 0" in fighter["notes"]


def test_blank_numbers_are_not_zeros():
    blank = {save: {"value": 0} for save in SAVES}
    hp = {"hd": "8d8", "value": 3, "max": 3}
    fighter, warnings = only(monster(saves=blank, hp=hp, details={"morale": "0"}))
    assert (fighter["sv"], fighter.get("ml"), fighter.get("hp")) == (13, None, None)
    assert "hp are rolled" in warnings


def test_a_pack_is_json_lines_and_what_is_no_actor_is_named():
    lines = [monster(), {"name": "Rope", "type": "item"}, monster()]
    fighters, warnings = read("\n".join(map(json.dumps, lines)))
    assert len(fighters) == 2
    assert "Rope was left out" in warnings


def test_a_word_for_a_number_is_refused():
    message = refusal(read, json.dumps(actor("npc", ac={"value": "high"})))
    assert message == "Ketil, ac: “high” is not a whole number"


def test_a_characters_class_and_level_give_his_abilities_but_leave_his_saves():
    details = {"class": "Thief", "level": {"value": 5}}
    thief, _ = only(actor("character", item("feature", "Climb"), hd="d6", details=details))
    assert (thief["hd"], thief["backstab"], thief["lore"]) == ("5", True, ["Climb"])
    assert (thief["sv"], any(thief["saves"].values())) == (15, False)


def test_strength_in_a_formula_counts_once():
    sword = item("weapon", "Sword", type="melee", damage="1d8 + @str.dmgMod + @lvl")
    strong = {"attributes": {"str": {"value": 18}}, "details": {"level": {"value": 2}}}
    hero, warnings = only(actor("character", sword, **strong))
    assert (hero["weapons"][0]["damage"], hero["weapons"][0].get("totals")) == ("1d8+2", None)
    assert "1d8+5 for" in warnings


def test_a_damage_type_is_a_kind_and_further_damage_a_rider():
    more = [{"type": "fire", "formula": "1d6"}]
    brand = item("weapon", "Brand", type="melee", damage="1d8", dmgType="slashing", addlDmg=more)
    (weapon,) = only(actor("npc", brand))[0]["weapons"]
    assert (weapon["kind"], weapon["riders"]) == ("edged", [{"damage": "1d6", "kind": "fire"}])


def test_resistances_are_named():
    assert "resistances: fire 2" in only(actor("npc", resistances={"fire": 2}))[1]


def test_descriptions_give_powers_once_however_often_they_are_repeated():
    hug = "<p><b>Hug</b>: If both claw attacks hit, squeeze for 2d6&nbsp;hp damage.</p>"
    bear, _ = only(
        monster(
            item("weapon", "Bite", damage="1d8"),
            item("weapon", "Claw x2", damage="1d4", description=hug),
            item("ability", "Bear hug", description=hug),
            item("ability", "Thick coat", description="<p>Immune to cold.</p>"),
        )
    )
    assert [(r["attacks"], r["damage"]) for r in bear["weapons"][0]["riders"]] == [([2, 3], "2d6")]
    assert (bear["wards"], bear.get("notes")) == ([{"against": ["cold"]}], None)


def test_an_alignment_and_a_base_save_are_read():
    fighter, _ = only(actor("npc", hd="2", alignment="Chaotic Evil", saves={"base": {"value": 13}}))
    assert (fighter["tags"], fighter["sv"]) == (["evil"], 13)


def test_an_attack_that_is_made_only_by_chance_is_a_note():
    words = "After a bite, 2-in-6 chance that it turns to sting."
    sting = item("weapon", "Sting", damage="1d3", description=words)
    fighter, _ = only(monster(item("weapon", "Bite", damage="1d8", description=words), sting))
    assert ([w["damage"] for w in fighter["weapons"]], fighter["notes"]) == (["1d8"], [words])
