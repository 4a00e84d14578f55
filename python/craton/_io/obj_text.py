"""An OBJ file as editors save it, put into the one form that trimesh reads.

trimesh finds vertices by the text "\\nv ", and silently skips one after a byte-order mark or an
indent, or before a tab. Every later face then joins the wrong vertices.
"""

import codecs
import re

_GEOMETRY = r"(?:v[tn]?|f) "


def _decode(data: bytes) -> str:
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Only names and comments can be other than ASCII.
    text = data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
    if "\0" in text.rstrip("\0"):
        raise ValueError("it has zero bytes, so it is not OBJ text in UTF-8")
    return text


def plain_obj(data: bytes) -> bytes:
    text = "\n" + _decode(data).replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"\n +", "\n", text.replace("\t", " ").replace("\N{NO-BREAK SPACE}", " "))
    text = re.sub(r"\n(?:V[TNtn]?|F) ", lambda keyword: keyword[0].lower(), text)
    if "#" in text:  # A name may hold one, as in "usemtl Material #25".
        text = re.sub(rf"(\n(?:{_GEOMETRY}[^#\n]*)?)#.*", r"\1", text)
    if comma := re.search(rf"\n{_GEOMETRY}.*,", text):
        line = text.count("\n", 0, comma.end())
        raise ValueError(f"line {line} has a comma; OBJ needs decimal points and blanks")
    return text.replace("\\\n", " ").encode()
