"""Words that the US and Britain spell differently, built from stems and endings."""


def _pairs(stems: str, us: str, british: str, endings: str = "-") -> list[tuple[str, str]]:
    """Each stem with each ending, where "-" is none."""
    tails = [ending.strip("-") for ending in endings.split()]
    return [(stem + us + tail, stem + british + tail) for stem in stems.split() for tail in tails]


def _whole(pairs: str) -> list[tuple[str, str]]:
    return [(us, british) for us, british in (pair.split("/") for pair in pairs.split())]


# Each spelling is wrong in the other variety.
_BOTH_WAYS = [
    *_pairs("col endeav fav flav harb hon hum lab sav", "or", "our", "- s ed ing"),
    *_pairs("arm behavi neighb od parl rum savi tum vap watercol", "or", "our", "- s"),
    *_pairs("cand clam demean ferv splend val vig", "or", "our"),
    *_pairs("arm discol multicol rum", "or", "our", "ed"),
    *_pairs("col flav", "or", "our", "ful less"),
    *_pairs("fav hon unfav", "or", "our", "able ably"),
    *_pairs("fav", "or", "our", "ite ites itism"),
    *_pairs("neighb", "or", "our", "hood hoods ing ly"),
    *_pairs("lab", "or", "our", "er ers"),
    *_pairs("behavi", "or", "our", "al"),
    *_pairs("cent fib lit millilit kilomet centimet millimet", "er", "re", "- s"),
    *_pairs("calib lust meag somb", "er", "re"),
    *_pairs("defen offen", "se", "ce", "- s"),
    *_pairs("channe counse fue labe leve mode quarre signa tota trave", "l", "ll", "ed ing"),
    *_pairs("counse", "l", "ll", "or ors"),
    *_pairs("jewe trave", "l", "ll", "er ers"),
    *_pairs("enro fulfi", "ll", "l", "- s ment"),
    *_pairs("ski wi", "ll", "l", "ful fully"),
    *_pairs("anal paral", "yz", "ys", "e ed ing"),
    *_pairs("m", "old", "ould", "- s ed ing y"),
    *_pairs("s", "keptic", "ceptic", "- s al ism"),
    *_whole("aluminum/aluminium anemia/anaemia centered/centred cozy/cosy diarrhea/diarrhoea jewelry/jewellery"),
    *_whole("leukemia/leukaemia maneuver/manoeuvre maneuvers/manoeuvres marvelous/marvellous mustache/moustache"),
    *_whole("pajamas/pyjamas pediatric/paediatric pediatrician/paediatrician plow/plough plowed/ploughed"),
]
# The British spelling is accepted in the US too, or is another word there ("analyses").
_US_ONLY = _whole(
    "analyzes/analyses catalog/catalogue catalogs/catalogues gray/grey practiced/practised practicing/practising"
    " canceled/cancelled canceling/cancelling theater/theatre theaters/theatres"
)
_ISE = (
    "agon apolog author capital categor character civil colon critic custom emphas energ fantas fertil final general"
    " hospital jeopard legal maxim memor minim mobil modern normal optim organ penal personal priorit public real"
    " recogn revolution social special stabil standard summar symbol sympath util visual"
)
# The US spelling is accepted in Britain too, at least in some sense.
_BRITISH_ONLY = [
    *_pairs(_ISE, "iz", "is", "e es ed ing"),
    *_pairs("author character civil colon general global industrial organ real social", "iz", "is", "ation"),
    *_pairs("civil general organ", "iz", "is", "ations"),
    *_whole("check/cheque checks/cheques curb/kerb license/licence licenses/licences meter/metre meters/metres"),
    *_whole("practice/practise practices/practises practiced/practised practicing/practising program/programme"),
    *_whole("programs/programmes tire/tyre tires/tyres"),
]

# For each variety, the spellings that are wrong in it, and what to write instead.
RESPELT = {
    "us": {british: us for us, british in _BOTH_WAYS + _BRITISH_ONLY},
    "british": dict(_BOTH_WAYS + _US_ONLY),
}
