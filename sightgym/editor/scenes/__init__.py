"""Scenes that look like real work. Each fills a draft, right of where the panel opens."""
