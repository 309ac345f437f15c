"""The words of the rules: how each is shown, and what people may type for it."""

from secha.core.messages import Message, Sense, Text
from secha.core.views import word

# Every way to strike answers to "attack", so that the one word finds whichever is legal.
_ATTACK = "attack, атака, атаковать"

WORDS = {
    "attack": word(Sense("h", "attack"), f"{_ATTACK}, hit, strike, бить, удар, ударить"),
    "pin": word(Sense("h", "pin"), "pin, grapple, прижать"),
    "shove": word(Sense("h", "shove"), "shove, push, толкнуть, толчок"),
    "disarm": word(Sense("h", "disarm"), "disarm, обезоружить"),
    "hold": word(Sense("h", "keep pinned"), "hold, держать, удерживать"),
    "dodge": word(Sense("h", "dodge"), "dodge, уклонение, уклониться"),
    "shield_wall": word(Sense("h", "shield wall"), "wall, shield wall, стена, стена щитов"),
    "shoot": word(
        Sense("h", "shoot"), f"shoot, fire, throw, стрелять, стрельба, выстрел, метнуть, {_ATTACK}"
    ),
    "ready_arrow": word(
        Sense("h", "ready an arrow"), "ready, ready arrows, приготовить, приготовить стрелы"
    ),
    "cast": word(Sense("h", "cast"), "cast, spell, magic, колдовать, заклинание, магия, каст"),
    "drink": word(Sense("h", "drink"), "drink, potion, выпить, пить, зелье, напоить"),
    "use": word(Sense("h", "use"), "use, power, ability, применить, способность, изгнать"),
    "avert": word(Sense("h", "avert the eyes"), "avert, look away, отвести, отвести глаза"),
    "bind": word(Sense("h", "bind wounds"), "bind, bandage, перевязать, перевязка"),
    "close": word(Sense("h", "close in"), "close, approach, сблизиться, подойти, сближение"),
    "move": word(Sense("h", "move"), "move, go, идти, движение"),
    "withdraw": word(Sense("h", "withdraw"), "withdraw, retreat, отойти, отступить, отход"),
    "flee": word(Sense("h", "flee"), "flee, run, бежать, убежать, бегство"),
    "stand_up": word(Sense("h", "stand up"), "stand, stand up, встать, подняться"),
    "pick_up": word(Sense("h", "pick up"), "pick, pick up, подобрать, поднять"),
    "move_and_attack": word(
        Sense("h", "move and attack"),
        f"advance, move and attack, напасть, движение и атака, {_ATTACK}",
    ),
    "charge": word(Sense("h", "charge"), f"charge, чардж, натиск, конный чардж, {_ATTACK}"),
    "move_and_shoot": word(
        Sense("h", "move and shoot"), "skirmish, move and shoot, перебежка, движение и стрельба"
    ),
    "wait": word(Sense("h", "wait"), "wait, pass, ждать, пас"),
    "draw_weapon": word(Sense("h", "draw"), "draw, wield, достать, взять"),
    "delay": word(Sense("h", "delay"), "delay, задержать, задержать действие, задержка"),
    "set_spear": word(
        Sense("h", "set a spear"), "set, brace, set spear, поставить, поставить копьё"
    ),
    "reckless": word(Sense("h", "reckless"), "reckless, recklessly, яростно, яростная"),
    "careful": word(Sense("h", "careful"), "careful, carefully, осторожно, осторожная"),
    "decline": word(Sense("h", "decline"), "decline, no, отказаться, нет"),
    "something_else": word(Sense("h", "something else"), "other, something else, другое, иное"),
}

CONDITION_WORDS = {
    "dead": word(Sense("h", "dead"), "dead, мёртв"),
    "unconscious": word(Sense("h", "unconscious"), "unconscious, без сознания"),
    "escaped": word(Sense("h", "escaped"), "escaped, скрылся"),
    "surrendered": word(Sense("h", "surrendered"), "surrendered, сдался"),
    "asleep": word(Sense("h", "asleep"), "asleep, sleep, спит, сон"),
    "held": word(Sense("h", "held"), "held, paralysed, скован, паралич"),
    "routed": word(Sense("h", "routed"), "routed, бегство, в бегстве"),
    "fleeing": word(Sense("h", "fleeing"), "fleeing, убегает"),
    "stunned": word(Sense("h", "stunned"), "stunned, stun, оглушён, стан"),
    "prone": word(Sense("h", "prone"), "prone, лежит"),
    "pinned": word(Sense("h", "pinned"), "pinned, прижат"),
    "off_balance": word(Sense("h", "off balance"), "off balance, неустойчив"),
    "encumbered": word(Sense("h", "encumbered"), "encumbered, перегружен"),
    "blind": word(Sense("h", "blind"), "blind, ослеплён, слеп"),
    "invisible": word(Sense("h", "invisible"), "invisible, невидим"),
    "shield_wall": word(Sense("h", "shield wall"), "shield wall, стена щитов"),
    "off_hand": word(Sense("h", "off-hand weapon"), "off hand, вторая рука"),
    "bound": word(Sense("h", "wounds bound"), "bound, перевязан"),
    "afraid": word(Sense("h", "afraid"), "afraid, fear, напуган, страх"),
    "petrified": word(Sense("h", "petrified"), "petrified, stone, окаменел, камень"),
    "charmed": word(Sense("h", "charmed"), "charmed, charm, очарован"),
    "slowed": word(Sense("h", "slowed"), "slowed, slow, замедлен"),
    "hasted": word(Sense("h", "hasted"), "hasted, haste, ускорен"),
    "entangled": word(Sense("h", "entangled"), "entangled, опутан"),
    "silenced": word(Sense("h", "silenced"), "silenced, silence, онемел, тишина"),
    "flying": word(Sense("h", "flying"), "flying, летит, полёт"),
    "averted": word(Sense("h", "eyes averted"), "averted, отвёл глаза"),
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
    name: word(SAVE_WORDS[name], f"{name}, {others}")
    for name, others in {
        "death": "смерть, смерти, poison, яда",
        "transformation": "превращение, превращения",
        "device": "устройство, устройств, устройства",
        "avoidance": "избегание, избегания, уклонение, breath",
        "sorcery": "колдовство, колдовства, spells",
    }.items()
}

TEST_WORDS = {
    "strength": word(Sense("h", "strength test"), "strength, сила, st"),
    "dexterity": word(Sense("h", "dexterity test"), "dexterity, ловкость, dx"),
}

COVER_WORDS = {
    "2": word(Sense("h", "cover −{penalty}", penalty=2), "2, -2, partial, частичное"),
    "5": word(Sense("h", "cover −{penalty}", penalty=5), "5, -5, full, полное"),
    "0": word(Sense("h", "no cover"), "0, none, нет"),
}

HEIGHT_WORDS = {
    "higher": word(Sense("h", "on higher ground"), "higher, выше"),
    "level": word(Sense("h", "on level ground"), "level, вровень, none, нет"),
}

WAY_WORDS = {
    "open": word(Sense("h", "a way out is open"), "open, открыт"),
    "shut": word(Sense("h", "cornered"), "shut, закрыт, cornered"),
    "usual": word(Sense("h", "no special way out"), "usual, обычный"),
}

MODIFIER_WORDS = {
    "higher": word(Sense("h", "higher"), "higher, выше"),
    "lower": word(Sense("h", "lower"), "lower, ниже"),
    "rear": word(Sense("h", "rear"), "rear, тыл"),
    "flank": word(Sense("h", "flank"), "flank, фланг"),
    "encumbered": word(Sense("h", "target encumbered"), "encumbered, перегружен"),
    "off_balance": word(Sense("h", "target off balance"), "off balance, неустойчив"),
    "fleeing": word(Sense("h", "target fleeing"), "fleeing, убегает"),
    "prone": word(Sense("h", "target down"), "prone, pinned, лежит, прижат"),
    "stunned": word(Sense("h", "target helpless"), "stunned, оглушён, стан"),
    "attacker_unseen": word(Sense("h", "unseen"), "unseen, незаметно, невидим"),
    "target_unseen": word(Sense("h", "blindly"), "blindly, вслепую"),
}

TRIGGER_WORDS = {
    "leader_killed": word(Sense("h", "leader fallen"), "leader, лидер"),
    "first_death": word(Sense("h", "first death"), "first death, первая смерть"),
    "half_dead": word(Sense("h", "half have fallen"), "half dead, половина пала"),
    "terrible_sorcery": word(
        Sense("h", "terrible sorcery"), "sorcery, terrible sorcery, колдовство, ужасное колдовство"
    ),
    "strong_position": word(
        Sense("h", "enemy's strong position"), "position, strong position, позиция, сильная позиция"
    ),
    "half_hp": word(Sense("h", "half hp lost"), "half hp, половина хп"),
    "forced": word(Sense("h", "game master's call"), "now, сейчас"),
}

BONUS_WORDS = {
    "to_hit": word(Sense("h", "to hit"), "hit, to hit, попадание"),
    "damage": word(Sense("h", "damage"), "damage, урон"),
    "ac": word("AC", "ac, защита"),
    "saves": word(Sense("h", "saves"), "saves, спасброски, спас"),
    "morale": word(Sense("h", "morale"), "morale, мораль"),
    "dr": word("DR", "dr, поглощение"),
    "mv": word("MV", "mv, скорость"),
    "enchantment": word(Sense("h", "enchantment"), "enchantment, чары"),
}
