"""Why the heroes go down, and what comes of it."""

from torchfall.api import StoryPage

OPENING = (
    StoryPage(
        "story_town",
        "The great lamp had burned for a thousand years. The dark came as far as the trees, and"
        " there it waited.",
    ),
    StoryPage("story_lamp_out", "One night it went out. There was no wind."),
    StoryPage(
        "story_fall",
        "Its flame fell down the old well-stair, and nobody heard it land. They call that night"
        " the Torchfall. No morning has come since.",
    ),
    StoryPage(
        "story_torches",
        "A few torches had been lit from the lamp, and those still burn. The town has given them"
        " to you.",
    ),
    StoryPage(
        "story_descent",
        "The flame broke as it fell. Old things have found the pieces, and they like the warmth."
        " Go down, and take it back.",
    ),
)

ENDING = (
    StoryPage(
        "story_flame",
        "The last of them lets go. Piece by piece, the light comes home.",
    ),
    StoryPage(
        "story_climb",
        "It is a long way up. You light every lamp that you pass, for those who did not get this"
        " far.",
    ),
    StoryPage(
        "story_dawn",
        "The great lamp catches, and the sun rises to see it. Tonight, somebody will have to keep"
        " it burning.",
    ),
)
