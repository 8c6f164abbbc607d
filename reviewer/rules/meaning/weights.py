"""Weights for the scores of meaning. Written by benchmarks/fit_meaning.py; do not edit.

Paragraphs that they were fitted to:
    "esp-idf-docs": 8,000
    "fastapi": 5,932
    "opentelemetry.io": 4,185
    "semantic-router": 6,828
    "apisix": 4,581
"""

WEIGHTS = {
    "sentence": {
        "constant": -3.23,
        "size": 0.8,
        "missed": 1.15,
        "found": -1.92,
        "share found": 0.18,
        "longer": 1.09,
        "still longer": -1.77,
        "then shorter": -1.37,
        "more sentences": 1.86,
        "more clauses": 0.73,
        "other found": 0.6,
        "rest found": 1.38,
        "segment size": -0.36,
    },
    "clause": {
        "constant": -7.35,
        "size": 1.52,
        "missed": 1.74,
        "found": -1.86,
        "share found": -0.38,
        "longer": 1.2,
        "still longer": -1.02,
        "then shorter": -0.59,
        "more sentences": -0.51,
        "more clauses": 0.24,
        "other found": 0.46,
        "rest found": 2.01,
        "segment size": -0.65,
    },
    "mismatch": {
        "constant": -4.21,
        "missed": 1.46,
        "all missed": 1.29,
        "found": -1.96,
        "share found": -0.72,
        "size": 0.32,
        "uneven": 0.74,
    },
}
# Three quarters of the scores in a close translation stay below these.
USUAL_QUARTILES = {"sentence": -5.53, "clause": -6.24, "mismatch": -5.74}
