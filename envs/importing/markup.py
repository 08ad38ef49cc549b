"""Notes as people keep them: in Markdown, in Obsidian, on a wiki or a forum. Every line keeps its number."""

import re

_FRONT_MATTER = re.compile(r"\s{0,20}+--- *\n(?:[^\n]*+\n){0,200}?(?:---|\.\.\.) *\n(?=\s*+\S)")
_HIDDEN = re.compile(r"%%(?s:.{0,5000}?)%%|<!--(?s:.{0,5000}?)-->|~~[^~\n]{1,200}+~~")
_TAGS = "a|b|big|code|colou?r|del|div|em|font|h[1-6]|i|li|list|mark|p|quote|size|small|span|spoiler|strong|u|ul|url"
_MARKS = {
    r"!\[\[[^\[\]\n]{0,300}+\]\]|!\[[^\[\]\n]{0,300}+\]\([^()\n]{0,500}+\)|<img [^<>\n]{0,500}+>": "",  # Pictures.
    r"\[\[(?:[^\[\]|\n]{0,300}+\|)?([^\[\]\n]{0,300}+)\]\]": r"\1",
    r"\[([^\[\]\n]{2,300}+)\]\([^()\s]{0,500}+\)": r"\1",
    r"[\[(](\w[\w ]{0,40}+):: ?([^\[\]()\n]{0,200}+)[\])]": r"\1: \2;",  # Dataview's fields.
    r"(?i)<br ?/?>": "; ",
    rf"(?i)</?(?:{_TAGS})\b[^<>\n]{{0,200}}+>|\[/?(?:{_TAGS})(?:=[^\[\]\n]{{0,200}}+)?\]": "",
    r"&nbsp;": " ",
    r"(?m)^(?: {0,9}>)+ ?(?:\[![\w|-]{1,40}+\][+-]?)?": "",  # Quotations and callouts.
    r"(?m)(?:^| )#[^\W\d][\w/-]{0,80}+(?= #| *$)| \^[\w-]{1,40}+$": "",  # Tags, and a block's id.
    r"(?m)^(={2,6}) ([^=\n]{1,200}?) \1 *$": r"## \2",
    r"`dice(?:-mod)?: ?|\\(?=[^\w\s])|==|`|'''|(?<![0-9])\*|\*(?![0-9])|(?<!\w)_{1,3}+(?=\w)|_{1,3}+(?!\w)": "",
}


def split_front_matter(text: str) -> tuple[str, str]:
    """A note's properties, and the note with blank lines in their place."""
    front = found[0] if (found := _FRONT_MATTER.match(text)) else ""
    return front, "\n" * front.count("\n") + text[len(front) :]


def without_markup(text: str) -> str:
    """The words that a reader would see. Headings and tables keep their marks."""
    text = _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text)
    for mark, kept in _MARKS.items():
        text = re.sub(mark, kept, text)
    return text
