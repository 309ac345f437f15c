"""An adventure's odds, as a game master reads them."""

from secha.analysis.adventure.prospects import Prospects
from secha.cli.output import show, show_paragraph, show_table
from secha.core.messages import joined


def show_prospects(prospects: Prospects) -> None:
    headline, *sentences = prospects.verdict()
    show_paragraph(headline, "bold")
    show_paragraph(joined(sentences, "\n"))
    for columns, *rows in (prospects.scene_table(), prospects.hero_table()):
        show()
        show_table(columns, rows)
    show()
    show_paragraph(joined(prospects.notes(), "\n"), "dim")
