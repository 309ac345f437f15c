"""An encounter's odds as one HTML file to keep, and the charts that it is made of.

`findings.report` works the figures out, and `Report.html` sets them on a page.
"""
