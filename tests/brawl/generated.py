from secha_brawl.ruleset import Brawl

RULES = Brawl()


def encounter(rng):
    sides = [
        {
            "name": f"Side {side}",
            "fighters": [{"name": "Brawler", "hp": rng.randint(1, 4), "count": rng.randint(1, 2)}],
        }
        for side in range(rng.randint(2, 3))
    ]
    return {"rules": "brawl", "options": {"round_limit": 8}, "sides": sides}
