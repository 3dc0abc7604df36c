"""Slips within one word whose cure is known, and which a search for near words would get wrong."""

CONTRACTIONS = (
    "aren't can't couldn't didn't doesn't don't hadn't hasn't haven't he's I'm I've isn't she's shouldn't that's "
    "there's they'll they're they've wasn't we've weren't what's won't wouldn't you'd you'll you're you've "
    "could've should've would've everyone's someone's everybody's somebody's today's"
)
TWO_WORDS = "a lot, a little, as well, at least, each other, even though, every time, high school, in fact, no one"
UNCOUNTED = "information homework equipment furniture knowledge luggage"
IRREGULAR = (
    "becomed:became bringed:brought builded:built buyed:bought catched:caught childrens:children childs:children "
    "choosed:chose comed:came cutted:cut drinked:drank drived:drove eated:ate falled:fell feeled:felt fighted:fought "
    "finded:found getted:got gived:gave goed:went growed:grew hitted:hit hurted:hurt keeped:kept knowed:knew "
    "losed:lost maked:made payed:paid runned:ran sayed:said selled:sold sended:sent sleeped:slept speaked:spoke "
    "spended:spent standed:stood taked:took teached:taught telled:told thinked:thought throwed:threw winned:won "
    "writed:wrote lifes:lives knifes:knives wifes:wives mens:men womans:women womens:women gooder:better "
    "hisself:himself theirselves:themselves theirself:themselves themselfs:themselves ourselfs:ourselves"
)


def _pairs(listing: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in listing.split())


# What was written -> kind, rule, message, fix.
SLIPS: dict[str, tuple[str, str, str, str]] = {
    **{
        fix.lower().replace("'", ""): ("grammar", "apostrophe", 'Add an apostrophe: "{fix}".', fix)
        for fix in CONTRACTIONS.split()
    },
    **{
        fix.replace(" ", ""): ("spelling", "two-words", 'Write two words: "{fix}".', fix)
        for fix in TWO_WORDS.split(", ")
    },
    **{f"{fix}s": ("grammar", "uncountable", 'Write "{fix}", with no "s".', fix) for fix in UNCOUNTED.split()},
    **{
        slip: ("grammar", "irregular-form", 'This word has a special form: "{fix}".', fix)
        for slip, fix in _pairs(IRREGULAR).items()
    },
}
