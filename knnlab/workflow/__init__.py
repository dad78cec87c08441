"""The chores of taking a table from a file to an honest score, as lesson 9 does.

tidying.py    two kinds of column, and the rows that can be learned from
amounts.py    prices, percentages and other numbers that are written as text
auditing.py   ids, leaks and other columns that should not be features
choosing.py   forward selection of whole columns, as a step in a Pipeline
flagging.py   a threshold on the vote for a rare case
reporting.py  intervals, verdicts and tables, as text
"""

from knnlab.workflow.auditing import audit, skill_alone
from knnlab.workflow.choosing import ForwardColumns
from knnlab.workflow.flagging import flag_counts, rare_case
from knnlab.workflow.reporting import as_text, compare, describe, interval, print_table, written
from knnlab.workflow.tidying import like, sample, task_of, tidy

__all__ = [
    "ForwardColumns",
    "as_text",
    "audit",
    "compare",
    "describe",
    "flag_counts",
    "interval",
    "like",
    "print_table",
    "rare_case",
    "sample",
    "skill_alone",
    "task_of",
    "tidy",
    "written",
]
