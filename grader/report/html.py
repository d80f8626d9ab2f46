"""One result as an HTML fragment, for notebooks and feedback pages. Every text is escaped."""

import re
from html import escape

from grader.report.model import Result

# Colours are borders and tints only, so the text suits light and dark themes.
STYLE = """
.slopewise { border-left: 4px solid #888; background: #8881; padding: .5em .9em; margin: .3em 0;
  max-width: 52em; font-family: system-ui, sans-serif; line-height: 1.45; }
.slopewise.passed { border-color: #009e73; }
.slopewise.wrong, .slopewise.error, .slopewise.timeout { border-color: #d55e00; }
.slopewise.blocked { border-color: #e69f00; }
.slopewise.slopewise p { margin: .3em 0; text-align: left; }
.slopewise .rows { display: grid; grid-template-columns: max-content 1fr; gap: .3em 1em;
  margin: .5em 0 .2em; align-items: baseline; }
.slopewise .label { opacity: .7; }
.slopewise.slopewise pre { margin: 0; padding: 0; background: none; white-space: pre-wrap; }
"""


def prose(text: str) -> str:
    """Text with its `backticked` stretches as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def result_html(result: Result, points: str = "") -> str:
    """`points` stands in for the result's own, where a person has set them."""
    points = points or f"{result.score} of {result.max_score}"
    topics = dict.fromkeys(cause.mistake for cause in result.causes if cause.mistake)
    rows = [
        *(("why", prose(cause.message)) for cause in result.causes),
        *((detail.label, f"<pre>{escape(detail.text)}</pre>") for detail in result.details),
        *(("advice", prose(advice.message)) for advice in result.advice),
        *(("drill", prose(f"`mistake-quiz {topic}`")) for topic in topics),
    ]
    grid = "".join(
        f'<div class="label">{escape(label)}</div><div>{content}</div>' for label, content in rows
    )
    return (
        # The other two classes keep MathJax away from a dollar sign in a learner's text.
        f'<div class="slopewise {escape(result.status)} tex2jax_ignore mathjax_ignore">'
        f"<p><strong>{escape(result.id)}</strong>: {escape(result.status)} "
        f"({escape(points)})</p>"
        + ("" if result.passed else f"<p>{prose(result.message)}</p>")
        + (f'<div class="rows">{grid}</div>' if rows else "")
        + "</div>"
    )
