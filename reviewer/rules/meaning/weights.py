"""Logistic regressions, fitted on published translations with and without seeded faults."""

# The constants are set so that a score above 0 is worth a look.
WEIGHTS = {
    "sentence": {
        "constant": -8.8,
        "size": 0.6,
        "missed": 2.9,
        "found": -1.3,
        "share found": -3.2,
        "longer": 0.5,
        "still longer": -0.3,
        "then shorter": -0.4,
        "more sentences": 2.0,
        "more clauses": 0.6,
        "other found": 2.7,
        "rest found": 2.4,
        "segment size": -0.5,
    },
    "clause": {
        "constant": -10.4,
        "size": 1.4,
        "missed": 2.1,
        "found": 0.3,
        "share found": -3.5,
        "longer": 0.4,
        "still longer": -0.4,
        "then shorter": -1.4,
        "more sentences": 0.2,
        "more clauses": -0.2,
        "other found": 2.1,
        "rest found": 1.0,
        "segment size": -0.9,
    },
    "mismatch": {
        "constant": -5.7,
        "missed": 1.4,
        "all missed": 2.2,
        "found": -2.7,
        "share found": 0.4,
        "size": 0.7,
        "uneven": 0.5,
    },
}
