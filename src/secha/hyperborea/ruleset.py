"""Hyperborea, as the rest of Secha sees it."""

from collections.abc import Mapping, Sequence

from secha.core.camp import Camp
from secha.core.conduct import MINDLESS
from secha.core.lineup import Json
from secha.core.messages import Sense, Text
from secha.core.names import Name
from secha.core.protocol import Demo, Importer, RuleSet
from secha.core.questions import Roll
from secha.hyperborea.camp import HyperboreaCamp
from secha.hyperborea.fight import HyperboreaFight
from secha.hyperborea.files import binding, gear, powers, preparing, survivors
from secha.hyperborea.files.peaceful import is_peaceful
from secha.hyperborea.files.schema import Fighter, HyperboreaFile
from secha.hyperborea.improvising import amending, ground, trials
from secha.hyperborea.improvising.overrides import OVERRIDES
from secha.hyperborea.model import saving
from secha.hyperborea.model.events import EVENTS
from secha.hyperborea.tactics.instinct import temperament_of
from secha.hyperborea.tactics.plain import Plain, ignores
from secha.hyperborea.tactics.seasoned import Seasoned
from secha.hyperborea.wording import board, log, prompts, warnings
from secha.hyperborea.wording.abilities import abilities
from secha.hyperborea.wording.chances import chances
from secha.hyperborea.wording.powers import in_words
from secha.hyperborea.wording.words import WORDS


class Hyperborea(RuleSet[HyperboreaFight]):
    name = "hyperborea"
    title = Name("Hyperborea", ru="Гиперборея")
    schema = HyperboreaFile
    sections = {
        "fighters": Fighter,
        "weapons": gear.Weapon,
        "armours": gear.Armour,
        "spells": powers.Spell,
        "potions": powers.Potion,
        "powers": powers.Power,
    }
    events = EVENTS
    tactics = {"seasoned": Seasoned(), "plain": Plain()}
    words = WORDS
    free_amounts = ("move", "withdraw", "move_and_shoot")
    overrides = (*OVERRIDES[:2], *trials.OVERRIDES, *OVERRIDES[2:], *ground.OVERRIDES)
    placing = "place"
    amendable = amending.AMENDABLE
    demo = Demo("toll-bridge", seed=2)

    start = staticmethod(preparing.start)
    reinforce = staticmethod(preparing.reinforce)
    save_state = staticmethod(saving.save_state)
    narrate = staticmethod(log.narrate)
    describe = staticmethod(prompts.describe)
    explain = staticmethod(prompts.explain)
    pose = staticmethod(prompts.pose)
    rolled_for = staticmethod(prompts.rolled_for)
    item_name = staticmethod(prompts.item_name)
    board = staticmethod(board.board)
    chances = staticmethod(chances)
    survivor = staticmethod(survivors.survivor)
    healed = staticmethod(survivors.healed)
    restored = staticmethod(survivors.restored)
    restocked = staticmethod(survivors.restocked)
    abilities = staticmethod(abilities)
    in_words = staticmethod(in_words)

    def restore_state(self, fight: HyperboreaFight, state: Json) -> None:
        saving.restore_state(fight, state, binding.effect_from)

    def standing(self, fight: HyperboreaFight, who: int) -> Json:
        fighter = fight.fighters[who]
        return {"status": fighter.status(), "hp": fighter.hp}

    def need_names(self, roll: Roll) -> Sequence[Text]:
        if roll.why == "attack" and len(roll.needs) > 1:  # H34
            return [Sense("h", "hit"), Sense("h", "effect"), Sense("h", "effect")]
        return [Sense("h", "surprised")] if roll.why == "surprise" else ()

    def left_unused(self, fight: HyperboreaFight, who: int, tactic: str) -> Sequence[Text]:
        sheet = fight.fighters[who].sheet
        items = [*sheet.spells, *sheet.potions, *sheet.powers]
        mindless = tactic == "seasoned" and temperament_of(fight, fight.fighters[who]) == MINDLESS
        dull = mindless or tactic == "plain"
        unused = (one for one in items if one.by_hand or (dull and ignores(one)))
        names = [one.name for one in unused if not (one.by_hand and is_peaceful(one.name))]
        return [*names, *warnings.too_slow(sheet)]

    def hangs_on(self, fight: HyperboreaFight, routing: Sequence[int]) -> Sequence[Text]:
        return list(warnings.hangs_on(fight, routing))

    def camp(self) -> Camp:
        return HyperboreaCamp()

    def notation(self, entry: Json, language: str) -> str:
        from secha.hyperborea.importing.writing import write_stat_block

        return write_stat_block(entry, language, self.catalogue)

    def notation_in_full(self, entry: Json, language: str) -> str:
        from secha.hyperborea.importing.writing import write_stat_block

        return write_stat_block(entry, language, self.catalogue, in_full=True)

    def importers(self) -> Sequence[Importer]:
        from secha.hyperborea.importing import IMPORTERS

        return IMPORTERS

    def dialects(self) -> Mapping[str, Text]:
        from secha.hyperborea.importing.dialects import DIALECTS

        return {name: dialect.title for name, dialect in DIALECTS.items()}
