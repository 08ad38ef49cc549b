"""X48: an Excellency that is written beside a pool or a Defense, as in `12 dice (+5 for 5m)`."""

from sparring.envs.exalted.importers.stat_lines import pattern
from sparring.envs.importing.draft import Draft

_CAPS = {"dice_cap": (1, "attack"), "defense_cap": (2, "Defense")}
"""For each, the motes that a point costs, and what it adds to."""

_BONUS = r"(?:up_to_)?\+~([0-9]{1,2})(?:~(?:dice|die|d|defense|parry|evasion)\b)?"
_MOTES = r"([0-9]{1,2})~(?:m|motes?)\b"
_OFFER = rf"(?:excellency~:?~)?(?:{_BONUS}~(?:for|at|/|,)~{_MOTES}|\b{_MOTES}~(?:for|:)~{_BONUS})"
# Words after it would be a condition, as in `+2 for 4m against arrows`.
_EXCELLENCY = pattern(rf"[(\[]~{_OFFER}~[)\]]|{_OFFER}(?:_(?:with|from)_excellency)?(?=~(?:[,;.)\]]|damage|$))")
_NUMBERS = pattern(_BONUS), pattern(_MOTES)
_FOR_DAMAGE = pattern(r"damage[^;)]{0,40}$")


def take_excellency(draft: Draft, cap: str, text: str) -> str:
    """Set the cap that the text gives, and return the rest of it. One at another price is no Excellency of ours."""
    found, (price, subject) = _EXCELLENCY.search(text), _CAPS[cap]
    if not found or _FOR_DAMAGE.search(text[: found.start()]):
        return text
    bonus, motes = (int(number.findall(found[0])[0]) for number in _NUMBERS)
    if motes != price * bonus:
        return text
    if draft.fields.get(cap, bonus) != bonus:
        draft.note(f"its Excellencies differ, and the greatest holds for every {subject}.", cap)
    draft.fields[cap] = max(draft.fields.get(cap, 0), bonus)
    return text[: found.start()] + text[found.end() :]
