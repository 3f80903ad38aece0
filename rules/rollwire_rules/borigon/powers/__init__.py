"""Psychic Powers and Supernatural Powers, with the detriments that they cause."""
