"""What the pages share: the frame, the look, and tables."""

from collections.abc import Iterable
from html import escape

POLICY = "default-src 'none'; style-src 'unsafe-inline'"
STYLE = """
:root { color-scheme: light dark; }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 62em; margin: 2em auto; padding: 0 1em; }
h1 { margin-bottom: .1em; }
h2 { margin-top: 1.8em; border-bottom: 1px solid #8885; }
h1, p, td, li, pre { overflow-wrap: anywhere; }
a { color: light-dark(#0b5fa5, #7fbfff); text-decoration: none; }
a:hover { text-decoration: underline; }
code { background: #8882; padding: 0 .25em; border-radius: 3px; }
.quiet { opacity: .75; font-weight: normal; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; }
th, td { text-align: left; vertical-align: top; padding: .25em 1em .25em 0; }
tbody tr { border-top: 1px solid #8883; }
"""


def page(title: str, style: str, body: Iterable[str]) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f"<title>{escape(title)}</title><style>{STYLE}{style}</style></head>\n<body>\n"
        + "\n".join(body)
        + "\n</body></html>\n"
    )


def table(kind: str, headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """Headings and cells are HTML already."""
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    body = "\n".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return (
        f'<div class="scroll"><table class="{kind}"><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )
