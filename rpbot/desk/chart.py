"""A character's balance over time, as an image with no script in it."""

from collections.abc import Sequence
from typing import Any

import pygal
from pygal.style import Style

_INK = "#7d8781"  # Legible on the light page and on the dark one.
_STYLE = Style(
    background="transparent",
    plot_background="transparent",
    foreground=_INK,
    foreground_strong=_INK,
    foreground_subtle=_INK,
    guide_stroke_color="#7d878140",
    major_guide_stroke_color="#7d878140",
    colors=("#2f8f6b",),
    opacity=".25",
    stroke_opacity="1",
    font_family="sans-serif",
    label_font_size=12,
    major_label_font_size=12,
)


def balance_chart(points: Sequence[tuple[str, int]]) -> bytes:
    """`points` are labels and balances, oldest first and evenly spaced."""
    points = points if len(points) != 1 else [*points, *points]  # A line needs two ends.
    chart = pygal.Line(
        width=420,
        height=180,
        margin=10,
        margin_right=40,
        style=_STYLE,
        js=[],
        fill=True,
        show_dots=False,
        show_legend=False,
        truncate_label=-1,
        include_x_axis=True,
        min_scale=2,
        max_scale=5,
        order_min=0,
        no_data_text="",
        value_formatter="{:,.0f}".format,
        stroke_style={"width": 2},
    )
    chart.x_labels = [
        label if at in (0, len(points) - 1) else "" for at, (label, _chips) in enumerate(points)
    ]
    chart.add("", [chips for _label, chips in points])
    chart.add_xml_filter(_without_scripts)
    return bytes(chart.render())


def _without_scripts(root: Any) -> Any:
    for parent in root.findall(".//script/.."):
        for script in parent.findall("script"):
            parent.remove(script)
    return root
