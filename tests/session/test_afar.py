"""A circle in a messenger, with no messenger: who may do what, and where it is answered."""

import pytest

from secha.core.messages import say
from secha.session.afar.circle import GROUP, Person
from secha.session.afar.host import Host
from secha.session.session import Session
from secha.table.saved import delete_fight
from secha.table.table import Table
from tests.session.sitting import words_in
from tests.table.tables import encounter

MASTER, ANNA, BORIS = Person("m", "Greta"), Person("a", "Anna"), Person("b", "Boris")
STOUT = "9:9:9, Knife 1/5/30"
HOUR = 3600


class Club:
    def __init__(self, given=None, **host):
        self.host = Host({}, MASTER.key, **host)
        given = given or encounter(
            [f"Ash {STOUT}", f"Birch {STOUT}"], [f"Ogre {STOUT}"], engaged=True
        )
        self.table = Table.create(given, 1)
        assert self.host.gather("g", "Friday", MASTER, "resume")
        self.says(MASTER, "resume")

    def says(self, person, line, aloud=True):
        """The answers, by place."""
        answers = self.host.hear("g", person, line, aloud).answers
        self.table.refresh()
        return {place: " ".join(say(one.text) for one in lines) for place, lines in answers.items()}

    def buttons(self, place=GROUP):
        posts = self.host.posts("g")[place].values()
        return [button for post in posts for row in post.buttons for button in row]

    def press(self, person, button):
        whisper = say(self.host.press(["g"], person, button.code, True).whisper)
        self.table.refresh()
        return whisper

    def presses(self, person, words, place=GROUP):
        return self.press(person, next(b for b in self.buttons(place) if words in say(b.label)))

    def seats(self, person, fighter):
        self.says(person, f"join {fighter}")
        self.presses(MASTER, "Allow")
        return self

    def shown(self, place=GROUP):
        return words_in([post.lines for post in self.host.posts("g")[place].values()])


def test_a_claim_waits_for_the_game_master():
    club = Club()
    club.presses(ANNA, "Ash")
    assert club.presses(ANNA, "Allow") == "This button is somebody else's."
    assert club.says(ANNA, "attack") == {}
    club.presses(MASTER, "Refuse")
    assert club.host.circles_of(ANNA.key) == []
    club.seats(ANNA, "ash").says(ANNA, "attack")
    assert [asked.who for asked in club.table.declarations] == [0]


@pytest.mark.parametrize(
    "line", ["undo", "wound ogre mortal", "odds", "hint", "late", "fight beast", "dismiss anna"]
)
def test_only_the_game_master_stands_above_the_rules(line):
    club = Club().seats(ANNA, "ash")
    club.says(MASTER, "auto")
    revision = club.table.revision
    assert club.says(ANNA, line) == {GROUP: "only the game master can do that"}
    assert club.table.revision == revision


def test_a_die_that_nobody_asked_for_is_no_order():
    club = Club(encounter([f"Ash {STOUT}"], ["3x Rat"], engaged=True)).seats(ANNA, "ash")
    revision = club.table.revision
    assert club.says(ANNA, "2") == {GROUP: "no roll is asked of you now"}
    assert club.table.revision == revision


def test_a_command_tapped_in_the_menu_says_what_it_needs():
    club = Club()
    assert club.says(MASTER, "dismiss") == {MASTER.key: "No player has joined yet."}
    assert "one of: Anna" in club.seats(ANNA, "ash").says(MASTER, "dismiss")[MASTER.key]
    assert "/lang ru" in club.says(ANNA, "lang")[GROUP]
    assert club.says(ANNA, "lang en").keys() == {ANNA.key}


def test_a_secret_typed_in_the_group_is_to_be_deleted_but_not_another_bots_command():
    club = Club().seats(ANNA, "ash")
    lines = [(MASTER, "add hidden Rat"), (MASTER, "weather"), (ANNA, "log")]
    deleted = [club.host.hear("g", person, line, True).is_secret for person, line in lines]
    assert deleted == [True, False, False]


def test_a_button_is_its_owners_and_goes_stale():
    club = Club().seats(ANNA, "ash").seats(BORIS, "birch")
    hers = next(button for button in club.buttons() if button.whose == ANNA.key)
    assert club.press(BORIS, hers) == "This button is somebody else's."
    club.says(BORIS, "attack")
    assert club.press(ANNA, hers).startswith("✓")
    assert club.table.fight.round == 1
    assert "out of date" in club.press(ANNA, hers)
    assert not club.table.declarations


def test_every_legal_action_of_a_small_fight_has_a_button_on_some_page():
    club = Club(encounter([f"Ash {STOUT}, Spear"], ["5x Rat"], engaged=True)).seats(ANNA, "ash")
    labels = set()
    for _ in range(3):
        labels |= {say(button.label) for button in club.buttons()}
        club.presses(ANNA, "More actions")
    (asked,) = club.table.questions
    assert {say(asked.describe(action)) for action in asked.legal} <= labels


def test_the_game_masters_words_go_to_a_fighter_of_his_own_first():
    club = Club().seats(ANNA, "ash")
    assert club.says(MASTER, "attack", aloud=False).keys() == {MASTER.key}
    assert [asked.who for asked in club.table.declarations] == [1]


def test_players_on_opposite_sides_are_asked_and_answered_in_private():
    club = Club().seats(ANNA, "ash").seats(BORIS, "ogre")
    assert "9:9:9" not in club.shown()
    assert not [button for button in club.buttons() if button.whose in "ab"]
    assert "9:9:9" in club.shown(BORIS.key)
    assert club.says(BORIS, "board ogre").keys() == {BORIS.key}


def test_a_tactic_answers_for_the_late_and_for_nobody_else():
    club = Club().seats(ANNA, "ash")
    assert "12 hours" in club.says(MASTER, "late 12ч")[GROUP]

    def told(now):
        return words_in([news.answers for news in club.host.look_round(now)])

    assert "Anna" not in told(HOUR) + told(12 * HOUR) + told(None)
    assert "A tactic has answered for: Anna" in told(13 * HOUR)
    club.table.refresh()
    assert [asked.who for asked in club.table.questions] == [1]
    assert "Anna" not in told(99 * HOUR)
    assert "not a time" in club.says(MASTER, "late soon")[MASTER.key]


def test_the_late_with_real_dice_are_played_to_the_end_of_the_round_and_no_further():
    club = Club().seats(ANNA, "ash, birch")
    club.presses(ANNA, "I roll real dice")
    club.says(MASTER, "late")
    assert (club.table.fight.round, club.table.paused) == (1, True)


def test_a_player_keeps_his_character_in_the_next_fight_until_he_is_sent_away():
    club = Club().seats(ANNA, "ash")
    club.says(MASTER, f"fight Ash {STOUT} vs 2 Rat")
    assert "Rat 1–2" in club.shown()
    assert "(Anna)" in club.shown()
    club.says(MASTER, "dismiss anna")
    assert "(Anna)" not in club.shown()
    assert club.says(ANNA, "attack") == {}


def test_an_undo_takes_the_round_out_of_the_chat():
    club = Club()
    club.says(MASTER, "auto")
    before = club.host.posts("g")[GROUP].keys()
    club.says(MASTER, "auto")
    assert "Turn 2" in club.shown()
    assert club.says(MASTER, "undo") == {GROUP: "1 input undone"}
    assert club.host.posts("g")[GROUP].keys() == before


def test_the_pages_fight_comes_to_the_group_only_at_the_game_masters_word():
    on_the_page = [None]
    club = Club(on_the_page=lambda: on_the_page[0])
    on_the_page[0] = Table.create(encounter(["Vagrant"], ["Rat"], name="Cellar")).number
    assert len(list(club.host.look_round(None))) == 1
    assert "Vagrant" not in club.shown()
    club.presses(MASTER, "Bring “Cellar”", MASTER.key)
    assert "Vagrant" in club.shown()


def test_a_deleted_fight_is_told_of_once_and_another_can_begin():
    club = Club()
    delete_fight(club.table.path)
    (news,) = [*club.host.look_round(None), *club.host.look_round(None)]
    assert "no longer there" in words_in(news.answers[MASTER.key])
    club.host.hear("g", MASTER, "fight beast", True)
    assert "Mighty beast" in club.shown()


def test_an_adventure_is_followed_from_scene_to_scene():
    club = Club()
    club.says(MASTER, "fight salt-road")
    club.seats(ANNA, "hunter")
    club.says(MASTER, "wound wanderer mortal")
    club.says(MASTER, "wound hunter heavy")
    club.says(MASTER, "end wanderers")
    assert club.says(ANNA, "scene") == {GROUP: "only the game master can do that"}
    assert "Going on spends none" in club.shown(MASTER.key)
    club.presses(MASTER, "Rest as suggested", MASTER.key)
    assert "Going on spends none" not in club.shown(MASTER.key)
    club.presses(MASTER, "Next scene", MASTER.key)
    table = Table.open(club.host.circles["g"].fight)
    assert table.title.text in ("The salt road: Dogs on the trail", "The salt road: The dry well")
    assert Session(table).seats == {1: ANNA.key}
    assert table.rules.standing(table.fight, 1)["wounds"] == [0, 0, 0]
    assert "Hunter" in club.shown()


@pytest.mark.parametrize("is_open", [True, False])
def test_cures_are_pressed_and_the_group_hears_of_them_if_it_knows_the_party(is_open):
    club = Club()
    club.says(MASTER, "fight salt-road")
    club.seats(ANNA, "hunter")
    for line in ("wound hunter light 2", "end party", "say dusk" if is_open else "hide healer"):
        club.says(MASTER, line)
    assert "Scene 1 of 4: The cellar" in club.shown(MASTER.key)
    club.presses(MASTER, "Rest for a night", MASTER.key)
    assert ("The night passes" in club.shown()) == is_open
    club.presses(MASTER, "Undo", MASTER.key)
    assert "The night passes" not in club.shown()
    club.presses(MASTER, "Hunter ← Healer", MASTER.key)
    assert ("Healer: " in club.shown(), "herbs" in club.shown()) == (is_open, is_open)
    told = club.says(MASTER, "scene 4")
    assert "toll" not in (told.get(GROUP, "") + club.shown())


def test_a_fighter_is_shown_with_his_powers():
    club = Club(encounter(["Fighter"], ["Ghoul"], "hyperborea"))
    assert "aralys" in club.says(MASTER, "board ghoul")[MASTER.key]


def test_undo_goes_back_a_scene_unless_another_chat_has_that_one():
    club = Club()
    for line in ("fight salt-road", "end party"):
        club.says(MASTER, line)
    first = club.host.circles["g"].fight
    club.says(MASTER, "scene")
    assert club.host.gather("h", "Sunday", MASTER, "resume")
    club.host.hear("h", MASTER, f"resume {first}", True)
    assert "another chat" in club.says(MASTER, "undo")[MASTER.key]
    club.host.hear("h", MASTER, "fight beast", True)
    club.presses(MASTER, "Undo", MASTER.key)
    assert club.host.circles["g"].fight == first
