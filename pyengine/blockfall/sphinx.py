"""The name by which a `conf.py` lists the Sphinx extension."""

from .notes.sphinx import setup

__all__ = ["setup"]
