"""The catalogue of reviewer's own words, and the script that brings it up to date."""
