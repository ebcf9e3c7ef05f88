from arena.games.town.art.pen.sprites import Cache, clear


def test_a_full_cache_drops_what_was_used_longest_ago():
    made = []

    def square(name):
        made.append(name)
        return clear((100, 100))

    cache = Cache(limit=100_000)  # room for two
    for name in "abacab":
        cache.picture(square, name)
    assert made == list("abcb")
