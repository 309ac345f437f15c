"""The words of the rules: how each is shown, and what people may type for it."""

from secha.core.messages import Message, Sense, Text
from secha.core.views import Word


def _word(label: Text, typed: str) -> Word:
    return Word(label, tuple(typed.split(", ")))


# Every way to strike answers to "attack", so that the one word finds whichever is legal.
_ATTACK = "attack, атака, атаковать"

WORDS = {
    "attack": _word(Sense("h", "attack"), f"{_ATTACK}, hit, strike, бить, удар, ударить"),
    "pin": _word(Sense("h", "pin"), "pin, grapple, прижать"),
    "shove": _word(Sense("h", "shove"), "shove, push, толкнуть, толчок"),
    "disarm": _word(Sense("h", "disarm"), "disarm, обезоружить"),
    "hold": _word(Sense("h", "keep pinned"), "hold, держать, удерживать"),
    "dodge": _word(Sense("h", "dodge"), "dodge, уклонение, уклониться"),
    "shield_wall": _word(Sense("h", "shield wall"), "wall, shield wall, стена, стена щитов"),
    "shoot": _word(
        Sense("h", "shoot"), f"shoot, fire, throw, стрелять, стрельба, выстрел, метнуть, {_ATTACK}"
    ),
    "ready_arrow": _word(
        Sense("h", "ready an arrow"), "ready, ready arrows, приготовить, приготовить стрелы"
    ),
    "cast": _word(Sense("h", "cast"), "cast, spell, magic, колдовать, заклинание, магия, каст"),
    "drink": _word(Sense("h", "drink"), "drink, potion, выпить, пить, зелье, напоить"),
    "use": _word(Sense("h", "use"), "use, power, ability, применить, способность, изгнать"),
    "avert": _word(Sense("h", "avert the eyes"), "avert, look away, отвести, отвести глаза"),
    "bind": _word(Sense("h", "bind wounds"), "bind, bandage, перевязать, перевязка"),
    "close": _word(Sense("h", "close in"), "close, approach, сблизиться, подойти, сближение"),
    "move": _word(Sense("h", "move"), "move, go, идти, движение"),
    "withdraw": _word(Sense("h", "withdraw"), "withdraw, retreat, отойти, отступить, отход"),
    "flee": _word(Sense("h", "flee"), "flee, run, бежать, убежать, бегство"),
    "stand_up": _word(Sense("h", "stand up"), "stand, stand up, встать, подняться"),
    "pick_up": _word(Sense("h", "pick up"), "pick, pick up, подобрать, поднять"),
    "move_and_attack": _word(
        Sense("h", "move and attack"),
        f"advance, move and attack, напасть, движение и атака, {_ATTACK}",
    ),
    "charge": _word(Sense("h", "charge"), f"charge, чардж, натиск, конный чардж, {_ATTACK}"),
    "move_and_shoot": _word(
        Sense("h", "move and shoot"), "skirmish, move and shoot, перебежка, движение и стрельба"
    ),
    "wait": _word(Sense("h", "wait"), "wait, pass, ждать, пас"),
    "draw_weapon": _word(Sense("h", "draw"), "draw, wield, достать, взять"),
    "delay": _word(Sense("h", "delay"), "delay, задержать, задержать действие, задержка"),
    "set_spear": _word(
        Sense("h", "set a spear"), "set, brace, set spear, поставить, поставить копьё"
    ),
    "reckless": _word(Sense("h", "reckless"), "reckless, recklessly, яростно, яростная"),
    "careful": _word(Sense("h", "careful"), "careful, carefully, осторожно, осторожная"),
    "decline": _word(Sense("h", "decline"), "decline, no, отказаться, нет"),
    "something_else": _word(Sense("h", "something else"), "other, something else, другое, иное"),
}

CONDITION_WORDS = {
    "dead": _word(Sense("h", "dead"), "dead, мёртв"),
    "unconscious": _word(Sense("h", "unconscious"), "unconscious, без сознания"),
    "escaped": _word(Sense("h", "escaped"), "escaped, скрылся"),
    "surrendered": _word(Sense("h", "surrendered"), "surrendered, сдался"),
    "asleep": _word(Sense("h", "asleep"), "asleep, sleep, спит, сон"),
    "held": _word(Sense("h", "held"), "held, paralysed, скован, паралич"),
    "routed": _word(Sense("h", "routed"), "routed, бегство, в бегстве"),
    "fleeing": _word(Sense("h", "fleeing"), "fleeing, убегает"),
    "stunned": _word(Sense("h", "stunned"), "stunned, stun, оглушён, стан"),
    "prone": _word(Sense("h", "prone"), "prone, лежит"),
    "pinned": _word(Sense("h", "pinned"), "pinned, прижат"),
    "off_balance": _word(Sense("h", "off balance"), "off balance, неустойчив"),
    "encumbered": _word(Sense("h", "encumbered"), "encumbered, перегружен"),
    "blind": _word(Sense("h", "blind"), "blind, ослеплён, слеп"),
    "invisible": _word(Sense("h", "invisible"), "invisible, невидим"),
    "shield_wall": _word(Sense("h", "shield wall"), "shield wall, стена щитов"),
    "off_hand": _word(Sense("h", "off-hand weapon"), "off hand, вторая рука"),
    "bound": _word(Sense("h", "wounds bound"), "bound, перевязан"),
    "afraid": _word(Sense("h", "afraid"), "afraid, fear, напуган, страх"),
    "petrified": _word(Sense("h", "petrified"), "petrified, stone, окаменел, камень"),
    "charmed": _word(Sense("h", "charmed"), "charmed, charm, очарован"),
    "slowed": _word(Sense("h", "slowed"), "slowed, slow, замедлен"),
    "hasted": _word(Sense("h", "hasted"), "hasted, haste, ускорен"),
    "entangled": _word(Sense("h", "entangled"), "entangled, опутан"),
    "silenced": _word(Sense("h", "silenced"), "silenced, silence, онемел, тишина"),
    "flying": _word(Sense("h", "flying"), "flying, летит, полёт"),
    "averted": _word(Sense("h", "eyes averted"), "averted, отвёл глаза"),
}

BY_HAND = Message("the game master applies its effect")

SAVE_WORDS: dict[str, Text] = {
    "death": Sense("h", "death save"),
    "transformation": Sense("h", "transformation save"),
    "device": Sense("h", "device save"),
    "avoidance": Sense("h", "avoidance save"),
    "sorcery": Sense("h", "sorcery save"),
}

SAVES_TYPED = {
    name: _word(SAVE_WORDS[name], f"{name}, {others}")
    for name, others in {
        "death": "смерть, смерти, poison, яда",
        "transformation": "превращение, превращения",
        "device": "устройство, устройств, устройства",
        "avoidance": "избегание, избегания, уклонение, breath",
        "sorcery": "колдовство, колдовства, spells",
    }.items()
}

TEST_WORDS = {
    "strength": _word(Sense("h", "strength test"), "strength, сила, st"),
    "dexterity": _word(Sense("h", "dexterity test"), "dexterity, ловкость, dx"),
}

COVER_WORDS = {
    "2": _word(Sense("h", "cover −{penalty}", penalty=2), "2, -2, partial, частичное"),
    "5": _word(Sense("h", "cover −{penalty}", penalty=5), "5, -5, full, полное"),
    "0": _word(Sense("h", "no cover"), "0, none, нет"),
}

HEIGHT_WORDS = {
    "higher": _word(Sense("h", "on higher ground"), "higher, выше"),
    "level": _word(Sense("h", "on level ground"), "level, вровень, none, нет"),
}

WAY_WORDS = {
    "open": _word(Sense("h", "a way out is open"), "open, открыт"),
    "shut": _word(Sense("h", "cornered"), "shut, закрыт, cornered"),
    "usual": _word(Sense("h", "no special way out"), "usual, обычный"),
}

MODIFIER_WORDS = {
    "higher": _word(Sense("h", "higher"), "higher, выше"),
    "lower": _word(Sense("h", "lower"), "lower, ниже"),
    "rear": _word(Sense("h", "rear"), "rear, тыл"),
    "flank": _word(Sense("h", "flank"), "flank, фланг"),
    "encumbered": _word(Sense("h", "target encumbered"), "encumbered, перегружен"),
    "off_balance": _word(Sense("h", "target off balance"), "off balance, неустойчив"),
    "fleeing": _word(Sense("h", "target fleeing"), "fleeing, убегает"),
    "prone": _word(Sense("h", "target down"), "prone, pinned, лежит, прижат"),
    "stunned": _word(Sense("h", "target helpless"), "stunned, оглушён, стан"),
    "attacker_unseen": _word(Sense("h", "unseen"), "unseen, незаметно, невидим"),
    "target_unseen": _word(Sense("h", "blindly"), "blindly, вслепую"),
}

TRIGGER_WORDS = {
    "leader_killed": _word(Sense("h", "leader fallen"), "leader, лидер"),
    "first_death": _word(Sense("h", "first death"), "first death, первая смерть"),
    "half_dead": _word(Sense("h", "half have fallen"), "half dead, половина пала"),
    "terrible_sorcery": _word(
        Sense("h", "terrible sorcery"), "sorcery, terrible sorcery, колдовство, ужасное колдовство"
    ),
    "strong_position": _word(
        Sense("h", "enemy's strong position"), "position, strong position, позиция, сильная позиция"
    ),
    "half_hp": _word(Sense("h", "half hp lost"), "half hp, половина хп"),
    "forced": _word(Sense("h", "game master's call"), "now, сейчас"),
}

BONUS_WORDS = {
    "to_hit": _word(Sense("h", "to hit"), "hit, to hit, попадание"),
    "damage": _word(Sense("h", "damage"), "damage, урон"),
    "ac": _word("AC", "ac, защита"),
    "saves": _word(Sense("h", "saves"), "saves, спасброски, спас"),
    "morale": _word(Sense("h", "morale"), "morale, мораль"),
    "dr": _word("DR", "dr, поглощение"),
    "mv": _word("MV", "mv, скорость"),
    "enchantment": _word(Sense("h", "enchantment"), "enchantment, чары"),
}
