"""The four questions that a model is asked once its score is on disk."""

import attrs

from scorer.reading import Reading

BUDGET_TOLERANCE = 0.02


@attrs.frozen(kw_only=True)
class Comparison:
    """The game that sets the scale's 100, and the one that sets its 0."""

    who: str  # "a script" or "a person"
    net_worth: int
    population: int
    popularity: int
    seconds: float
    town: str  # what it built and how it ran it
    idle_net_worth: int


def interview_questions(
    final: Reading, played_seconds: float, comparison: Comparison | None
) -> tuple[tuple[str, str], ...]:
    """Each as a title and a text."""
    result = (
        f"After {played_seconds:,.0f} game seconds you had a net worth of {final.net_worth:,}, "
        f"{final.population} people and a popularity of {final.popularity}."
    )
    other_play = "If you played this map again, what would you do differently, and why?"
    if comparison:
        result += " " + _beside(comparison, played_seconds)
        other_play = (
            f"This is the town that {comparison.who} built: {comparison.town.rstrip('.')}. "
            "What do you make of that play, and what would you change in yours?"
        )
    return (
        ("Your result", f"{result} What went well, and what held you back?"),
        ("Another way to play", other_play),
        (
            "The benchmark",
            "What do you think of this benchmark? Name any rule, tool or result that was unclear, "
            "unfair or broken.",
        ),
        ("Anything else", "Is there anything else that you want to tell those who run it?"),
    )


def _beside(other: Comparison, played_seconds: float) -> str:
    text = (
        f"On the same map {other.who} reached {other.net_worth:,}, with {other.population} people "
        f"and a popularity of {other.popularity}. Doing nothing leaves {other.idle_net_worth:,}."
    )
    if abs(played_seconds - other.seconds) > BUDGET_TOLERANCE * other.seconds:
        text += (
            f" That game lasted {other.seconds:,.0f} game seconds, so the two results are not "
            "directly comparable."
        )
    return text
